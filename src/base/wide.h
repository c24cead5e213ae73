/* Counts past 64 bits: the empty 9x9 has about 2^72 solutions. */
#pragma once

#include <stdbool.h>

#include "gridmill/gridmill.h"

__extension__ typedef unsigned __int128 gm_wide;

/* Writes at most 39 digits, and returns their end. */
static inline char *gm_spell_wide(gm_wide number, char *to) {
    char *end = to + 1;
    for (gm_wide rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *at = end; at > to; number /= 10)
        *--at = (char)('0' + number % 10);
    return end;
}

/* Makes this the exact count of a result. */
static inline void gm_set_count(gm_result *result, gm_wide count) {
    result->complete = count <= UINT64_MAX;
    result->solutions = result->complete ? (uint64_t)count : UINT64_MAX;
    for (unsigned i = 0; i < 3 && !result->complete; i++)
        result->large_count[i] = (uint32_t)(count >> 32 * i);
}

static inline bool gm_has_large_count(const gm_result *result) {
    return result->large_count[2];
}

static inline gm_wide gm_count_in(const gm_result *result) {
    const uint32_t *word = result->large_count;
    return gm_has_large_count(result) ? (gm_wide)word[2] << 64 | (uint64_t)word[1] << 32 | word[0]
                                      : result->solutions;
}

/* Whether gm_count_in gives all the solutions. */
static inline bool gm_is_counted(const gm_result *result) {
    return result->complete || gm_has_large_count(result);
}
