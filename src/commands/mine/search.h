/* A run of `mine`: its settings, what it has read, and its search. */
#pragma once

#include "commands/mine/saved.h"
#include "commands/options/mask.h"
#include "commands/rows/rows.h"

typedef struct gm_mine_run {
    uint64_t goal, count, rounds, seconds;
    gm_texts against;
    gm_mask mask;

    gm_buffer starts;    /* grids; the classes of --against are in the run's set */
    uint64_t input_hash; /* of both */
    uint64_t records;

    gm_search_file file; /* without a path unless the results go to a regular file */
    gm_miner miner;
    uint64_t resumed_rounds, listed;
    /* For the progress line. */
    _Atomic uint32_t best_score, best_clues;
} gm_mine_run;

/* Searches until a limit is reached or the run is cancelled, from where an earlier run stopped. */
void gm_run_search(gm_worker *worker);
