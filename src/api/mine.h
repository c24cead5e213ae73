/* What the commands need beyond the public functions. */
#pragma once

#include "generate/mining/miner.h"

#define GM_SIZES_WITH_NEIGHBOURS "only 4x4, 6x6 and 9x9 have classes, and neighbours"
#define GM_SIZES_MINED "only 9x9 puzzles can be mined"

/* gm_neighbours, with the key of each one's class. */
typedef int gm_neighbour_fn(void *context, const uint8_t *puzzle, gm_key key);
gm_error gm_keyed_neighbours(const gm_options *options, const uint8_t *puzzle, unsigned minus,
                             unsigned plus, gm_neighbour_fn *receive, void *context);

/* gm_start_miner, which also checks the stack. */
gm_error gm_open_miner(gm_miner *miner, const gm_options *options, gm_mining_task task);

/* A NULL pattern allows any puzzle. */
bool gm_is_within_pattern(const uint8_t *pattern, const uint8_t *puzzle);

/* Whether a search has reached either limit, where 0 is none. It has at least one round. */
static inline bool gm_has_reached_limit(const gm_miner *miner, uint64_t rounds, double seconds,
                                        uint64_t elapsed_ns) {
    return (rounds && miner->rounds >= rounds) ||
           (seconds > 0 && miner->rounds && (double)elapsed_ns >= 1e9 * seconds);
}
