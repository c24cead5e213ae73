/* A search for 9x9 puzzles that are hard, or have few clues.
 *
 * It goes in rounds. Each picks parents from the pool, runs a job on any thread to score the
 * neighbours of each, and sorts what was found into the pool. A job only reads the miner, so the
 * result depends on the seed and the number of rounds alone. Seeds name results, so nothing that
 * shapes them may ever change. */
#pragma once

#include "generate/mining/state.h"

/* Free the miner whether or not this succeeds. */
gm_error gm_start_miner(gm_miner *miner, const gm_options *options, gm_mining_task task);
void gm_free_miner(gm_miner *miner);

/* After an error the miner is as it was. GM_ERROR_OUT_OF_REACH: nothing fills the pattern. */
gm_error gm_mine_round(gm_miner *miner);

/* Lists the best, up to the count of the task, and even if the search was cancelled. */
gm_error gm_list_finds(const gm_miner *miner, gm_mined *finds, size_t *count);
