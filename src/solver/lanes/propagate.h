/* Propagation of LANES 9x9 nodes at once, each in a lane of its own: no branch depends on a puzzle,
 * and no lane sees another.
 *
 * The unit of work is a box. It reads of the rest of the grid only the triads, the three
 * cells where a line crosses a box, and what it learns reaches the next box at once. */
#pragma once

#include "solver/lanes/boxes.h"

/* The digits still possible in each triad of a box. */
typedef struct triads {
    vec row[3], column[3];
} triads;

typedef struct box_notes {
    triads seen;
    vec unplaced; /* the digits that had several places at the last visit */
} box_notes;

typedef struct board {
    vec cell[PADDED_CELLS];
    box_notes box[9];
} board;

/* Where in a board a box's first cell lies, its notes, and those of the other two boxes of its
 * band and of its stack. Offsets in bytes save the compiler a tenth of its instructions. */
typedef struct site {
    uint16_t corner, own, beside[2], above[2];
} site;

#define NOTES_AT(band, stack) offsetof(board, box[(band) % 3 * 3 + (stack) % 3])
#define SITE(b, s)                                                                                 \
    {                                                                                              \
        offsetof(board, cell[27 * (b) + 3 * (s)]), NOTES_AT(b, s),                                 \
            {NOTES_AT(b, (s) + 1), NOTES_AT(b, (s) + 2)}, {                                        \
            NOTES_AT((b) + 1, s), NOTES_AT((b) + 2, s)                                             \
        }                                                                                          \
    }

/* By diagonals: boxes that share no line follow each other, so their work can overlap. */
static const site box_order[9] = {SITE(0, 0), SITE(1, 1), SITE(2, 2), SITE(0, 1), SITE(1, 2),
                                  SITE(2, 0), SITE(0, 2), SITE(1, 0), SITE(2, 1)};

#define FOR_EACH_BOX(at)                                                                           \
    ROLLED                                                                                         \
    for (const site *(at) = box_order; (at) < box_order + 9; (at)++)

INLINE vec *corner_of(board *grid, const site *at) {
    return opaque((char *)grid + at->corner);
}

INLINE box_notes *notes_at(board *grid, uint16_t offset) {
    return (box_notes *)(void *)((char *)grid + offset);
}

INLINE triads triads_of(const vec cell[9]) {
    triads seen;
    UNROLLED
    for (size_t i = 0; i < 3; i++) {
        seen.row[i] = cell[3 * i] | cell[3 * i + 1] | cell[3 * i + 2];
        seen.column[i] = cell[i] | cell[i + 3] | cell[i + 6];
    }
    return seen;
}

INLINE void load_box(board *from, const site *at, vec cell[9]) {
    const vec *corner = corner_of(from, at);
    UNROLLED
    for (size_t i = 0; i < 9; i++)
        cell[i] = corner[in_box(i)];
}

INLINE void note_triads(board *to, const site *at, const vec cell[9]) {
    triads *seen = &notes_at(to, at->own)->seen;
    UNROLLED
    for (size_t i = 0; i < 3; i++) {
        seen->row[i] = cell[3 * i] | cell[3 * i + 1] | cell[3 * i + 2];
        seen->column[i] = cell[i] | cell[i + 3] | cell[i + 6];
    }
}

INLINE void store_box(board *to, const site *at, const vec cell[9]) {
    vec *corner = corner_of(to, at);
    note_triads(to, at, cell);
    UNROLLED
    for (size_t i = 0; i < 9; i++)
        corner[in_box(i)] = cell[i];
}

/* A digit may take a line of this box only if the other two boxes can share the other two lines. */
INLINE vec fits_beside(const vec a[3], const vec b[3], int line) {
    int second = (line + 1) % 3, third = (line + 2) % 3;
    return (a[second] & b[third]) | (a[third] & b[second]);
}

/* That one rule is pointing, claiming, and all that singles do along rows and columns. */
INLINE void locked_candidates(board *grid, const site *at, vec cell[9]) {
    const triads *left = &notes_at(grid, at->beside[0])->seen;
    const triads *right = &notes_at(grid, at->beside[1])->seen;
    const triads *upper = &notes_at(grid, at->above[0])->seen;
    const triads *lower = &notes_at(grid, at->above[1])->seen;
    UNROLLED
    for (int i = 0; i < 3; i++) {
        vec allowed = fits_beside(left->row, right->row, i);
        UNROLLED
        for (int k = 0; k < 3; k++)
            cell[3 * i + k] &= allowed;
    }
    UNROLLED
    for (int i = 0; i < 3; i++) {
        vec allowed = fits_beside(upper->column, lower->column, i);
        UNROLLED
        for (int k = 0; k < 3; k++)
            cell[3 * k + i] &= allowed;
    }
}

/* Takes each single's digit from the other cells. Returns non-zero where two singles are equal. */
INLINE vec naked_singles(vec cell[9]) {
    vec open[9], single[9], sum = {0};
    UNROLLED
    for (int i = 0; i < 9; i++) {
        open[i] = without_lowest(cell[i]);
        single[i] = cell[i] & ~where_any(open[i], cell[i]);
        sum += single[i];
    }
    triads of = triads_of(single);
    vec taken = of.row[0] | of.row[1] | of.row[2];
    UNROLLED
    for (int i = 0; i < 9; i++)
        cell[i] = (cell[i] & ~taken) | single[i];
    return sum ^ taken;
}

INLINE vec in_two_or_more(const vec of[3]) {
    return (of[0] & of[1]) | ((of[0] | of[1]) & of[2]);
}

/* A digit that lies in one row and one column of the box takes that cell. Returns the others. */
INLINE vec hidden_singles(vec cell[9], const triads *seen) {
    vec repeated = in_two_or_more(seen->row) | in_two_or_more(seen->column);
    UNROLLED
    for (int i = 0; i < 9; i++)
        cell[i] &= ~where_any(cell[i] & ~repeated, repeated);
    return repeated;
}

/* Three digits confined to a triad fill it: this is what refutes sparse grids that singles alone
 * would search for minutes. Returns non-zero where four are confined, which cannot fit. */
INLINE vec full_triads(vec cell[9], const triads *seen) {
    vec in_rows = in_two_or_more(seen->row), in_columns = in_two_or_more(seen->column);
    vec overfull = {0};
    UNROLLED
    for (int i = 0; i < 6; i++) {
        vec confined = i < 3 ? seen->row[i] & ~in_rows : seen->column[i - 3] & ~in_columns;
        vec beyond_two = without_lowest(without_lowest(confined));
        vec allowed = confined | (beyond_two == 0);
        overfull |= without_lowest(beyond_two);
        UNROLLED
        for (int k = 0; k < 3; k++)
            cell[i < 3 ? 3 * i + k : 3 * k + i - 3] &= allowed;
    }
    return overfull;
}

/* The digits that still have a place in every row, column and box. */
INLINE vec placeable(const board *grid) {
    vec digits = ~(vec){0};
    UNROLLED
    for (size_t unit = 0; unit < 9; unit++) {
        const box_notes *band = &grid->box[unit / 3 * 3], *stack = &grid->box[unit / 3];
        const triads *box = &grid->box[unit].seen;
        size_t line = unit % 3;
        digits &= box->row[0] | box->row[1] | box->row[2];
        digits &= band[0].seen.row[line] | band[1].seen.row[line] | band[2].seen.row[line];
        digits &=
            stack[0].seen.column[line] | stack[3].seen.column[line] | stack[6].seen.column[line];
    }
    return digits;
}

/* Three sweeps, of which only a thorough step makes the second. Equal singles in a box are caught
 * in the first, and equal singles in a line have emptied each other by the last: so clashing givens
 * die here, before any guess. */
INLINE outcome propagate_board(board *grid, bool is_thorough) {
    vec cell[9], broken = {0}, newly_placed = {0}, open = {0};
    vec smallest = (vec){0} + ALL_DIGITS;
    FOR_EACH_BOX (at) {
        load_box(grid, at, cell);
        note_triads(grid, at, cell);
    }
    FOR_EACH_BOX (at) {
        load_box(grid, at, cell);
        locked_candidates(grid, at, cell);
        broken |= naked_singles(cell);
        triads seen = triads_of(cell);
        notes_at(grid, at->own)->unplaced = hidden_singles(cell, &seen);
        store_box(grid, at, cell);
    }
    if (is_thorough) {
        FOR_EACH_BOX (at) {
            load_box(grid, at, cell);
            locked_candidates(grid, at, cell);
            triads seen = triads_of(cell);
            notes_at(grid, at->own)->unplaced = hidden_singles(cell, &seen);
            broken |= full_triads(cell, &seen);
            store_box(grid, at, cell);
        }
    }
    FOR_EACH_BOX (at) {
        load_box(grid, at, cell);
        locked_candidates(grid, at, cell);
        naked_singles(cell);
        triads seen = triads_of(cell);
        vec unplaced = hidden_singles(cell, &seen);
        newly_placed |= unplaced ^ notes_at(grid, at->own)->unplaced;
        open |= unplaced;
        UNROLLED
        for (int i = 0; i < 9; i++)
            smallest = least(smallest, cell[i]);
        store_box(grid, at, cell);
    }
    return outcome_of((broken != 0) | (smallest == 0) | (placeable(grid) != ALL_DIGITS), open,
                      newly_placed);
}

/* One step for each of the first `used` nodes, in place. Nothing is kept between steps, so any node
 * may go in any lane; idle lanes may all point at one spare node. */
static __attribute__((noinline)) outcome propagate(uint16_t *const nodes[LANES], size_t used,
                                                   bool is_thorough) {
    board grid;
    gather(grid.cell, nodes, used, CELLS);
    outcome result = propagate_board(&grid, is_thorough);
    scatter(grid.cell, nodes, used, CELLS);
    return result;
}
