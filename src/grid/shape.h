/* The geometry of a board: its boxes decide everything else. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GM_MIN_BOX = 2,
    GM_MIN_SIDE = 3,
    GM_MAX_SIDE = 25,
    GM_MAX_BOX = GM_MAX_SIDE / GM_MIN_BOX, /* the longest edge of any box: 2x12 */
    GM_MAX_CELLS = GM_MAX_SIDE * GM_MAX_SIDE
};

/* A bit for each side that has no boxes. */
enum {
    GM_BOXLESS_SIDES = 1 << 3 | 1 << 5 | 1 << 7 | 1 << 11 | 1 << 13 | 1 << 17 | 1 << 19 | 1 << 23
};

/* {0, 0} stands for no shape. A prime side has no boxes, so its rows stand in for them: {1, side}.
 * A puzzle on such a board always has the rule NoBoxes, so code for plain Sudoku never meets it. */
typedef struct gm_shape {
    uint8_t box_rows, box_cols;
} gm_shape;

static inline unsigned gm_side(gm_shape shape) {
    return (unsigned)shape.box_rows * shape.box_cols;
}

static inline unsigned gm_cells(gm_shape shape) {
    return gm_side(shape) * gm_side(shape);
}

/* A format, for the side twice. */
#define GM_NEEDS_NO_BOXES "a %ux%u board has no boxes, so it needs the rule latin or a jigsaw"

static inline bool gm_lacks_boxes(gm_shape shape) {
    return shape.box_rows == 1;
}

static inline unsigned gm_box_of(gm_shape shape, unsigned row, unsigned column) {
    return row / shape.box_rows * shape.box_rows + column / shape.box_cols;
}

static inline bool gm_box_is_legal(uint64_t rows, uint64_t cols) {
    return rows >= GM_MIN_BOX && rows <= GM_MAX_BOX && cols >= GM_MIN_BOX && cols <= GM_MAX_BOX &&
           rows * cols <= GM_MAX_SIDE;
}

static inline unsigned gm_count_clues(gm_shape shape, const uint8_t *cells) {
    unsigned clues = 0;
    for (unsigned i = 0, count = gm_cells(shape); i < count; i++)
        clues += cells[i] != 0;
    return clues;
}

/* The usual boxes for a side: the squarest, no taller than wide. No shape if there is no such
 * board. */
gm_shape gm_shape_of_side(size_t side);

/* The same, but a prime side gets its board without boxes. */
gm_shape gm_any_shape_of_side(size_t side);

/* Whether these are legal boxes, or stand for a board without any. */
bool gm_shape_is_legal(uint64_t rows, uint64_t cols);

/* The side of the board with boxes that has this many cells, or 0. */
unsigned gm_side_of_cells(size_t cells);

/* The same, with or without boxes. */
unsigned gm_any_side_of_cells(size_t cells);

/* The cell at `position` in a unit. Units are numbered rows first, then columns, then boxes. */
unsigned gm_unit_cell(gm_shape shape, unsigned unit, unsigned position);
