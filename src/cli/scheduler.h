/* --shard auto: which of a job's processes this one is, as Slurm or an MPI launcher tells it. */
#pragma once

#include <stdint.h>

#include "base/failure.h"

/* One of several, from 0. */
typedef struct gm_share {
    uint64_t index, count;
} gm_share;

/* Where an array's tasks each launch several processes, every process gets a share. Fails where
 * there is reason to doubt that the other shares have a process too. */
GM_MUST_CHECK bool gm_ask_scheduler(gm_share *shard, gm_failure *failure);
