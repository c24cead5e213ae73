/* Propagation of LANES nodes at once, each in a lane of its own: straight-line code with no
 * branch, in which no lane sees another.
 *
 * The unit of work is a box. It hears from the rest of the grid only through triads, the three
 * cells where a line crosses a box, and what it learns reaches the next box at once. */
#ifndef GM_SOLVER_LANES_PROPAGATE_H
#define GM_SOLVER_LANES_PROPAGATE_H

#include <stdbool.h>

#include "solver/lanes/node.h"

/* The digits still possible in each triad of a box. */
typedef struct triads {
    vec row[3], column[3];
} triads;

typedef struct board {
    vec cell[CELLS];
    triads box[9];
} board;

/* A bit for each lane. A lane in none of the three is still making progress. */
typedef struct outcome {
    uint32_t dead, solved, stalled;
} outcome;

INLINE int cell_of(int box, int position) {
    return (box / 3 * 3 + position / 3) * 9 + box % 3 * 3 + position % 3;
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

INLINE void load_box(const board *from, int box, vec cell[9]) {
    UNROLLED
    for (int i = 0; i < 9; i++)
        cell[i] = from->cell[cell_of(box, i)];
}

INLINE void store_box(board *to, int box, const vec cell[9]) {
    to->box[box] = triads_of(cell);
    UNROLLED
    for (int i = 0; i < 9; i++)
        to->cell[cell_of(box, i)] = cell[i];
    /* Else the compilers carry values on to later boxes, and spill more than they save. */
    __asm__ volatile("" : : "r"(to) : "memory");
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
INLINE void locked_candidates(const board *grid, int box, vec cell[9]) {
    const triads *band = &grid->box[box - box % 3];
    triads allowed;
    UNROLLED
    for (int i = 0; i < 3; i++) {
        allowed.row[i] = fits_beside(band[(box + 1) % 3].row, band[(box + 2) % 3].row, i);
        allowed.column[i] =
            fits_beside(grid->box[(box + 3) % 9].column, grid->box[(box + 6) % 9].column, i);
    }
    keep_only(cell, &allowed);
}

/* Takes each single's digit from the other cells. Returns non-zero where two singles are equal. */
INLINE vec naked_singles(vec cell[9]) {
    vec is_single[9], taken = {0}, sum = {0};
    UNROLLED
    for (int i = 0; i < 9; i++) {
        is_single[i] = without_lowest(cell[i]) == 0;
        taken |= cell[i] & is_single[i];
        sum += cell[i] & is_single[i];
    }
    UNROLLED
    for (int i = 0; i < 9; i++)
        cell[i] &= ~taken | is_single[i];
    return sum ^ taken;
}

INLINE vec in_two_or_more(const vec of[3]) {
    return (of[0] & of[1]) | ((of[0] | of[1]) & of[2]);
}

/* A digit that lies in one row and one column of the box takes that cell. */
INLINE void hidden_singles(vec cell[9]) {
    triads seen = triads_of(cell);
    vec repeated = in_two_or_more(seen.row) | in_two_or_more(seen.column);
    UNROLLED
    for (int i = 0; i < 9; i++)
        cell[i] &= ~where_any(cell[i] & ~repeated, repeated);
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

INLINE vec count_singles(const vec cell[9]) {
    vec count = {0};
    UNROLLED
    for (int i = 0; i < 9; i++)
        count -= without_lowest(cell[i]) == 0;
    return count;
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
INLINE outcome propagate_board(board *grid) {
    vec cell[9], broken = {0}, singles_before = {0}, singles = {0};
    vec smallest = (vec){0} + ALL_DIGITS;
    UNROLLED
    for (int box = 0; box < 9; box++) {
        load_box(grid, box, cell);
        broken |= naked_singles(cell);
        store_box(grid, box, cell);
    }
    UNROLLED
    for (int box = 0; box < 9; box++) {
        load_box(grid, box, cell);
        locked_candidates(grid, box, cell);
        naked_singles(cell);
        broken |= full_triads(cell);
        hidden_singles(cell);
        singles_before += count_singles(cell);
        store_box(grid, box, cell);
    }
    UNROLLED
    for (int box = 0; box < 9; box++) {
        load_box(grid, box, cell);
        locked_candidates(grid, box, cell);
        naked_singles(cell);
        hidden_singles(cell);
        singles += count_singles(cell);
        UNROLLED
        for (int i = 0; i < 9; i++)
            smallest = least(smallest, cell[i]);
        store_box(grid, box, cell);
    }
    /* 81 singles that leave every digit a place in every unit are a solution, by definition. */
    vec dead = (broken != 0) | (smallest == 0) | (placeable(grid) != ALL_DIGITS);
    vec solved = ~dead & (singles == CELLS);
    vec stalled = ~dead & ~solved & (singles == singles_before);
    return (outcome){lane_bits(dead), lane_bits(solved), lane_bits(stalled)};
}

INLINE void gather(board *to, uint16_t *const nodes[LANES]) {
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
    vec last;
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        last[lane] = (int16_t)nodes[lane][CELLS - 1];
    to->cell[CELLS - 1] = last;
}

INLINE void scatter(const board *from, uint16_t *const nodes[LANES]) {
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
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        nodes[lane][CELLS - 1] = (uint16_t)from->cell[CELLS - 1][lane];
}

/* One step for each node, in place. Nothing is kept between steps, so any node may go in any lane;
 * idle lanes may all point at one spare node. */
static __attribute__((noinline)) outcome propagate(uint16_t *const nodes[LANES]) {
    board grid;
    gather(&grid, nodes);
    outcome result = propagate_board(&grid);
    scatter(&grid, nodes);
    return result;
}

#endif
