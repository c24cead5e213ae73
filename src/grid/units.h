/* A board's units as tables, for code that walks them often. */
#pragma once

#include "grid/shape.h"

/* Units are numbered rows first, then columns, then boxes. */
typedef struct gm_units {
    gm_shape shape;
    unsigned side, cells;
    uint32_t all_digits;
    uint16_t cell[3 * GM_MAX_SIDE][GM_MAX_SIDE];
    uint8_t of[GM_MAX_CELLS][3]; /* each cell's row, column and box */
} gm_units;

void gm_make_units(gm_units *units, gm_shape shape);

/* Candidates are a mask for each cell, in which bit 0 stands for the digit 1. */
static inline bool gm_is_single(uint32_t digits) {
    return !(digits & (digits - 1));
}

static inline uint8_t gm_lowest_digit(uint32_t digits) {
    return (uint8_t)(__builtin_ctz(digits) + 1);
}

/* Where the processor may lack an instruction for it, this beats the compilers' library call. */
static inline unsigned gm_count_bits(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

static inline void gm_candidates_of(gm_shape shape, const uint8_t *grid, uint32_t *candidates) {
    uint32_t all = (1U << gm_side(shape)) - 1;
    for (size_t cell = 0, cells = gm_cells(shape); cell < cells; cell++)
        candidates[cell] = grid[cell] ? 1U << (grid[cell] - 1) : all;
}

/* Runs the body with `index` at each set bit of `bits`, lowest first. */
#define FOR_EACH_BIT(index, bits)                                                                  \
    for (uint64_t index##_left = (bits), (index) = 0;                                              \
         index##_left && ((index) = (uint64_t)__builtin_ctzll(index##_left), 1);                   \
         index##_left &= index##_left - 1)

/* The givens of 9x9 pencilmarks: the cells with one candidate. */
static inline void gm_givens_of_marks(const uint16_t *marks, uint8_t *grid) {
    for (size_t cell = 0; cell < 81; cell++)
        grid[cell] = marks[cell] && gm_is_single(marks[cell]) ? gm_lowest_digit(marks[cell]) : 0;
}
