/* The distribution of any number of values in fixed memory. All zeros is an empty histogram.
 *
 * Values below 128 are kept exactly. Above, each power of two has 64 buckets, so a quantile is
 * within 0.8%. State files store bucket numbers, so the bucketing must never change. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { GM_BUCKET_BITS = 6, GM_BUCKETS = (64 - GM_BUCKET_BITS + 1) << GM_BUCKET_BITS };

typedef struct gm_histogram {
    uint64_t count, sum, max;
    uint64_t bucket[GM_BUCKETS];
} gm_histogram;

static inline size_t gm_bucket_of(uint64_t value) {
    int shift = 63 - GM_BUCKET_BITS - __builtin_clzll(value | 1U << GM_BUCKET_BITS);
    return ((size_t)shift << GM_BUCKET_BITS) + (size_t)(value >> shift);
}

static inline void gm_histogram_add(gm_histogram *histogram, uint64_t value) {
    histogram->bucket[gm_bucket_of(value)]++;
    histogram->count++;
    histogram->sum += value;
    histogram->max = value > histogram->max ? value : histogram->max;
}

/* Adds all of `from` to `to`, and leaves `from` empty. */
void gm_histogram_move(gm_histogram *to, gm_histogram *from);

/* The middle of a bucket. */
uint64_t gm_bucket_value(size_t bucket);

/* The smallest value with at least this share of all values at or below it; 0 if there is none. */
uint64_t gm_quantile(const gm_histogram *histogram, double share);
