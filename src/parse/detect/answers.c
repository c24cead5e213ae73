#include <stdio.h>

#include "parse/detect/steps.h"

static const char *const solution_words[] = {"solution", "solutions", "answer", "answers", NULL};
static const char *const prediction_words[] = {"prediction", "predictions", "predicted", "pred",
                                               NULL};

/* A place like the puzzle's, at another field from 1. */
static gm_place place_beside(const gm_place *puzzle, gm_span names, unsigned field) {
    gm_place place = *puzzle;
    gm_fields fields = gm_fields_of(names, place.separator);
    gm_field member = {{NULL, NULL}, {NULL, NULL}};
    place.field = field - 1;
    while (place.key[0] && field-- && gm_next_field(&fields, &member))
        continue;
    if (place.key[0] && gm_length(member.key))
        snprintf(place.key, GM_MAX_KEY, "%.*s", (int)gm_length(member.key), member.key.at);
    return place;
}

/* Returns how many other fields mostly hold grids, and gives the first of them. */
static unsigned count_other_grids(const gm_sample *sample, const gm_place *puzzle, gm_span names,
                                  uint64_t *first) {
    unsigned count = 0;
    for (unsigned at = 0; at + puzzle->width <= puzzle->fields; at++) {
        if (at + puzzle->width > puzzle->field && at < puzzle->field + puzzle->width)
            continue;
        gm_place place = place_beside(puzzle, names, at + 1);
        gm_choice choice = gm_try_place(sample, &place);
        if (2 * choice.grids > choice.tried && !count++)
            *first = at + 1;
    }
    return count;
}

bool gm_find_answers(const gm_sample *sample, gm_span header, gm_layout *layout) {
    const gm_prefix *prefix = sample->prefix;
    const gm_hints *hints = prefix->hints;
    const gm_place *puzzle = &layout->place;
    if (!hints->wants_answers || !sample->count)
        return true;
    gm_span names = puzzle->separator == GM_JSON_MEMBERS ? sample->record[0].text : header;
    uint64_t field = 0;
    if (hints->answer_field && !gm_read_count(gm_span_of(hints->answer_field), &field) &&
        (field = gm_find_name(names, puzzle->separator, hints->answer_field, 0)) == 0)
        return gm_fail_to_find(prefix, hints->answer_field, names, puzzle->separator);
    for (const char *const *word = hints->holds_predictions ? prediction_words : solution_words;
         *word && !field; word++) {
        field = gm_find_name(names, puzzle->separator, *word, 0);
        field = field == puzzle->field + 1 && !hints->holds_predictions ? 0 : field;
    }
    unsigned others = field ? 0 : count_other_grids(sample, puzzle, names, &field);
    /* Scoring the true solutions in place of a model's would look like a triumph. */
    bool is_beside_puzzle = !gm_length(names) || gm_find_name(names, puzzle->separator, NULL,
                                                              puzzle->field) == puzzle->field + 1;
    if (hints->holds_predictions && (others > 1 || (others && !is_beside_puzzle)))
        return gm_fail(prefix->failure,
                       "%s: several fields could be the prediction; choose with --answer-field",
                       prefix->name);
    if (field)
        layout->answer = place_beside(puzzle, names, (unsigned)field);
    return true;
}
