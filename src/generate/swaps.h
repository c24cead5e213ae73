/* The simplest ways to turn a solved 9x9 into another: two digits trade places in some columns, or
 * two lines of the same boxes trade their digits at some positions. The cells of such a swap are
 * called an unavoidable set, since a unique puzzle must have a clue among them. These sets account
 * for half of the clues that a minimal puzzle needs, which then take no search. */
#pragma once

#include "generate/clue_masks.h"

typedef uint16_t gm_eight_masks __attribute__((vector_size(16), aligned(2), may_alias));

/* For a pair and a position, the positions at which the pair must trade if it trades at that one.
 */
typedef struct gm_swaps {
    /* By digit and column. The lanes pair it with the next eight digits, counted round. */
    gm_eight_masks digits[9][9];
    /* By band or stack, and position. Lanes 0 to 2 pair each row of the band with the next, counted
     * round, and lanes 3 to 5 do so for the columns of the stack. */
    gm_eight_masks lines[3][9];
} gm_swaps;

void gm_find_swaps(gm_swaps *swaps, const uint8_t *solution);

/* Whether a cell, whose solution is `digit`, lies in a swap that has no clue. */
bool gm_is_in_blank_swap(const gm_swaps *swaps, const gm_clue_masks *clues, unsigned cell,
                         uint8_t digit);
