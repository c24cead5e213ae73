/* The header of NumPy's .npy format, for arrays of integers. */
#pragma once

#include "base/span.h"

enum { GM_NPY_DIMENSIONS = 3 };

#define GM_NPY_NO_GRIDS "its shape is not that of grids, such as (N, 81), (N, 9, 9) or (9, 9)"

typedef struct gm_npy_header {
    size_t item_size;
    bool is_big_endian;
    size_t dimensions;
    uint64_t shape[GM_NPY_DIMENSIONS];
} gm_npy_header;

/* Reads the printed dict that follows the version and the length. Returns NULL, or why the array
 * cannot be read. */
const char *gm_read_npy_header(gm_span text, gm_npy_header *header);
