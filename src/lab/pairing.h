/* The ratio of two strategies' times on the same runs, with a bootstrap interval, in fixed memory.
 *
 * What is resampled is the block: runs that were timed together, and so share the machine's noise.
 * Blocks are pooled into at most GM_POOLS. */
#pragma once

#include <stdint.h>

enum { GM_POOLS = 512 };

/* All zeros is empty. */
typedef struct gm_pairing {
    uint64_t own[GM_POOLS], other[GM_POOLS];
} gm_pairing;

static inline void gm_pair(gm_pairing *pairing, uint64_t block, uint64_t own, uint64_t other) {
    pairing->own[block % GM_POOLS] += own;
    pairing->other[block % GM_POOLS] += other;
}

/* The ratio of the sums, and its 95% interval. Each is NaN where there is too little to tell. */
typedef struct gm_ratio {
    double value, low, high;
} gm_ratio;

gm_ratio gm_paired_ratio(const gm_pairing *pairing, uint64_t seed);
