/* Counting the solutions of a 9x9 by bands.
 *
 * Choose a way (chute.h) for each stack. The columns are then right whatever happens within the
 * bands, so each band can be filled on its own, and the three bands' numbers of fillings multiply.
 * The count is the sum of that product over all choices. This splitting is Felgenhauer and
 * Jarvis's, and Pettersen's, for the empty grid. Each given rules out two thirds of its stack's
 * ways.
 *
 * The ways of one stack are taken a *block* at a time, one in each lane of a vector. For a block,
 * each band gets a table of its fillings, by its splits in the other two stacks. */
#pragma once

#include "count/chute.h"
#include "gridmill/gridmill.h"

enum {
    GM_BLOCK_WAYS = 16,
    /* For each thread. Any grid of givens needs less, since a stack then has at most 770 splits in
       a box, or columns to exchange. Pencilmarks can need more, and are then counted by search. */
    GM_MOST_TABLE_BYTES = 48 << 20
};

/* The stacks by their part in the sum. */
enum { GM_OUTER, GM_INNER, GM_IN_LANES };

typedef struct gm_band_plan {
    gm_chute_marks marks[3];  /* of the stacks, in that order; the grid may be transposed */
    const gm_chute *stack[3]; /* likewise */
    const gm_way *lane_ways;
    size_t lane_way_count;
    uint64_t work; /* in passes of the innermost loop, of about a nanosecond; UINT64_MAX if it
                      cannot be done */

    /* The bands, once the plan is complete. Their boxes are in the order of the stacks. */
    gm_chute band[3];
    /* For each split of a band's box into rows, a bit for each of its splits into columns that it
     * meets. */
    struct gm_meetings {
        size_t words;
        uint64_t bits[GM_SPLITS * ((GM_SPLITS + 63) / 64)];
    } meetings[3][2];

    gm_chute chutes[6];
    gm_way merged[2][GM_WAYS];
} gm_band_plan;

/* Chooses the cheapest order, and works out `work`. The candidates must allow a solution. Returns
 * NULL without the memory, of which it touches at most 16 MiB. Release it with `free`. */
gm_band_plan *gm_plan_bands(const uint32_t candidates[81]);

void gm_complete_plan(gm_band_plan *plan);

static inline size_t gm_blocks_of(size_t ways) {
    return (ways + GM_BLOCK_WAYS - 1) / GM_BLOCK_WAYS;
}

/* The entries of a band's table. Each has a 16-bit number for each lane. */
static inline size_t gm_table_size(const gm_chute *const stack[3], size_t band) {
    return stack[GM_OUTER]->split_count[band] * stack[GM_INNER]->split_count[band];
}
