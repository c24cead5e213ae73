/* The alphabet of a grid. A file's first grids of a side propose one, and a grid has its own where
 * its symbols show that. */
#pragma once

#include "parse/layout.h"

/* A bit for each gm_family that a grid is likely to be in. */
unsigned gm_likely_families(const gm_symbols *grid, unsigned side);

/* Whether most of its letters are small ones. */
bool gm_is_in_lower_case(const gm_symbols *grid);

/* What the zeros of a grid up to 9x9 are. They are digits if they are few, there is another kind of
 * blank, and the top digit is missing. */
typedef enum gm_zeros {
    GM_ZEROS_UNTOLD,
    GM_ZEROS_ARE_DIGITS,
    GM_DIGITS_FROM_ONE,
    GM_ZEROS_AMONG_BLANKS
} gm_zeros;

gm_zeros gm_role_of_zeros(const gm_symbols *grid, unsigned side);

/* Decodes symbols that are as many as the board's cells. */
bool gm_decode_symbols(const gm_board *board, const gm_symbols *symbols, uint8_t *cells,
                       char detail[GM_DETAIL_SIZE]);

/* Gives a grid its alphabet and decodes it. Returns false, and says why, if it fits none. */
bool gm_decode_grid(const gm_layout *layout, const gm_symbols *grid, gm_board *board,
                    uint8_t *cells, char detail[GM_DETAIL_SIZE]);
