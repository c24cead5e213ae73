/* A puzzle's conditions as the grader reads them. A `restriction` is one that demands more than
 * distinct digits, such as a cage or a dot. */
#pragma once

#include "lab/network.h"

/* Only boards up to 9x9 have restrictions. */
enum {
    GM_RESTRICTED_DIGITS = 9,
    GM_RESTRICTED_CELLS = GM_RESTRICTED_DIGITS * GM_RESTRICTED_DIGITS
};

/* Up to so many cells, every way to fill a sum is tried. */
enum { GM_SHORT_SUM = 5 };

typedef struct gm_restriction {
    gm_condition condition;
    gm_relation relation; /* the condition's, for a pair of peers: it has no equal digits */
    /* If its cells all differ, and any order of their digits will do: the sets that they may hold.
     * Of a sandwich, the sets between its ends. */
    bool has_combinations;
    uint8_t combination_count;
    uint16_t combinations[126]; /* nine choose four */
} gm_restriction;

typedef struct gm_restrictions {
    gm_restriction *item;
    /* The simple ones are those of the rules, and the sums that follow from those in one house.
     * The sums that take several houses come after them. */
    uint32_t simple, count;
    /* For each cell, `words` with a bit for each of its houses, and after those for each
     * restriction. */
    uint64_t *watchers;
    uint32_t words;
} gm_restrictions;

/* The most that `words` can be: room for GM_MOST_PAIRS, and nearly as many others. */
enum { GM_MOST_WATCH_WORDS = 256 };

/* They lie in the network's arena. Returns false if memory ran out. */
GM_MUST_CHECK bool gm_list_restrictions(gm_restrictions *restrictions, gm_lab_network *network);

static inline bool gm_are_peers(const gm_lab_network *network, unsigned a, unsigned b) {
    return network->peer_bits[a][b / 64] >> b % 64 & 1;
}
