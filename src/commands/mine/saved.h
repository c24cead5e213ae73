/* NAME.search: all that the search for NAME has learnt. docs/mining.md gives the format. */
#pragma once

#include "base/failure.h"
#include "generate/mining/miner.h"

#define GM_SEARCH_SUFFIX ".search"

typedef struct gm_search_file {
    const char *path;
    uint64_t identity;   /* a hash of all that shapes the search */
    uint64_t elapsed_ns; /* in all its runs together */
} gm_search_file;

/* Replaces the file in one step. */
GM_MUST_CHECK bool gm_save_search(const gm_search_file *file, const gm_miner *miner, bool syncs,
                                  gm_failure *failure);

/* Into a miner that has just started. Fails if the file is damaged, or of another search. */
GM_MUST_CHECK bool gm_load_search(gm_search_file *file, gm_miner *miner, gm_failure *failure);
