/* A quick 64-bit hash, for noticing changes. It is stored in state files, so it must never change;
 * it is no defence against an adversary. */
#pragma once

#include "base/random.h"
#include "base/span.h"

static inline uint64_t gm_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

static inline uint64_t gm_hash(uint64_t seed, const void *bytes, size_t length) {
    const char *at = bytes;
    uint64_t hash = gm_hash_word(gm_mix(seed), length), word;
    for (; length >= sizeof word; length -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = gm_hash_word(hash, word);
    }
    for (word = 0; length--;)
        word = word << 8 | (uint8_t)*at++;
    return gm_mix(hash ^ word);
}
