/* One thread's share of a round: it gathers puzzles, makes them minimal, and scores the new ones.
 */
#pragma once

#include "base/buffer.h"
#include "base/random.h"
#include "generate/mining/state.h"

typedef enum gm_dig_kind {
    GM_STARTS, /* some of the user's puzzles */
    GM_FRESH,  /* random ones */
    GM_NEAR,   /* all the nearest neighbours of a parent */
    GM_FAR     /* some that differ more */
} gm_dig_kind;

typedef struct gm_dig {
    gm_dig_kind kind;
    gm_random random;
    gm_nugget *parent;
    size_t first, count; /* the numbers of its starts, or of its random puzzles */

    /* What it has found, as arrays. The owner frees them. */
    gm_buffer nuggets;
    gm_buffer met; /* the keys of the classes that need no second look */
} gm_dig;

gm_error gm_do_dig(const gm_miner *miner, gm_dig *dig);
