/* One thread's share of a round: it gathers puzzles, makes them minimal, and scores the new ones.
 */
#pragma once

#include "base/buffer.h"
#include "base/random.h"
#include "generate/mining/state.h"

typedef enum gm_job_kind {
    GM_STARTS, /* some of the user's puzzles */
    GM_FRESH,  /* random ones */
    GM_NEAR,   /* all the nearest neighbours of a parent */
    GM_FAR     /* some that differ more */
} gm_job_kind;

typedef struct gm_mining_job {
    gm_job_kind kind;
    gm_random random;
    gm_pool_entry *parent;
    size_t first, count; /* the numbers of its starts, or of its random puzzles */

    /* What it has found, as arrays. The owner frees them. */
    gm_buffer entries;
    gm_buffer met; /* the keys of the classes that need no second look */
} gm_mining_job;

gm_error gm_run_mining_job(const gm_miner *miner, gm_mining_job *job);
