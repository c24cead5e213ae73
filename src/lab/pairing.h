/* The ratio of two strategies' times on the same runs, with a bootstrap interval, in fixed memory.
 *
 * What is resampled is the block: runs that were timed together, and so share the machine's noise.
 * Blocks are pooled into at most GM_POOLS. */
#pragma once

#include <stdint.h>

enum { GM_POOLS = 512 };

/* One strategy's time, by pool. All zeros is empty. */
typedef struct gm_pools {
    uint64_t sum[GM_POOLS];
} gm_pools;

static inline void gm_pool(gm_pools *pools, uint64_t block, uint64_t value) {
    pools->sum[block % GM_POOLS] += value;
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
