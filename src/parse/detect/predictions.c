/* A model's predictions may be free text, and there may be no grid among them. So their file is
 * known by its structure and its names, where other files are known by their grids. */
#include "parse/detect/steps.h"

#include <stdio.h>

#include "base/unicode.h"
#include "parse/answer.h"

/* In the order of their weight. */
static const char *const prediction_names[] = {
    "prediction",     "predictions", "predicted",      "pred",     "model_output", "model_answer",
    "model_response", "generation",  "generated_text", "response", "completion",   NULL};

/* A header has one of these in some name, or a name that the hints give. */
static const char *const stems[] = {"pred",     "answer",  "solution", "output",
                                    "response", "complet", "generat",  "guess",
                                    "result",   "text",    "puzzle",   NULL};

static bool is_number(const char *name) {
    return name && gm_read_count(gm_span_of(name), &(uint64_t){0});
}

static bool is_telling(const gm_hints *hints, gm_span name) {
    char copy[GM_MAX_NAME];
    snprintf(copy, sizeof copy, "%.*s", (int)gm_length(name), name.at);
    for (const char *const *stem = stems; *stem; stem++)
        if (!strchr(copy, ' ') && strcasestr(copy, *stem))
            return true;
    return gm_is_word(name, "id") ||
           (hints->field && !is_number(hints->field) && gm_is_word(name, hints->field)) ||
           (hints->key && !is_number(hints->key) && gm_is_word(name, hints->key));
}

static bool is_header(const gm_sample *sample, gm_span line) {
    gm_fields fields = gm_fields_of(&sample->dialect, line);
    bool tells = false;
    for (gm_field field; gm_next_field(&fields, &field);) {
        gm_span name = gm_unquoted(field.text);
        if (gm_length(name) >= GM_MAX_NAME || gm_mentions_a_grid(name) ||
            gm_find_any(name, '!', '?', '<') < name.end ||
            (gm_length(name) && name.end[-1] == '.') || gm_read_count(name, &(uint64_t){0}))
            return false;
        tells |= is_telling(sample->prefix->hints, name);
    }
    return tells;
}

/* Samples a table with a header, or one whose fields the hints give by number. */
static bool sample_table(gm_sample *sample, gm_span *header) {
    const gm_hints *hints = sample->prefix->hints;
    if (gm_starts_with(gm_trim(sample->prefix->text), "["))
        return false;
    gm_dialect dialect = {.syntax = &gm_delimited_syntax, .is_literal = true, .holds_prose = true};
    /* The last comma is for a single column. */
    for (const char *separator = "\t,;,"; *separator; separator++) {
        dialect.separator = *separator;
        gm_take_sample(sample, dialect);
        if (!sample->count)
            return false;
        gm_span first = sample->record[0].text;
        sample->dialect.fields = (unsigned)gm_count_fields(&dialect, first);
        if (sample->dialect.fields == 1 && separator[1])
            continue;
        if (is_header(sample, first)) {
            *header = first;
            sample->dialect.separator = (char)(separator[1] ? *separator : GM_NO_SEPARATOR);
            return true;
        }
        if ((is_number(hints->field) || is_number(hints->key)) && separator[1] &&
            gm_typical_fields(sample) == sample->dialect.fields)
            return true;
    }
    return false;
}

/* Samples objects, one after the other or in one array. */
static bool sample_objects(gm_sample *sample) {
    gm_span text = gm_trim(sample->prefix->text), rest = text;
    gm_dialect dialect = {.syntax = &gm_json_values_syntax, .separator = ','};
    if (gm_starts_with(text, "[") && gm_starts_with(gm_trim(gm_json_inside(text)), "{")) {
        dialect.syntax = &gm_json_document_syntax;
        dialect.document.depth = 1;
    } else if (!gm_starts_with(text, "{")) {
        return false;
    } else if (gm_json_end_of_brackets(gm_take_line(&rest))) {
        dialect.syntax = &gm_json_lines_syntax;
    }
    gm_take_sample(sample, dialect);
    sample->dialect.fields = gm_typical_fields(sample);
    /* A lone object may be a document, with the records inside it. */
    return sample->count > 1 || dialect.document.depth ||
           (sample->count && gm_find_any(gm_json_inside(text), '{', '{', '{') == text.end &&
            sample->dialect.fields < GM_MAX_SIDE);
}

typedef enum holding { NO_GRIDS, BARE_GRIDS, GRIDS_IN_PROSE } holding;

static holding holding_of(const gm_sample *sample, const gm_place *place) {
    gm_buffer value = {0};
    holding found = NO_GRIDS;
    for (size_t i = 0; i < sample->count && found != GRIDS_IN_PROSE; i++) {
        gm_span text;
        value.length = 0;
        if (!gm_find_place(&sample->dialect, place, sample->record[i].text, &text))
            continue;
        sample->dialect.syntax->put_value(&value, &sample->dialect, text);
        if (gm_mentions_a_grid(gm_contents(&value)))
            found = gm_merit_of(sample, text) ? BARE_GRIDS : GRIDS_IN_PROSE;
    }
    gm_buffer_free(&value);
    return found;
}

typedef struct survey {
    unsigned with_grids; /* how many fields have any, apart from the puzzle's */
    bool has_prose, has_puzzle, has_solution;
    gm_place place; /* of the last of them, or else of the last field */
} survey;

static survey survey_fields(const gm_sample *sample, gm_span header) {
    bool has_members = gm_has_members(&sample->dialect);
    gm_fields fields = gm_fields_of(&sample->dialect, sample->record[0].text);
    survey found = {0};
    gm_field field;
    for (unsigned i = 0; gm_next_field(&fields, &field); i++) {
        char store[GM_MAX_NAME], name[GM_MAX_NAME];
        gm_span heading = has_members ? gm_json_name(field.name, store) : gm_unquoted(field.text);
        snprintf(name, sizeof name, "%.*s", (int)gm_length(heading), heading.at);
        gm_place place = has_members ? gm_locate_field(sample, header, name)
                                     : (gm_place){.field = i, .width = 1};
        holding holds =
            place.width && !gm_names_a_puzzle(heading) ? holding_of(sample, &place) : NO_GRIDS;
        if (holds || !found.with_grids)
            found.place = place;
        found.with_grids += holds != NO_GRIDS;
        found.has_prose |= holds == GRIDS_IN_PROSE;
        found.has_puzzle |= gm_names_a_puzzle(heading);
        found.has_solution |= holds == BARE_GRIDS && gm_names_an_answer(heading);
    }
    return found;
}

static gm_place named_place(const gm_sample *sample, gm_span header) {
    const char *field = sample->prefix->hints->field;
    if (field)
        return gm_locate_field(sample, header, field);
    gm_place place = {0};
    for (const char *const *name = prediction_names; *name && !place.width; name++)
        place = gm_locate_field(sample, header, *name);
    return place;
}

static bool lists_strings(const gm_sample *sample) {
    gm_span text = gm_trim(sample->prefix->text), rest = text;
    /* A list a line is the rows of one grid. */
    bool ends_on_its_line = gm_json_end_of_brackets(gm_take_line(&rest));
    return gm_starts_with(text, "[") && gm_starts_with(gm_trim(gm_json_inside(text)), "\"") &&
           !(ends_on_its_line && gm_length(rest));
}

/* A line for each, or the strings of a JSON array. */
static void sample_texts(gm_sample *sample) {
    gm_span text = gm_trim(sample->prefix->text);
    gm_dialect dialect = {.syntax = &gm_delimited_syntax, .fields = 1, .holds_prose = true};
    if (gm_starts_with(text, "\"") && gm_contains(text, "\\"))
        dialect.syntax = &gm_json_lines_syntax;
    if (lists_strings(sample))
        dialect = (gm_dialect){.syntax = &gm_json_document_syntax, .document.depth = 1};
    gm_take_sample(sample, dialect);
}

gm_verdict gm_place_predictions(gm_sample *sample, const gm_layout *by_grids, gm_place *place,
                                gm_span *header) {
    const gm_prefix *prefix = sample->prefix;
    const gm_hints *hints = prefix->hints;
    if (!sample_objects(sample) && !sample_table(sample, header)) {
        bool is_by_lines = by_grids && by_grids->dialect.syntax == &gm_delimited_syntax &&
                           by_grids->place.width == 1 && !*by_grids->dialect.title;
        if (hints->field || hints->key ||
            (by_grids && !(hints->holds_prose && (is_by_lines || lists_strings(sample)))))
            return GM_LEFT_OPEN;
        sample_texts(sample);
        *place = (gm_place){.width = 1};
        return GM_SETTLED;
    }
    *place = named_place(sample, *header);
    if (place->width)
        return by_grids && by_grids->place.width > 1 && is_number(hints->field) ? GM_LEFT_OPEN
                                                                                : GM_SETTLED;
    if (hints->field && !by_grids) {
        gm_fail_to_find(sample, *header, hints->field);
        return GM_REFUSED;
    }
    survey found = survey_fields(sample, *header);
    *place = found.place;
    /* Scoring the true solutions in place of a model's would look like a triumph. Free text beside
     * them need not hold any grid. */
    bool may_be_truth = hints->holds_prose && found.has_puzzle && found.has_solution;
    if (by_grids &&
        (hints->field || (!found.has_prose && !may_be_truth && sample->dialect.fields > 1)))
        return GM_LEFT_OPEN;
    if (found.with_grids <= 1 && !may_be_truth)
        return GM_SETTLED;
    gm_fail(prefix->failure,
            "%s: several fields could be the prediction; choose with --answer-field", prefix->name);
    return GM_REFUSED;
}
