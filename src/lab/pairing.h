/* The ratio of two strategies' times on the same runs, with a bootstrap interval, in fixed memory.
 *
 * What is resampled is the group: runs that are not independent, such as the forms of one puzzle.
 * Beyond GM_POOLS groups, each joins a pool at random. The pools are then independent too, and the
 * sums vary over them as they would over the groups. */
#pragma once

#include <stdint.h>

#include "base/random.h"

enum { GM_POOLS = 512 };

/* One strategy's time, by pool. All zeros is empty. */
typedef struct gm_pools {
    uint64_t sum[GM_POOLS];
} gm_pools;

/* Groups count from 0. Taking the pools in turn would make them alike if the corpus is sorted, and
 * unlike if it has a period. */
static inline void gm_pool(gm_pools *pools, uint64_t group, uint64_t value) {
    pools->sum[group < GM_POOLS ? group : gm_mix(group) % GM_POOLS] += value;
}

/* `part` must hold some of the values that `pools` does. */
static inline void gm_subtract_pools(gm_pools *pools, const gm_pools *part) {
    for (uint32_t i = 0; i < GM_POOLS; i++)
        pools->sum[i] -= part->sum[i];
}

/* The ratio of the sums, and its 95% interval. Each is NaN where there is too little to tell. */
typedef struct gm_ratio {
    double value, low, high;
} gm_ratio;

gm_ratio gm_paired_ratio(const gm_pools *ours, const gm_pools *theirs, uint64_t seed);
