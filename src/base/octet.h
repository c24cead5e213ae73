/* Eight sets of up to 16 members, such as digits, side by side in a vector. */
#pragma once

#include <stdint.h>

typedef int16_t octet __attribute__((vector_size(16), aligned(2), may_alias));

static inline __attribute__((always_inline)) unsigned union_of(octet sets) {
    typedef uint64_t halves __attribute__((vector_size(16)));
    uint64_t all = ((halves)sets)[0] | ((halves)sets)[1];
    all |= all >> 32;
    return (uint16_t)(all | all >> 16);
}
