/* Propagation of LANES nodes at once, each in a lane of its own: no branch depends on a puzzle,
 * and no lane sees another.
 *
 * The unit of work is a box. It hears from the rest of the grid only through triads, the three
 * cells where a line crosses a box, and what it learns reaches the next box at once. */
#pragma once

#include <stdbool.h>

#include "solver/lanes/node.h"

/* The digits still possible in each triad of a box. */
typedef struct triads {
    vec row[3], column[3];
} triads;

typedef struct board {
    vec cell[CELLS];
    triads box[9];
    vec unplaced[9]; /* by box: the digits that had several places at the last visit */
} board;

/* A bit for each lane. A lane in none of the three is still making progress. */
typedef struct outcome {
    uint32_t dead, solved, stalled;
} outcome;

/* Where a box lies, and the other two of its band and of its stack. */
typedef struct site {
    uint8_t box, corner, beside[2], above[2];
} site;

#define BOX_AT(band, stack) ((band) % 3 * 3 + (stack) % 3)
#define SITE(b, s)                                                                                 \
    {                                                                                              \
        BOX_AT(b, s), 27 * (b) + 3 * (s), {BOX_AT(b, (s) + 1), BOX_AT(b, (s) + 2)}, {              \
            BOX_AT((b) + 1, s), BOX_AT((b) + 2, s)                                                 \
        }                                                                                          \
    }

/* By diagonals: boxes that share no line follow each other, so their work can overlap. */
static const site tour[9] = {SITE(0, 0), SITE(1, 1), SITE(2, 2), SITE(0, 1), SITE(1, 2),
                             SITE(2, 0), SITE(0, 2), SITE(1, 0), SITE(2, 1)};

#define FOR_EACH_BOX(at)                                                                           \
    ROLLED                                                                                         \
    for (const site *(at) = tour; (at) < tour + 9; (at)++)

INLINE triads triads_of(const vec cell[9]) {
    triads seen;
    UNROLLED
    for (size_t i = 0; i < 3; i++) {
        seen.row[i] = cell[3 * i] | cell[3 * i + 1] | cell[3 * i + 2];
        seen.column[i] = cell[i] | cell[i + 3] | cell[i + 6];
    }
    return seen;
}

INLINE void load_box(const board *from, const site *at, vec cell[9]) {
    const vec *corner = from->cell + at->corner;
    UNROLLED
    for (size_t i = 0; i < 9; i++)
        cell[i] = corner[i / 3 * 9 + i % 3];
}

INLINE void store_box(board *to, const site *at, const vec cell[9]) {
    vec *corner = to->cell + at->corner;
    triads *seen = &to->box[at->box];
    UNROLLED
    for (size_t i = 0; i < 3; i++) {
        seen->row[i] = cell[3 * i] | cell[3 * i + 1] | cell[3 * i + 2];
        seen->column[i] = cell[i] | cell[i + 3] | cell[i + 6];
    }
    UNROLLED
    for (size_t i = 0; i < 9; i++)
        corner[i / 3 * 9 + i % 3] = cell[i];
}

INLINE void keep_only(vec cell[9], const triads *allowed) {
    UNROLLED
    for (int i = 0; i < 9; i++)
        cell[i] &= allowed->row[i / 3] & allowed->column[i % 3];
}

/* A digit may take a line of this box only if the other two boxes can share the other two lines. */
INLINE vec fits_beside(const vec a[3], const vec b[3], int line) {
    int second = (line + 1) % 3, third = (line + 2) % 3;
    return (a[second] & b[third]) | (a[third] & b[second]);
}

/* That one rule is pointing, claiming, and all that singles do along rows and columns. */
INLINE void locked_candidates(const board *grid, const site *at, vec cell[9]) {
    const triads *box = grid->box;
    UNROLLED
    for (int i = 0; i < 3; i++) {
        vec allowed = fits_beside(box[at->beside[0]].row, box[at->beside[1]].row, i);
        UNROLLED
        for (int k = 0; k < 3; k++)
            cell[3 * i + k] &= allowed;
    }
    UNROLLED
    for (int i = 0; i < 3; i++) {
        vec allowed = fits_beside(box[at->above[0]].column, box[at->above[1]].column, i);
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
INLINE vec hidden_singles(vec cell[9]) {
    triads seen = triads_of(cell);
    vec repeated = in_two_or_more(seen.row) | in_two_or_more(seen.column);
    UNROLLED
    for (int i = 0; i < 9; i++)
        cell[i] &= ~where_any(cell[i] & ~repeated, repeated);
    return repeated;
}

INLINE vec room_in_triad(const vec seen[3], int line, vec *broken) {
    vec confined = seen[line] & ~(seen[(line + 1) % 3] | seen[(line + 2) % 3]);
    vec beyond_two = without_lowest(without_lowest(confined));
    *broken |= without_lowest(beyond_two);
    return confined | (beyond_two == 0);
}

/* Three digits confined to a triad fill it, and four cannot fit: this is what refutes sparse
 * grids that singles alone would search for minutes. Returns non-zero where four are confined. */
INLINE vec full_triads(vec cell[9]) {
    triads seen = triads_of(cell), allowed;
    vec broken = {0};
    UNROLLED
    for (int i = 0; i < 3; i++) {
        allowed.row[i] = room_in_triad(seen.row, i, &broken);
        allowed.column[i] = room_in_triad(seen.column, i, &broken);
    }
    keep_only(cell, &allowed);
    return broken;
}

/* The digits that still have a place in every row, column and box. */
INLINE vec placeable(const board *grid) {
    vec digits = ~(vec){0};
    UNROLLED
    for (size_t unit = 0; unit < 9; unit++) {
        const triads *box = &grid->box[unit], *band = &grid->box[unit / 3 * 3];
        const triads *stack = &grid->box[unit / 3];
        size_t line = unit % 3;
        digits &= box->row[0] | box->row[1] | box->row[2];
        digits &= band[0].row[line] | band[1].row[line] | band[2].row[line];
        digits &= stack[0].column[line] | stack[3].column[line] | stack[6].column[line];
    }
    return digits;
}

/* Equal singles in a box are caught on the way in, and equal singles in a line empty each other in
 * the first sweep: so clashing givens die here, before any guess. */
INLINE outcome propagate_board(board *grid, bool is_thorough) {
    vec cell[9], broken = {0}, newly_placed = {0}, open = {0};
    vec smallest = (vec){0} + ALL_DIGITS;
    FOR_EACH_BOX (at) {
        load_box(grid, at, cell);
        broken |= naked_singles(cell);
        store_box(grid, at, cell);
    }
    FOR_EACH_BOX (at) {
        load_box(grid, at, cell);
        locked_candidates(grid, at, cell);
        naked_singles(cell);
        if (is_thorough)
            broken |= full_triads(cell);
        grid->unplaced[at->box] = hidden_singles(cell);
        store_box(grid, at, cell);
    }
    FOR_EACH_BOX (at) {
        load_box(grid, at, cell);
        locked_candidates(grid, at, cell);
        naked_singles(cell);
        vec unplaced = hidden_singles(cell);
        newly_placed |= unplaced ^ grid->unplaced[at->box];
        open |= unplaced;
        UNROLLED
        for (int i = 0; i < 9; i++)
            smallest = least(smallest, cell[i]);
        store_box(grid, at, cell);
    }
    /* Where each digit has one place in each box and no cell is empty, every cell is a single. If
     * each digit also has a place in every line, that is a solution by definition. A stalled
     * lane always has a cell to split, since its last hidden singles changed nothing. */
    vec dead = (broken != 0) | (smallest == 0) | (placeable(grid) != ALL_DIGITS);
    vec solved = ~dead & (open == 0);
    vec stalled = ~dead & ~solved & (newly_placed == 0);
    return (outcome){lane_bits(dead), lane_bits(solved), lane_bits(stalled)};
}

INLINE void gather(board *to, uint16_t *const nodes[LANES]) {
    ROLLED
    for (size_t first = 0; first + 8 <= CELLS; first += 8) {
        vec rows[8];
        UNROLLED
        for (size_t i = 0; i < 8; i++)
            rows[i] = load_octets(nodes + i, first);
        transpose_octets(rows);
        UNROLLED
        for (size_t i = 0; i < 8; i++)
            to->cell[first + i] = rows[i];
    }
    /* The last cell shares its octet with padding, which costs the compiler no shuffle. */
    vec rows[8];
    UNROLLED
    for (size_t i = 0; i < 8; i++)
        rows[i] = load_octets(nodes + i, CELLS - 1);
    transpose_octets(rows);
    to->cell[CELLS - 1] = rows[0];
}

INLINE void scatter(const board *from, uint16_t *const nodes[LANES]) {
    ROLLED
    for (size_t first = 0; first + 8 <= CELLS; first += 8) {
        vec rows[8];
        UNROLLED
        for (size_t i = 0; i < 8; i++)
            rows[i] = from->cell[first + i];
        transpose_octets(rows);
        UNROLLED
        for (size_t i = 0; i < 8; i++)
            store_octets(nodes + i, first, rows[i]);
    }
    const uint16_t *last = (const uint16_t *)&from->cell[CELLS - 1];
    UNROLLED
    for (size_t lane = 0; lane < LANES; lane++)
        nodes[lane][CELLS - 1] = last[lane];
}

/* One step for each node, in place. Nothing is kept between steps, so any node may go in any lane;
 * idle lanes may all point at one spare node. Only a thorough step looks for full triads. */
static __attribute__((noinline)) outcome propagate(uint16_t *const nodes[LANES], bool is_thorough) {
    board grid;
    gather(&grid, nodes);
    outcome result = propagate_board(&grid, is_thorough);
    scatter(&grid, nodes);
    return result;
}
