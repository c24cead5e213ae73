#include "parse/detect/sample.h"

void gm_take_sample_with(gm_sample *sample, gm_framer framer, const char *from) {
    gm_span rest = {from, sample->prefix->text.end};
    sample->dialect = *framer.dialect;
    sample->count = 0;
    while (sample->count < GM_SAMPLE_RECORDS &&
           gm_next_record(&framer, &rest, sample->prefix->is_whole, &sample->record[sample->count]))
        sample->count++;
    sample->error = framer.error;
}

void gm_take_sample(gm_sample *sample, gm_dialect dialect) {
    gm_take_sample_with(sample, (gm_framer){.dialect = &dialect, .line = 1},
                        sample->prefix->text.at);
}

size_t gm_tried_count(const gm_sample *sample) {
    return sample->count < GM_TRIED_RECORDS ? sample->count : GM_TRIED_RECORDS;
}

/* Spread evenly, so that a long preamble cannot fill them. */
gm_span gm_tried_record(const gm_sample *sample, size_t index) {
    return sample->record[(index + 1) * sample->count / gm_tried_count(sample) - 1].text;
}

gm_span gm_typical_record(const gm_sample *sample) {
    unsigned counts[GM_TRIED_RECORDS], most = 0;
    gm_span typical = gm_span_of("");
    for (size_t i = 0; i < gm_tried_count(sample); i++) {
        gm_span record = gm_tried_record(sample, i);
        counts[i] = (unsigned)gm_count_fields(&sample->dialect, record);
        unsigned alike = 0;
        for (size_t k = 0; k <= i; k++)
            alike += counts[k] == counts[i];
        if (alike >= most) {
            most = alike;
            typical = record;
        }
    }
    return typical;
}

unsigned gm_typical_fields(const gm_sample *sample) {
    return sample->count ? (unsigned)gm_count_fields(&sample->dialect, gm_typical_record(sample))
                         : 0;
}

const char *gm_wanted_field(const gm_sample *sample, unsigned *number) {
    const char *field = sample->dialect.document.is_only_list ? NULL : sample->prefix->hints->field;
    uint64_t count = 0;
    bool is_number = field && gm_read_count(gm_span_of(field), &count);
    *number = is_number ? (unsigned)count : 0;
    return is_number ? NULL : field;
}

gm_weight gm_weight_of(const gm_sample *sample, gm_span text) {
    const gm_prefix *prefix = sample->prefix;
    return gm_kind_of(prefix->hints)->weigh(prefix->hints, prefix->notation, text);
}

gm_weight gm_weight_at(const gm_sample *sample, const gm_place *place, gm_span record) {
    const gm_dialect *dialect = &sample->dialect;
    if (place->is_searched && gm_has_members(dialect))
        return gm_kind_sampled(sample)->weigh_record(sample->prefix->hints, dialect,
                                                     dialect->document.list, record);
    gm_span text;
    return gm_find_place(&sample->dialect, place, record, &text) ? gm_weight_of(sample, text)
                                                                 : GM_NO_GRID;
}

size_t gm_first_grid(const gm_sample *sample, const gm_place *place) {
    size_t first = 0;
    while (first < sample->count && !gm_weight_at(sample, place, sample->record[first].text))
        first++;
    return first;
}

gm_choice gm_try_place(const gm_sample *sample, const gm_place *place) {
    gm_choice choice = {.place = *place, .tried = (unsigned)gm_tried_count(sample)};
    for (size_t i = 0; i < choice.tried; i++) {
        gm_weight weight = gm_weight_at(sample, place, gm_tried_record(sample, i));
        choice.score += weight;
        choice.grids += weight != GM_NO_GRID;
    }
    return choice;
}

void gm_keep_better(gm_choice *best, const gm_choice *other) {
    bool is_better = other->score > best->score;
    const gm_choice *high = is_better ? other : best, *low = is_better ? best : other;
    /* Fields that hold no sound grid are not worth a question. */
    bool are_rivals = gm_is_nearly_all(low->score, high->score) &&
                      other->place.width == best->place.width &&
                      other->score != GM_DAMAGED_GRID * other->grids;
    unsigned rival = are_rivals ? low->place.field + 1 : high->rival;
    *best = *high;
    best->rival = rival;
}
