#include "parse/detect/steps.h"

enum {
    TRIED_RECORDS = 24,
    MAX_FIELD = 128,     /* a grid further right needs a header or --field */
    MAX_OTHER_FIELDS = 8 /* beside a grid that spans many, and perhaps its solution */
};

static size_t tried_count(const gm_sample *sample) {
    return sample->count < TRIED_RECORDS ? sample->count : TRIED_RECORDS;
}

/* Spread evenly, so that a long preamble cannot fill them. */
static gm_span tried_record(const gm_sample *sample, size_t index) {
    return sample->record[(index + 1) * sample->count / tried_count(sample) - 1].text;
}

gm_choice gm_try_place(const gm_sample *sample, const gm_place *place) {
    gm_choice choice = {.place = *place, .tried = (unsigned)tried_count(sample)};
    for (size_t i = 0; i < choice.tried; i++) {
        gm_merit merit = gm_merit_at(sample->prefix->hints, place, tried_record(sample, i));
        choice.score += merit;
        choice.grids += merit != GM_NO_GRID;
    }
    return choice;
}

/* The record with the commonest number of fields, the latest of those; and the largest number. */
static gm_span typical_record(const gm_sample *sample, char separator, unsigned *fields,
                              unsigned *most) {
    unsigned counts[TRIED_RECORDS], best_votes = 0;
    gm_span typical = gm_span_of("");
    *fields = *most = 0;
    for (size_t i = 0; i < tried_count(sample); i++) {
        gm_span record = tried_record(sample, i);
        counts[i] = (unsigned)gm_count_fields(record, separator);
        *most = counts[i] > *most ? counts[i] : *most;
        unsigned votes = 0;
        for (size_t k = 0; k <= i; k++)
            votes += counts[k] == counts[i];
        if (votes >= best_votes) {
            best_votes = votes;
            *fields = counts[i];
            typical = record;
        }
    }
    return typical;
}

static void consider(const gm_sample *sample, const gm_place *place, gm_choice *best) {
    gm_choice choice = gm_try_place(sample, place);
    unsigned low = choice.score < best->score ? choice.score : best->score;
    bool is_close = 10 * low >= 9 * (choice.score + best->score - low);
    /* Fields that hold no sound grid are not worth a question. */
    bool are_rivals = is_close && place->width == best->place.width && low &&
                      choice.score != GM_DAMAGED_GRID * choice.grids;
    if (choice.score > best->score) {
        choice.rival = are_rivals ? best->place.field + 1 : 0;
        *best = choice;
    } else if (are_rivals) {
        best->rival = place->field + 1;
    }
}

/* Grids that span a field for each cell or for each row, the widest first. */
static void consider_spans(const gm_sample *sample, gm_place place, gm_span typical, unsigned field,
                           gm_choice *best) {
    for (unsigned i = 2 * GM_MAX_SIDE + 1; i > 0; i--) {
        unsigned side = gm_side(gm_shape_of_side(i > GM_MAX_SIDE ? i - GM_MAX_SIDE : i));
        place.width = i > GM_MAX_SIDE ? side * side : side;
        if (!side || place.width > place.fields)
            continue;
        unsigned others = place.fields - place.width;
        if (!field && others > MAX_OTHER_FIELDS &&
            (others < place.width || others - place.width > MAX_OTHER_FIELDS))
            continue;
        for (place.field = 0; place.field <= others; place.field++) {
            bool near_an_end =
                place.field <= MAX_OTHER_FIELDS || others - place.field <= MAX_OTHER_FIELDS;
            gm_span first;
            if ((field ? place.field + 1 == field : near_an_end) &&
                gm_field_at(typical, place.separator, place.field, &first) &&
                (place.width > side || gm_length(first) >= side))
                consider(sample, &place, best);
        }
        if (2 * best->grids > best->tried)
            return;
    }
}

static void adopt_key(gm_place *place, gm_span typical) {
    gm_fields fields = gm_fields_of(typical, place->separator);
    gm_field member;
    for (unsigned i = 0; gm_next_field(&fields, &member); i++)
        if (i == place->field && place->width == 1 && gm_length(member.key) < GM_MAX_KEY)
            memcpy(place->key, member.key.at, gm_length(member.key));
}

static gm_choice choose_field(const gm_sample *sample, char separator, unsigned field,
                              bool must_split) {
    unsigned most;
    gm_place place = {.separator = separator, .field = field ? field - 1 : 0, .width = 1};
    gm_span typical = typical_record(sample, separator, &place.fields, &most);
    gm_choice best = {.place = place, .tried = (unsigned)tried_count(sample)};
    if (most < (must_split ? 2U : 1U))
        return best;
    for (unsigned last = field              ? field
                         : most < MAX_FIELD ? most
                                            : MAX_FIELD;
         place.field < last; place.field++)
        consider(sample, &place, &best);
    if (2 * best.grids <= best.tried && separator != GM_ANY_SEPARATOR &&
        sample->prefix->hints->content == GM_PUZZLES)
        consider_spans(sample, place, typical, field, &best);
    adopt_key(&best.place, typical);
    return best;
}

gm_choice gm_choose_place(const gm_sample *sample, char separator, unsigned field) {
    static const char separators[] = {GM_JSON_MEMBERS, ',', ';', '\t', '|', ':', ' '};
    if (separator)
        return choose_field(sample, separator, field, false);
    /* Where no separator is in sight, allow for any: a later line may bring one. */
    gm_choice best = choose_field(sample, GM_ANY_SEPARATOR, field, false);
    bool is_default = true;
    for (size_t i = 0; i < sizeof separators; i++) {
        gm_choice choice = choose_field(sample, separators[i], field, i > 0);
        if (choice.score > best.score || (is_default && choice.score == best.score && best.score)) {
            best = choice;
            is_default = false;
        }
    }
    /* A record that is nothing but cells is best read whole: it may then be of any size. */
    gm_choice whole = choose_field(sample, GM_WHOLE_RECORD, field, false);
    bool only_cells = best.place.width > 1 || (best.place.fields == 1 && !best.place.key[0] &&
                                               best.place.separator == GM_JSON_MEMBERS);
    return whole.score > best.score || (whole.score == best.score && only_cells) ? whole : best;
}
