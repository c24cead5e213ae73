/* The clues of a 9x9 as masks, which show in a few instructions whether a blank is a single. */
#pragma once

#include "grid/units.h"
#include "gridmill/gridmill.h"

/* Where a cell lies. `down` and `across` are within its box. */
typedef struct gm_site {
    uint8_t row, column, box, band, stack, down, across, position;
} gm_site;

extern const gm_site gm_sites[81];

/* All zero for a blank grid. Digits index from 0. */
typedef struct gm_evidence {
    uint16_t filled[3][9]; /* for each kind of unit and each unit, the positions of its clues */
    uint16_t digits[3][9]; /* and their digits */
    /* For each digit, the lines in which it is given. The columns are there twice over, so that
     * those of the eight digits after any one lie together. */
    uint16_t rows[9], columns[18];
    /* For each band and digit, the columns of the boxes in which it is given; likewise for stacks.
     */
    uint16_t in_band[3][9], in_stack[3][9];
} gm_evidence;

static inline void gm_flip(uint16_t *mask, unsigned bits, unsigned shift) {
    *mask ^= (uint16_t)(bits << shift);
}

/* Takes a clue out, or puts it in. */
static inline void gm_toggle_evidence(gm_evidence *clues, unsigned cell, uint8_t given) {
    gm_site at = gm_sites[cell];
    unsigned digit = given - 1U;
    gm_flip(&clues->filled[GM_ROW][at.row], 1, at.column);
    gm_flip(&clues->filled[GM_COLUMN][at.column], 1, at.row);
    gm_flip(&clues->filled[GM_BOX][at.box], 1, at.position);
    gm_flip(&clues->digits[GM_ROW][at.row], 1, digit);
    gm_flip(&clues->digits[GM_COLUMN][at.column], 1, digit);
    gm_flip(&clues->digits[GM_BOX][at.box], 1, digit);
    gm_flip(&clues->rows[digit], 1, at.row);
    gm_flip(&clues->columns[digit], 1, at.column);
    gm_flip(&clues->columns[9 + digit], 1, at.column);
    gm_flip(&clues->in_band[at.band][digit], 7, 3U * at.stack);
    gm_flip(&clues->in_stack[at.stack][digit], 7, 3U * at.band);
}

/* Whether the clues make a blank cell's digit a naked or a hidden single. */
static inline bool gm_is_evident(const gm_evidence *clues, unsigned cell, uint8_t given) {
    static const uint16_t whole_rows[8] = {0, 07, 070, 077, 0700, 0707, 0770, 0777};
    enum { ALL = 0777, WHOLE_COLUMN = 0111 };
    gm_site at = gm_sites[cell];
    unsigned digit = given - 1U, rows = clues->rows[digit], columns = clues->columns[digit];
    /* Four masks of what is ruled out: the cell's digits, and the digit's places in each unit. */
    unsigned in_cell = clues->digits[GM_ROW][at.row] | clues->digits[GM_COLUMN][at.column] |
                       clues->digits[GM_BOX][at.box];
    unsigned in_row = clues->filled[GM_ROW][at.row] | columns | clues->in_band[at.band][digit];
    unsigned in_column =
        clues->filled[GM_COLUMN][at.column] | rows | clues->in_stack[at.stack][digit];
    unsigned in_box = clues->filled[GM_BOX][at.box] | whole_rows[rows >> 3 * at.band & 7] |
                      (columns >> 3 * at.stack & 7) * WHOLE_COLUMN;
    return ((in_cell | 1U << digit) == ALL) | ((in_row | 1U << at.column) == ALL) |
           ((in_column | 1U << at.row) == ALL) | ((in_box | 1U << at.position) == ALL);
}
