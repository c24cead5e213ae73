/* A puzzle's conditions as the grader reads them. A `clue` is one that demands more than distinct
 * digits, such as a cage or a dot. */
#pragma once

#include "lab/network.h"

/* A clue has this many different digits to choose from at most, since its board is at most 9x9. */
enum { GM_CLUE_DIGITS = 9, GM_CLUE_CELLS = GM_CLUE_DIGITS * GM_CLUE_DIGITS };

/* Up to so many cells, every way to fill a sum is tried. */
enum { GM_SHORT_SUM = 5 };

typedef struct gm_clue {
    gm_condition condition;
    gm_relation relation; /* the condition's, for a pair of peers: it has no equal digits */
    /* If its cells all differ, and any order of their digits will do: the sets that they may hold.
     * Of a sandwich, the sets between its ends. No sum of nine digits has more than twelve. */
    bool has_combinations;
    uint8_t combination_count;
    uint16_t combinations[12];
} gm_clue;

typedef struct gm_clues {
    gm_clue *item;
    /* The simple ones are those of the rules, and the sums that follow from those in one house.
     * The sums that take several houses come after them. */
    uint32_t simple, count;
    /* For each cell, `words` with a bit for each of its houses, and after those for each clue. */
    uint64_t *watchers;
    uint32_t words;
} gm_clues;

/* The most that `words` can be: for the houses, the pairs, other clues, and the sums that follow.
 */
enum { GM_MOST_WATCH_WORDS = 256 };

/* They lie in the network's arena. Returns false if memory ran out. */
GM_MUST_CHECK bool gm_list_clues(gm_clues *clues, gm_lab_network *network);

static inline bool gm_are_peers(const gm_lab_network *network, unsigned a, unsigned b) {
    return network->peer_bits[a][b / 64] >> b % 64 & 1;
}
