/* What a search is to do, and what it knows so far. */
#pragma once

#include "canon/key_set.h"
#include "generate/mining/pool.h"

enum { GM_LEAST_POOL = 1 << 16, GM_MET_SLOTS = 1 << 22 };

/* The miner keeps the pointers. */
typedef struct gm_mining_task {
    gm_goal goal;
    size_t count;           /* how many results are wanted */
    const uint8_t *pattern; /* optional: clues stand only where this is not 0 */
    const uint8_t *starts;  /* unique, and within the pattern */
    size_t start_count;
    const gm_key_set *known; /* the class keys of the puzzles that are no results */
} gm_mining_task;

typedef struct gm_miner {
    gm_options options;
    gm_mining_task task;
    /* All that it has learnt. */
    uint64_t rounds;
    uint64_t scored; /* puzzles */
    gm_pool pool;
    /* A lossy hash table of the classes that have been scored: 16 bits of the latest key in each
     * slot. What it forgets is just scored again. */
    uint16_t *met;
} gm_miner;

static inline bool gm_has_met(const gm_miner *miner, uint64_t key) {
    return miner->met[(key >> 16) % GM_MET_SLOTS] == (uint16_t)key;
}

static inline void gm_note_met(gm_miner *miner, uint64_t key) {
    miner->met[(key >> 16) % GM_MET_SLOTS] = (uint16_t)key;
}
