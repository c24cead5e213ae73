/* A search for 9x9 puzzles that are hard, or have few clues.
 *
 * It goes in rounds. Each picks parents from the pool, digs around each of them on any thread, and
 * sorts what was found into the pool. A dig only reads the miner, so the result depends on the seed
 * and the number of rounds alone. Seeds name results, so nothing that shapes them may ever change.
 */
#pragma once

#include "canon/key_set.h"
#include "generate/mining/pool.h"

enum { GM_LEAST_POOL = 1 << 16, GM_MET_SLOTS = 1 << 22 };

/* What a search is to do. The miner keeps the pointers. */
typedef struct gm_brief {
    gm_goal goal;
    size_t count;           /* how many results are wanted */
    const uint8_t *pattern; /* optional: clues stand only where this is not 0 */
    const uint8_t *starts;  /* unique, and within the pattern */
    size_t start_count;
    const gm_key_set *known; /* the class keys of the puzzles that are no results */
} gm_brief;

typedef struct gm_miner {
    gm_options options;
    gm_brief brief;
    /* All that it has learnt. */
    uint64_t rounds;
    uint64_t scored; /* puzzles */
    gm_pool pool;
    /* A tag for the latest class that fell on each slot. What is forgotten is just scored again. */
    uint16_t *met;
} gm_miner;

/* Free the miner whether or not this succeeds. */
gm_error gm_start_miner(gm_miner *miner, const gm_options *options, gm_brief brief);
void gm_free_miner(gm_miner *miner);

/* After an error the miner is as it was. GM_ERROR_OUT_OF_REACH: nothing fills the pattern. */
gm_error gm_mine_round(gm_miner *miner);

/* Lists the best, up to the count of the brief, and even if the search was cancelled. */
gm_error gm_list_finds(const gm_miner *miner, gm_mined *finds, size_t *count);

static inline bool gm_has_met(const gm_miner *miner, uint64_t key) {
    return miner->met[(key >> 16) % GM_MET_SLOTS] == (uint16_t)key;
}

static inline void gm_note_met(gm_miner *miner, uint64_t key) {
    miner->met[(key >> 16) % GM_MET_SLOTS] = (uint16_t)key;
}
