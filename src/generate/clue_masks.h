/* The clues of a 9x9 as masks, which show in a few instructions whether a blank is a single. */
#pragma once

#include "grid/units.h"
#include "gridmill/gridmill.h"

/* Where a cell lies. */
typedef struct gm_site {
    uint8_t unit[3];   /* its row, column and box */
    uint8_t top, left; /* the first row and column of that box */
    uint16_t bit[3];   /* its position in each of those units */
} gm_site;

extern const gm_site gm_sites[81];

/* All zero for a blank grid. Digits index from 0. */
typedef struct gm_clue_masks {
    uint16_t filled[3][9]; /* for each kind of unit and each unit, the positions of its clues */
    uint16_t digits[3][9]; /* and their digits */
    /* For each digit, the columns in which it is given. They are there twice over, so that those
     * of the eight digits after any one lie together. */
    uint16_t columns[18];
    uint16_t rows[9];
} gm_clue_masks;

/* Takes a clue out, or puts it in. */
static inline void gm_toggle_clue(gm_clue_masks *clues, unsigned cell, uint8_t given) {
    const gm_site *at = &gm_sites[cell];
    size_t digit = given - 1U;
    for (size_t kind = 0; kind < 3; kind++) {
        clues->filled[kind][at->unit[kind]] ^= at->bit[kind];
        clues->digits[kind][at->unit[kind]] ^= (uint16_t)(1U << digit);
    }
    clues->columns[9 + digit] = clues->columns[digit] ^= at->bit[GM_ROW];
    clues->rows[digit] ^= at->bit[GM_COLUMN];
}

/* Whether the clues make a blank cell's digit a naked single, or a hidden one in its box. Looking
 * at its lines too costs as much as it saves. */
static inline bool gm_is_single_at(const gm_clue_masks *clues, unsigned cell, uint8_t given) {
    /* In octal, each figure is a row of a box. */
    static const uint16_t whole_rows[8] = {0, 07, 070, 077, 0700, 0707, 0770, 0777};
    enum { ALL = 0777, WHOLE_COLUMN = 0111 };
    const gm_site *at = &gm_sites[cell];
    unsigned digit = given - 1U, digits_out = 1U << digit;
    for (size_t kind = 0; kind < 3; kind++)
        digits_out |= clues->digits[kind][at->unit[kind]];
    unsigned places_out = at->bit[GM_BOX] | clues->filled[GM_BOX][at->unit[GM_BOX]];
    places_out |= whole_rows[clues->rows[digit] >> at->top & 7];
    places_out |= (clues->columns[digit] >> at->left & 7U) * WHOLE_COLUMN;
    return (digits_out == ALL) | (places_out == ALL);
}
