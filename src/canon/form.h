/* What the two searches for a canonical form share: the grid they read and the form they build. */
#pragma once

#include "grid/shape.h"

enum { GM_FORM_BOX = 3, GM_FORM_SIDE = GM_FORM_BOX * GM_FORM_BOX };

/* A grid's rows, followed by its columns as further rows. Transposing the grid is then only a
 * matter of taking the first row, and so all the others, from the second half. */
typedef struct gm_rows {
    gm_shape shape;
    uint8_t digit[2 * GM_FORM_SIDE][GM_FORM_SIDE];
} gm_rows;

/* A row of a form, four bits a cell and the first cell highest, so that rows compare as numbers. */
typedef uint64_t gm_form_row;

/* A cell holds 0 for a blank, or a digit's label, or this where a digit appears for the first time.
 * Such a digit takes the next label, which is larger than all before it. */
enum { GM_NEW_DIGIT = 15 };

/* Larger than any row. */
#define GM_NO_ROW UINT64_MAX

/* The smallest form met so far. */
typedef struct gm_form {
    gm_form_row row[GM_FORM_SIDE]; /* GM_NO_ROW where not yet known */
    uint32_t ways;                 /* how many orders of the rows and columns give it */
} gm_form;

/* Each takes a form with no row known, and leaves the canonical one. */
void gm_search_puzzle(const gm_rows *rows, gm_form *best);
void gm_search_full_grid(const gm_rows *rows, gm_form *best);

/* For functions that take a shape: inlined where it is a constant, their loops unroll. */
#define GM_FOR_SHAPE static inline __attribute__((always_inline))

/* Offers the row at `depth` of a form whose earlier rows equal the best's. A smaller row replaces
 * the best's, and voids what followed it. Returns whether this form is still in the race. */
static inline bool gm_offer_row(gm_form *best, unsigned depth, gm_form_row row) {
    if (row < best->row[depth]) {
        for (unsigned later = depth + 1; later < GM_FORM_SIDE && best->row[later] != GM_NO_ROW;
             later++)
            best->row[later] = GM_NO_ROW;
        best->row[depth] = row;
        best->ways = 0;
    }
    return row == best->row[depth];
}

/* Sets of rows have a bit for each row of a `gm_rows`. Only square boxes allow transposing. */
GM_FOR_SHAPE unsigned gm_first_rows(gm_shape shape) {
    return (1U << gm_side(shape) * (shape.box_rows == shape.box_cols ? 2 : 1)) - 1;
}

GM_FOR_SHAPE unsigned gm_band_of(gm_shape shape, unsigned row) {
    return ((1U << shape.box_rows) - 1) << (row - row % shape.box_rows);
}

/* The rows that may follow `last`: the rest of its band, or else the rest of its grid. */
GM_FOR_SHAPE unsigned gm_next_rows(gm_shape shape, unsigned used, unsigned last) {
    unsigned side = gm_side(shape), in_band = gm_band_of(shape, last) & ~used;
    return in_band ? in_band : ((1U << side) - 1) << (last < side ? 0 : side) & ~used;
}

static inline unsigned gm_lowest_bit(unsigned rows) {
    return (unsigned)__builtin_ctz(rows);
}
