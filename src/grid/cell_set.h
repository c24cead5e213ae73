/* Sets of cells, on boards up to 9x9. */
#pragma once

#include <stdint.h>

/* A bit for each cell. */
__extension__ typedef unsigned __int128 gm_cell_set;

static inline gm_cell_set gm_only(unsigned cell) {
    return (gm_cell_set)1 << cell;
}

static inline unsigned gm_first_cell(gm_cell_set cells) {
    return (unsigned)((uint64_t)cells ? __builtin_ctzll((uint64_t)cells)
                                      : 64 + __builtin_ctzll((uint64_t)(cells >> 64)));
}

static inline unsigned gm_count_cells(gm_cell_set cells) {
    return (unsigned)(__builtin_popcountll((uint64_t)cells) +
                      __builtin_popcountll((uint64_t)(cells >> 64)));
}

#define FOR_EACH_CELL(cell, cells)                                                                 \
    for (gm_cell_set cell##_left = (cells); cell##_left; cell##_left &= cell##_left - 1)           \
        for (unsigned(cell) = gm_first_cell(cell##_left), cell##_once = 1; cell##_once;            \
             cell##_once = 0)
