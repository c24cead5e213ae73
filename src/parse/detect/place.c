#include "parse/detect/steps.h"

#include "parse/detect/members.h"

enum {
    MAX_FIELD = 128,     /* a grid further right needs a header or --field */
    MAX_OTHER_FIELDS = 8 /* beside a grid that spans many, and perhaps its solution */
};

static void consider(const gm_sample *sample, const gm_place *place, gm_choice *best) {
    gm_choice choice = gm_try_place(sample, place);
    gm_keep_better(best, &choice);
}

/* Grids of one side that span `width` fields, a cell or a row in each. */
static void consider_spans(const gm_sample *sample, unsigned side, unsigned width, unsigned field,
                           gm_choice *best) {
    unsigned fields = sample->dialect.fields, others = fields - width;
    bool has_room_for_solution = others >= width && others - width <= MAX_OTHER_FIELDS;
    if (width > fields || (!field && others > MAX_OTHER_FIELDS && !has_room_for_solution))
        return;
    gm_span typical = gm_typical_record(sample), first;
    for (gm_place place = {.width = width}; place.field <= others; place.field++) {
        bool is_near_an_end =
            place.field <= MAX_OTHER_FIELDS || others - place.field <= MAX_OTHER_FIELDS;
        if ((field ? place.field + 1 == field : is_near_an_end) &&
            gm_field_at(&sample->dialect, typical, place.field, &first) &&
            (width > side || gm_length(first) >= side))
            consider(sample, &place, best);
    }
}

/* The widest first, since part of a large grid may pass for a small one. */
static void consider_all_spans(const gm_sample *sample, unsigned field, gm_choice *best) {
    for (int by_cell = 1; by_cell >= 0; by_cell--)
        for (unsigned side = GM_MAX_SIDE; side && !gm_is_mostly_grids(best); side--)
            if (gm_side(gm_shape_of_side(side)) ||
                gm_boxless_sides(sample->prefix->hints) >> side & 1)
                consider_spans(sample, side, by_cell ? side * side : side, field, best);
}

static unsigned most_fields(const gm_sample *sample) {
    size_t most = 0;
    for (size_t i = 0; i < gm_tried_count(sample); i++) {
        size_t count = gm_count_fields(&sample->dialect, gm_tried_record(sample, i));
        most = count > most ? count : most;
    }
    return most < MAX_FIELD ? (unsigned)most : MAX_FIELD;
}

static gm_choice choose_position(const gm_sample *sample, unsigned field) {
    gm_place place = {.field = field ? field - 1 : 0, .width = 1};
    gm_choice best = {.place = place, .tried = (unsigned)gm_tried_count(sample)};
    for (unsigned last = field ? field : most_fields(sample); place.field < last; place.field++)
        consider(sample, &place, &best);
    if (sample->dialect.separator != GM_ANY_SEPARATOR &&
        sample->prefix->hints->content != GM_MATRICES)
        consider_all_spans(sample, field, &best);
    return best;
}

gm_choice gm_choose_place(const gm_sample *sample, unsigned field) {
    if (!gm_has_members(&sample->dialect))
        return choose_position(sample, field);
    if (gm_kind_sampled(sample)->is_free_text) {
        gm_choice whole = gm_try_place(sample, &(gm_place){.width = 1, .is_searched = true});
        if (whole.grids || gm_has_names(sample))
            return whole;
    }
    /* The members of an object have no order, so only an array's items go by position. */
    gm_choice named = gm_choose_member(sample, field);
    if (gm_is_of_objects(sample))
        return named;
    gm_choice by_position = choose_position(sample, field);
    return named.score && named.score >= by_position.score ? named : by_position;
}
