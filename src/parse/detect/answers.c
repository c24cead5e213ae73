#include "parse/detect/steps.h"

#include <stdio.h>

#include "parse/detect/members.h"

static const char *const solution_words[] = {"solution", "solutions", "answer", "answers", NULL};
static const char *const prediction_words[] = {"prediction", "predictions", "predicted", "pred",
                                               NULL};

static bool is_same_place(const gm_place *a, const gm_place *b) {
    return *a->path || *b->path ? gm_is_word(gm_span_of(a->path), b->path) && a->levels == b->levels
                                : a->field == b->field;
}

/* In JSON, a member of the puzzle's own object comes before any other of its name. */
static gm_place locate_beside(const gm_sample *sample, gm_span header, const gm_place *puzzle,
                              const char *name) {
    char path[GM_MAX_PATH];
    uint64_t number;
    if (*puzzle->path && gm_read_count(gm_span_of(name), &number))
        return gm_choose_member(sample, (unsigned)number).place;
    snprintf(path, sizeof path, "%.*s%s", (int)(gm_last_name(puzzle) - puzzle->path), puzzle->path,
             name);
    gm_place place = gm_locate_field(sample, header, path);
    place = place.width ? place : gm_locate_field(sample, header, name);
    place.width *= puzzle->width;
    return place;
}

/* Returns how many other places mostly hold grids, and gives the first of them. */
static unsigned count_other_grids(const gm_sample *sample, const gm_place *puzzle,
                                  gm_place *first) {
    gm_members members = {0};
    unsigned count = 0;
    if (*puzzle->path)
        gm_list_members(sample, &members);
    for (const gm_choice *one = members.choice; one < members.choice + members.count; one++)
        if (!is_same_place(&one->place, puzzle) && gm_is_mostly_grids(one) && !count++)
            *first = one->place;
    for (gm_place place = {.width = puzzle->width};
         !*puzzle->path && place.field + place.width <= sample->dialect.fields; place.field++) {
        if (place.field + place.width > puzzle->field && place.field < puzzle->field + place.width)
            continue;
        gm_choice choice = gm_try_place(sample, &place);
        if (gm_is_mostly_grids(&choice) && !count++)
            *first = place;
    }
    return count;
}

/* Whether the grid's field is named as the puzzle, or has no name at all. */
static bool may_be_puzzle(const gm_sample *sample, gm_span header, const gm_place *place) {
    gm_span name = gm_span_of(gm_last_name(place));
    if (gm_length(header))
        gm_field_at(&sample->dialect, header, place->field, &name);
    bool has_name = gm_has_members(&sample->dialect) || gm_length(header);
    return !has_name || gm_names_a_puzzle(gm_unquoted(name));
}

bool gm_find_answers(const gm_sample *sample, gm_span header, gm_layout *layout) {
    const gm_prefix *prefix = sample->prefix;
    const gm_hints *hints = prefix->hints;
    const gm_place *puzzle = &layout->place;
    if (!hints->wants_answers || !sample->count)
        return true;
    if (hints->answer_field) {
        layout->answer = locate_beside(sample, header, puzzle, hints->answer_field);
        return layout->answer.width || gm_fail_to_find(sample, header, hints->answer_field);
    }
    for (const char *const *word = hints->holds_predictions ? prediction_words : solution_words;
         *word; word++) {
        gm_place named = locate_beside(sample, header, puzzle, *word);
        if (named.width && (hints->holds_predictions || !is_same_place(&named, puzzle))) {
            layout->answer = named;
            return true;
        }
    }
    unsigned others = count_other_grids(sample, puzzle, &layout->answer);
    /* Scoring the true solutions in place of a model's would look like a triumph. */
    if (hints->holds_predictions &&
        (others > 1 || (others && !may_be_puzzle(sample, header, puzzle))))
        return gm_fail(prefix->failure,
                       "%s: several fields could be the prediction; choose with --answer-field",
                       prefix->name);
    return true;
}
