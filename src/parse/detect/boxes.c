#include "parse/detect/boxes.h"

#include "grid/validate.h"
#include "gridmill/gridmill.h"
#include "parse/detect/content.h"

enum {
    QUICK_GUESSES = 100,    /* refute nearly any puzzle under the wrong boxes */
    PATIENT_GUESSES = 2000, /* for the rare grid that survives those under two shapes */
    /* No known puzzle has givens in fewer than a fifth of its cells. A sparser grid fits odd boxes
     * by chance, so that a clash in it is likelier a mistake than a sign of them. */
    CELLS_A_GIVEN = 5
};

typedef enum fit { NO_SOLUTION, MAY_HAVE_SOME, HAS_JUST_ONE } fit;

static gm_shape turned(gm_shape shape) {
    return (gm_shape){shape.box_cols, shape.box_rows};
}

static bool is_square(gm_shape shape) {
    return shape.box_rows == shape.box_cols;
}

/* Whether boxes of this many rows exist, and are neither the usual ones nor those turned. */
static bool is_narrow(unsigned rows, gm_shape usual) {
    return gm_side(usual) % rows == 0 && gm_box_is_legal(rows, gm_side(usual) / rows) &&
           rows != usual.box_rows && rows != usual.box_cols;
}

static gm_shape with_rows(unsigned rows, unsigned side) {
    return (gm_shape){(uint8_t)rows, (uint8_t)(side / rows)};
}

static fit try_boxes(const uint8_t *cells, gm_shape shape, bool is_patient) {
    uint8_t solution[GM_MAX_CELLS];
    gm_options options = GM_OPTIONS_INIT;
    gm_result result;
    options.box_rows = shape.box_rows;
    options.box_cols = shape.box_cols;
    options.limit = is_patient ? 2 : 1;
    options.max_guesses = is_patient ? PATIENT_GUESSES : QUICK_GUESSES;
    if (gm_solve(&options, cells, solution, &result) || !result.complete)
        return MAY_HAVE_SOME;
    return result.solutions ? HAS_JUST_ONE : NO_SOLUTION;
}

static bool may_fit(const uint8_t *cells, gm_shape shape) {
    return try_boxes(cells, shape, false) != NO_SOLUTION;
}

static fit best_either_way(const uint8_t *cells, gm_shape usual) {
    fit wide = try_boxes(cells, usual, true);
    fit tall = is_square(usual) ? wide : try_boxes(cells, turned(usual), true);
    return wide > tall ? wide : tall;
}

static void cast(gm_ballot *ballot, int preference) {
    ballot->better += preference > 0;
    ballot->worse += preference < 0;
}

/* Compares narrow boxes with the usual ones, whichever way those lie. Clashes settle nearly every
 * grid, so an ordinary file pays for no search. */
static void vote_on_narrow(gm_ballot *ballot, const uint8_t *cells, gm_shape narrow) {
    gm_shape usual = gm_shape_of_side(gm_side(narrow));
    if (gm_has_clash(narrow, cells)) {
        ballot->worse += !gm_has_clash(usual, cells) || !gm_has_clash(turned(usual), cells);
        return;
    }
    fit own = try_boxes(cells, narrow, true), other = best_either_way(cells, usual);
    cast(ballot, (int)own - (int)other);
    ballot->is_needed |= own == HAS_JUST_ONE && other != HAS_JUST_ONE;
}

void gm_vote_on_boxes(gm_box_votes *votes, const gm_symbols *grid, unsigned side) {
    gm_shape usual = gm_shape_of_side(side);
    uint8_t cells[GM_MAX_CELLS];
    if (side == 9 || !gm_number_symbols(grid, usual, cells))
        return;
    if (!is_square(usual))
        cast(&votes->by_rows[usual.box_cols],
             may_fit(cells, turned(usual)) - may_fit(cells, usual));
    if (CELLS_A_GIVEN * gm_count_clues(usual, cells) < side * side)
        return;
    for (unsigned rows = GM_MIN_BOX; rows <= GM_MAX_BOX; rows++)
        if (is_narrow(rows, usual))
            vote_on_narrow(&votes->by_rows[rows], cells, with_rows(rows, side));
}

static int lead(gm_ballot ballot) {
    return ballot.better - ballot.worse;
}

bool gm_elect_boxes(const gm_box_votes *votes, unsigned side, gm_shape *shape) {
    gm_shape usual = gm_shape_of_side(side);
    gm_ballot tall = votes->by_rows[usual.box_cols];
    *shape = lead(tall) > 0 ? turned(usual) : usual;
    bool is_tied = tall.better && !lead(tall);
    bool is_mixed = false;
    int best = 0;
    for (unsigned rows = GM_MIN_BOX; rows <= GM_MAX_BOX; rows++) {
        gm_ballot narrow = votes->by_rows[rows];
        is_mixed |= narrow.is_needed && narrow.worse;
        if (!narrow.better || lead(narrow) < best || !is_narrow(rows, usual))
            continue;
        is_tied = lead(narrow) == best;
        best = lead(narrow);
        *shape = with_rows(rows, side);
    }
    return !is_tied && !is_mixed;
}
