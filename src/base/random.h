/* Seeded random numbers: Steele, Lea and Flood's SplitMix64. The same on every platform. */
#pragma once

#include <stdint.h>

typedef struct gm_random {
    uint64_t state;
} gm_random;

/* A bijection in which every input bit affects every output bit. */
static inline uint64_t gm_mix(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

static inline uint64_t gm_random_next(gm_random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    return gm_mix(random->state);
}

/* From 0 to bound - 1. The bias is below bound / 2^32. */
static inline uint32_t gm_random_below(gm_random *random, uint32_t bound) {
    return (uint32_t)((gm_random_next(random) >> 32) * bound >> 32);
}

/* The numbers below `count`, in a random order. Seeds depend on it, so it must never change. */
static inline void gm_shuffle(gm_random *random, uint16_t *order, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        order[i] = (uint16_t)i;
        unsigned other = gm_random_below(random, i + 1);
        order[i] = order[other];
        order[other] = (uint16_t)i;
    }
}

/* The stream for one item of a seeded run. Neighbouring seeds share nothing. */
static inline gm_random gm_stream_for(uint64_t seed, uint64_t index) {
    return (gm_random){gm_mix(gm_mix(seed + 0x9e3779b97f4a7c15U) ^ gm_mix(~index))};
}
