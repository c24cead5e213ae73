#include "parse/detect/steps.h"

#include <stdio.h>

#include "parse/detect/members.h"
#include "parse/variant_forms.h"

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

static bool holds_answers(const gm_sample *sample, const gm_choice *choice) {
    gm_span text;
    return gm_is_mostly_grids(choice) &&
           !(gm_find_place(&sample->dialect, &choice->place, gm_typical_record(sample), &text) &&
             gm_is_prompt(text));
}

/* Returns how many other places mostly hold grids, and gives the first of them. */
static unsigned count_other_grids(const gm_sample *sample, const gm_place *puzzle,
                                  gm_place *first) {
    gm_members members = {0};
    unsigned count = 0;
    if (*puzzle->path)
        gm_list_members(sample, &members);
    for (const gm_choice *one = members.choice; one < members.choice + members.count; one++)
        if (!is_same_place(&one->place, puzzle) && holds_answers(sample, one) && !count++)
            *first = one->place;
    for (gm_place place = {.width = puzzle->width};
         !*puzzle->path && place.field + place.width <= sample->dialect.fields; place.field++) {
        if (place.field + place.width > puzzle->field && place.field < puzzle->field + place.width)
            continue;
        gm_choice choice = gm_try_place(sample, &place);
        if (holds_answers(sample, &choice) && !count++)
            *first = place;
    }
    return count;
}

/* The field that is named as the solution, or else as the answer. */
static gm_place named_answer(const gm_sample *sample, gm_span header, const gm_place *puzzle) {
    for (const gm_field_name *row = gm_field_names; *row->name; row++) {
        if (row->role != GM_ROLE_SOLUTION && row->role != GM_ROLE_ANSWER)
            continue;
        for (int is_plural = 0; is_plural <= 1; is_plural++) {
            char name[GM_MAX_NAME];
            snprintf(name, sizeof name, "%s%s", row->name, is_plural ? "s" : "");
            gm_place named = locate_beside(sample, header, puzzle, name);
            if (named.width && !is_same_place(&named, puzzle))
                return named;
        }
    }
    return (gm_place){0};
}

/* Of two full grids, either could be the reference. So could one whose first column is named so. */
static bool find_prediction(const gm_sample *sample, gm_span header, gm_layout *layout) {
    unsigned others = count_other_grids(sample, &layout->place, &layout->answer);
    gm_choice first = gm_try_place(sample, &layout->place);
    gm_span name = gm_span_of("");
    if (gm_length(header))
        gm_field_at(&layout->dialect, header, (others ? layout->answer : layout->place).field,
                    &name);
    for (name = gm_unquoted(name); name.at < name.end && gm_is_digit(name.end[-1]);)
        name.end--;
    gm_role role = gm_role_of(name);
    bool is_in_doubt = others > 1 || role == GM_ROLE_REFERENCE ||
                       (others && (!gm_holds_puzzles(&first) || role == GM_ROLE_SOLUTION));
    return !is_in_doubt || gm_fail(sample->prefix->failure,
                                   "%s: nothing tells the prediction from the reference; give the "
                                   "number of its first field with --answer-field",
                                   sample->prefix->name);
}

bool gm_find_answers(const gm_sample *sample, gm_span header, gm_layout *layout) {
    const gm_hints *hints = sample->prefix->hints;
    const gm_place *puzzle = &layout->place;
    if (!hints->wants_answers || !sample->count)
        return true;
    if (hints->content == GM_PREDICTIONS)
        return find_prediction(sample, header, layout);
    if (hints->answer_field) {
        layout->answer = locate_beside(sample, header, puzzle, hints->answer_field);
        return layout->answer.width || gm_fail_to_find(sample, header, hints->answer_field);
    }
    if (!(layout->answer = named_answer(sample, header, puzzle)).width)
        count_other_grids(sample, puzzle, &layout->answer);
    return true;
}
