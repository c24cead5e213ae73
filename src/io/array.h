/* Grids in an array of numbers, as NumPy keeps them in a file or in memory.
 *
 * One grid is (81,) or (9, 9), and many are (N, 81) or (N, 9, 9); likewise for other sizes. A
 * one-hot array has one more axis, before or after the cells, with a channel for each digit and
 * perhaps one for the blank. Axes of length 1 after the first are ignored, as in (N, 1, 9, 9). */
#pragma once

#include "base/failure.h"
#include "grid/alphabet.h"

enum {
    GM_MAX_AXES = 8,
    GM_ARRAY_SAMPLE = 1024, /* entries of the first axis that show how an array is encoded */
    GM_MAX_GRID_FAULT = 96
};

typedef struct gm_ndarray {
    const void *items; /* the one at index 0 on every axis; it need not be aligned */
    char kind;         /* NumPy's: 'i' signed, 'u' unsigned, 'f' float, 'b' bool; others fail */
    size_t item_size;
    bool is_big_endian;
    size_t axes; /* if above GM_MAX_AXES, the array is refused */
    size_t shape[GM_MAX_AXES];
    ptrdiff_t strides[GM_MAX_AXES]; /* in bytes */
    const uint8_t *mask;            /* optional: a byte for each item, which if set is a blank */
    ptrdiff_t mask_strides[GM_MAX_AXES];
} gm_ndarray;

typedef enum gm_cell_coding {
    GM_CELLS_DIGITS,      /* 0 is a blank */
    GM_CELLS_TOKENS,      /* HRM's: 1 is a blank, and each digit is one higher */
    GM_CELLS_ONE_HOT,     /* a channel for each digit; a blank has none set */
    GM_CELLS_BLANK_FIRST, /* one-hot, with a channel for the blank before the digits */
    GM_CELLS_BLANK_LAST   /* or after them */
} gm_cell_coding;

/* How far apart neighbours are, in bytes. */
typedef struct gm_grid_strides {
    ptrdiff_t grid, row, column, channel;
} gm_grid_strides;

/* What an array was found to hold. It borrows the array's items and mask. */
typedef struct gm_array_grids {
    size_t count;
    unsigned side;
    bool is_one;  /* the array is one grid, and has no axis that counts them */
    bool is_flat; /* a grid's cells lie along one axis, not two */
    gm_cell_coding coding;
    bool has_channels_first;
    gm_ndarray array;
    gm_grid_strides strides, mask_strides;
} gm_array_grids;

typedef enum gm_array_fault { GM_ARRAY_OK, GM_ARRAY_BAD_SHAPE, GM_ARRAY_BAD_TYPE } gm_array_fault;

/* Whether the shape and the type allow grids. It reads no item. `box` is {0, 0}, or fixes the size
 * of the board. A fault comes with a sentence in `failure`. */
gm_array_fault gm_check_array(const gm_ndarray *array, gm_shape box, gm_failure *failure);

/* Checks likewise, and then settles by the content what the shape leaves open. It reads only the
 * first `held` entries of the first axis, and at most GM_ARRAY_SAMPLE: pass shape[0] if the whole
 * array is in memory. */
gm_array_fault gm_interpret_array(const gm_ndarray *array, size_t held, gm_shape box,
                                  gm_array_grids *grids, gm_failure *failure);

/* Writes side * side cells for each of `count` grids from `first` on. NaN and a masked item are
 * blanks. A cell that is neither a digit nor a blank becomes GM_NO_DIGIT, and makes its grid
 * malformed. Returns how many grids are malformed. Threads may share `grids`. */
size_t gm_convert_grids(const gm_array_grids *grids, size_t first, size_t count, uint8_t *cells);

/* Whether a grid is malformed, and if so why: "r2c2 is 10, expected 0 to 9". */
bool gm_find_grid_fault(const gm_array_grids *grids, size_t index, char fault[GM_MAX_GRID_FAULT]);
