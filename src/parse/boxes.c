#include "parse/boxes.h"

#include "grid/validate.h"
#include "gridmill/gridmill.h"

enum {
    QUICK_GUESSES = 100,    /* refute nearly any puzzle under the wrong boxes */
    PATIENT_GUESSES = 2000, /* for the rare grid that survives those under two shapes */
    /* No known puzzle has givens in fewer than a fifth of its cells. A sparser grid fits odd boxes
     * by chance, so that a clash in it is likelier a mistake than a sign of them. */
    CELLS_A_GIVEN = 5,
    /* Up to this side, one or two in a hundred mistyped grids have one solution with other boxes.
     */
    LARGEST_CHANCE_FIT = 8,
    MINORITY = 4 /* so a few such grids leave no doubt, and one in so many does */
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
    bool is_tied =
        tall.better && MINORITY * tall.better > tall.worse && MINORITY * tall.worse > tall.better;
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

static bool clashes_in_a_box(gm_shape shape, const uint8_t *cells) {
    unsigned side = gm_side(shape);
    for (const uint8_t *band = cells; band < cells + (size_t)side * side;
         band += (size_t)side * shape.box_rows) {
        for (const uint8_t *box = band; box < band + side; box += shape.box_cols) {
            uint32_t once = 0, twice = 0;
            for (const uint8_t *row = box; row < box + (size_t)side * shape.box_rows; row += side) {
                for (unsigned i = 0; i < shape.box_cols; i++) {
                    twice |= once & 1U << row[i];
                    once |= 1U << row[i];
                }
            }
            if (twice > 1)
                return true;
        }
    }
    return false;
}

/* The next shape with more rows than `*shape`, in whose boxes the cells do not clash. */
static bool next_rival(gm_shape proposed, const uint8_t *cells, gm_shape *shape) {
    unsigned side = gm_side(proposed);
    for (unsigned rows = shape->box_rows ? shape->box_rows + 1U : GM_MIN_BOX;
         GM_MIN_BOX * rows <= side; rows++) {
        *shape = with_rows(rows, side);
        if (gm_side(*shape) == side && rows != proposed.box_rows &&
            !clashes_in_a_box(*shape, cells))
            return true;
    }
    return false;
}

/* Whether the file has settled the boxes of a side whose grids often fit others by chance. */
static bool is_settled_by_file(const gm_layout *layout, unsigned side) {
    return side <= LARGEST_CHANCE_FIT && (layout->sides_seen & ~layout->sides_in_doubt) >> side & 1;
}

/* Searching every small grid under other boxes would take ten times as long as solving it. */
bool gm_may_have_other_boxes(const gm_layout *layout, unsigned side, const uint8_t *cells) {
    gm_shape proposed = layout->board[side].shape;
    return !layout->side_is_fixed && side != 9 &&
           (!is_settled_by_file(layout, side) || clashes_in_a_box(proposed, cells)) &&
           next_rival(proposed, cells, &(gm_shape){0, 0});
}

bool gm_settle_boxes(const gm_layout *layout, gm_puzzle_store *puzzle,
                     char detail[GM_DETAIL_SIZE]) {
    gm_shape proposed = puzzle->board.shape, *own = &puzzle->board.shape, rival = {0, 0};
    unsigned side = gm_side(proposed), fitting = 0;
    if (puzzle->rules && gm_has_rule(puzzle->rules, GM_NO_BOXES) && !layout->side_is_fixed &&
        !puzzle->states_boxes)
        *own = puzzle->rule_store.rules.shape = gm_any_shape_of_side(side);
    if (layout->side_is_fixed || puzzle->states_boxes || gm_lacks_boxes(proposed) ||
        (puzzle->rules && gm_has_rule(puzzle->rules, GM_NO_BOXES)))
        return true;
    bool is_in_doubt = layout->sides_in_doubt >> side & 1;
    if (!is_in_doubt && !gm_may_have_other_boxes(layout, side, puzzle->cells))
        return true;
    bool is_telling = !puzzle->rules && !layout->given_kinds &&
                      CELLS_A_GIVEN * gm_count_clues(proposed, puzzle->cells) >= side * side;
    while (is_telling && next_rival(proposed, puzzle->cells, &rival)) {
        if (try_boxes(puzzle->cells, rival, true) == HAS_JUST_ONE) {
            *own = rival;
            fitting++;
        }
    }
    if (!fitting && !is_in_doubt)
        return true;
    fit as_proposed = is_telling ? try_boxes(puzzle->cells, proposed, true) : MAY_HAVE_SOME;
    bool suits =
        side <= LARGEST_CHANCE_FIT ? as_proposed != NO_SOLUTION : as_proposed == HAS_JUST_ONE;
    if (suits && !is_in_doubt) {
        *own = proposed;
        return true;
    }
    if (is_settled_by_file(layout, side))
        return gm_refuse(detail,
                         "it has no solution with its file's %ux%u boxes, and one with %ux%u; say "
                         "which with --box",
                         proposed.box_rows, proposed.box_cols, own->box_rows, own->box_cols);
    return fitting + (as_proposed == HAS_JUST_ONE) == 1 ||
           gm_refuse(detail,
                     "neither this %ux%u grid nor its file shows the shape of its boxes; say which "
                     "with --box",
                     side, side);
}
