/* Propagation of LANES nodes at once, for any board up to 16x16: singles, pointing and claiming.
 *
 * As in propagate.h, a box reads of the others only their segments, the cells where a line crosses
 * a box. A mask may fill all 16 bits here, so nothing may treat it as a signed number. */
#pragma once

#include "solver/lanes/node.h"

enum { LARGEST_SIDE = 16, MOST_SEGMENTS = 2 + LARGEST_SIDE / 2 };

/* For each segment of a box, its rows first: the digits possible there, and those nowhere else. */
typedef struct segments {
    vec seen[MOST_SEGMENTS], confined[MOST_SEGMENTS];
    vec unplaced; /* the digits that had several places at the last visit */
} segments;

typedef struct any_board {
    vec cell[MOST_CELLS];
    segments box[LARGEST_SIDE];
} any_board;

/* One box: its size, which is a constant where the compiler can know it, and its place. A band has
 * `rows` boxes, and a stack has `cols`. */
typedef struct box_at {
    size_t rows, cols, band, stack;
} box_at;

#define FOR_EACH_CELL(at, r, c)                                                                    \
    for (size_t(r) = 0; (r) < (at).rows; (r)++)                                                    \
        for (size_t(c) = 0; (c) < (at).cols; (c)++)

INLINE box_at next_box(box_at at) {
    bool ends_band = at.stack + 1 == at.rows;
    return (box_at){at.rows, at.cols, at.band + ends_band, ends_band ? 0 : at.stack + 1};
}

#define FOR_EACH_BOX_OF(at, rows, cols)                                                            \
    ROLLED                                                                                         \
    for (box_at(at) = {rows, cols, 0, 0}; (at).band < (cols); (at) = next_box(at))

INLINE vec *cell_of(any_board *grid, box_at at, size_t r, size_t c) {
    return grid->cell + (at.band * at.rows * at.rows + at.stack) * at.cols +
           (r * at.rows * at.cols + c);
}

INLINE segments *segments_of(any_board *grid, box_at at) {
    return &grid->box[at.band * at.rows + at.stack];
}

/* Returns the digits that lie in several of the segments. */
INLINE vec confine(segments *box, size_t first, size_t count) {
    vec once = {0}, twice = {0};
    for (size_t i = first; i < first + count; i++) {
        twice |= once & box->seen[i];
        once |= box->seen[i];
    }
    for (size_t i = first; i < first + count; i++)
        box->confined[i] = box->seen[i] & ~twice;
    return twice;
}

/* Returns the digits that have several places in the box. */
INLINE vec note_segments(any_board *grid, box_at at) {
    segments *box = segments_of(grid, at);
    for (size_t r = 0; r < at.rows; r++) {
        vec seen = {0};
        for (size_t c = 0; c < at.cols; c++)
            seen |= *cell_of(grid, at, r, c);
        box->seen[r] = seen;
    }
    for (size_t c = 0; c < at.cols; c++) {
        vec seen = {0};
        for (size_t r = 0; r < at.rows; r++)
            seen |= *cell_of(grid, at, r, c);
        box->seen[at.rows + c] = seen;
    }
    return confine(box, 0, at.rows) | confine(box, at.rows, at.cols);
}

/* What the other boxes of a band or a stack leave to each segment of one box. A digit leaves a line
 * to which another box confines it, and takes a line in which no other box has room for it. There
 * are as many boxes as lines, and they lie `step` apart. */
INLINE void allow(const segments *boxes, size_t own, size_t step, size_t first, size_t count,
                  vec *allowed) {
    vec elsewhere[MOST_SEGMENTS], unclaimed = ~(vec){0};
    for (size_t line = first; line < first + count; line++) {
        vec seen = {0}, confined = {0};
        for (size_t k = 1; k < count; k++) {
            const segments *other = boxes + step * (own + k < count ? own + k : own + k - count);
            seen |= other->seen[line];
            confined |= other->confined[line];
        }
        allowed[line] = ~confined;
        unclaimed &= elsewhere[line] = seen;
    }
    for (size_t line = first; line < first + count; line++)
        allowed[line] &= unclaimed | ~elsewhere[line];
}

INLINE vec single_in(vec digits) {
    return digits & (without_lowest(digits) == 0);
}

/* Returns non-zero where a cell is empty, or two singles are equal. */
INLINE vec visit_box(any_board *grid, box_at at) {
    vec allowed[MOST_SEGMENTS], taken = {0}, broken = {0};
    allow(&grid->box[at.band * at.rows], at.stack, 1, 0, at.rows, allowed);
    allow(&grid->box[at.stack], at.band, at.rows, at.rows, at.cols, allowed);
    FOR_EACH_CELL (at, r, c) {
        vec single = single_in(*cell_of(grid, at, r, c) &= allowed[r] & allowed[at.rows + c]);
        broken |= taken & single;
        taken |= single;
    }
    FOR_EACH_CELL (at, r, c) {
        vec *cell = cell_of(grid, at, r, c);
        *cell &= ~taken | (without_lowest(*cell) == 0);
    }
    vec repeated = segments_of(grid, at)->unplaced = note_segments(grid, at);
    FOR_EACH_CELL (at, r, c) {
        vec *cell = cell_of(grid, at, r, c), hidden = *cell & ~repeated;
        *cell = hidden | (*cell & (hidden == 0));
        broken |= *cell == 0;
    }
    note_segments(grid, at);
    return broken;
}

/* The digits that still have a place in every row, column and box. */
INLINE vec placeable_anywhere(const any_board *grid, size_t rows, size_t cols) {
    vec digits = ~(vec){0};
    FOR_EACH_CELL (((box_at){rows, cols, 0, 0}), r, c) {
        vec row = {0}, column = {0}, box = {0};
        for (size_t k = 0; k < rows; k++) {
            row |= grid->box[c * rows + k].seen[r];
            box |= grid->box[c * rows + r].seen[k];
        }
        for (size_t k = 0; k < cols; k++)
            column |= grid->box[k * rows + r].seen[rows + c];
        digits &= row & column & box;
    }
    return digits;
}

/* One pass to note the segments, and two sweeps, which are enough to show any clash among the
 * givens. */
INLINE outcome propagate_any_board(any_board *grid, size_t rows, size_t cols) {
    vec broken = {0}, open = {0}, newly_placed = {0};
    FOR_EACH_BOX_OF (at, rows, cols)
        segments_of(grid, at)->unplaced = note_segments(grid, at);
    ROLLED
    for (int sweep = 0; sweep < 2; sweep++) {
        open = newly_placed = (vec){0};
        FOR_EACH_BOX_OF (at, rows, cols) {
            vec before = segments_of(grid, at)->unplaced;
            broken |= visit_box(grid, at);
            open |= segments_of(grid, at)->unplaced;
            newly_placed |= before ^ segments_of(grid, at)->unplaced;
        }
    }
    vec missing = ~placeable_anywhere(grid, rows, cols) & (int16_t)((1U << rows * cols) - 1);
    return outcome_of((broken | missing) != 0, open, newly_placed);
}

/* As propagate. The three commonest shapes get code of their own. */
static __attribute__((noinline)) outcome propagate_shape(uint16_t *const nodes[LANES], size_t used,
                                                         gm_shape shape) {
    any_board grid;
    size_t rows = shape.box_rows, cols = shape.box_cols;
    gather(grid.cell, nodes, used, gm_cells(shape));
    outcome result = rows == 2 && cols == 3   ? propagate_any_board(&grid, 2, 3)
                     : rows == 3 && cols == 4 ? propagate_any_board(&grid, 3, 4)
                     : rows == 4 && cols == 4 ? propagate_any_board(&grid, 4, 4)
                                              : propagate_any_board(&grid, rows, cols);
    scatter(grid.cell, nodes, used, gm_cells(shape));
    return result;
}
