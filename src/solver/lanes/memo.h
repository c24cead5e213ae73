/* The counts of small 9x9 nodes that have been searched before.
 *
 * How many solutions a stalled node has depends only on the candidates of its open cells. In a grid
 * with many solutions the same open cells come up again and again, under different digits
 * elsewhere, so a table of recent nodes saves about half of the search.
 *
 * Nodes are searched side by side, so an entry is filled in over time. Each node reports its count
 * to the entry of its nearest ancestor that has one, and an entry that has had its last report
 * reports in its turn. */
#pragma once

#include "solver/lanes/boxes.h"

enum {
    ENTRY_BITS = 11,
    ENTRIES = 1 << ENTRY_BITS,
    NO_ENTRY = ENTRIES,
    MOST_OPEN_CELLS = 24, /* larger nodes seldom come up again, and hold their entries for long */
    THIRD = PADDED_CELLS / 3
};

/* The open cells' candidates, three cells to two words. */
typedef struct key {
    _Alignas(NODE_ALIGNMENT) uint16_t word[2 * THIRD];
} key;

typedef struct entry {
    uint64_t solutions;
    uint16_t awaited;    /* reports; until the last has come, the entry is not replaced */
    uint16_t reports_to; /* an entry, or NO_ENTRY */
    bool is_used;
} entry;

typedef struct memo {
    key key[ENTRIES];
    entry entry[ENTRIES + 1]; /* that of NO_ENTRY is written and never read */
} memo;

/* Returns how many cells are open. */
INLINE unsigned key_of(const uint16_t *node, key *to) {
    vec is_placed[3][THIRD / LANES];
    unsigned open_cells = PADDED_CELLS;
    UNROLLED
    for (size_t i = 0; i < THIRD; i += LANES) {
        uvec open[3];
        UNROLLED
        for (size_t k = 0; k < 3; k++) {
            vec digits = *(const vec *)(node + k * THIRD + i);
            is_placed[k][i / LANES] = without_lowest(digits) == 0;
            open[k] = (uvec)(digits & ~is_placed[k][i / LANES]);
        }
        *(uvec *)(to->word + i) = open[0] | open[2] << 9;
        *(uvec *)(to->word + THIRD + i) = open[1] | open[2] >> 7 << 9;
    }
    UNROLLED
    for (size_t k = 0; k < 3; k++)
        open_cells -= gm_count_bits(cell_bits(is_placed[k]));
    return open_cells;
}

/* Odd numbers with no pattern, for a multiplicative hash. */
#define FOLDED(x) ((x) ^ (x) >> 15)
#define ODD_FACTOR(i) (uint16_t)(FOLDED(((i) + 1U) * 0x9e3779b9U) * 0x85ebca6bU >> 16 | 1)
static const _Alignas(NODE_ALIGNMENT) uint16_t odd_factors[CELLS] = {FOR_81(ODD_FACTOR)};

/* The one entry that a key may have, which starts on its way to the processor's cache. */
INLINE uint16_t entry_for(const memo *known, const key *of) {
    uint16_t hash = 0;
    for (size_t i = 0; i < (size_t)2 * THIRD; i++)
        hash += (uint16_t)((unsigned)of->word[i] * odd_factors[i]);
    uint16_t index = hash >> (16 - ENTRY_BITS);
    __builtin_prefetch(known->key[index].word);
    __builtin_prefetch(known->key[index].word + THIRD);
    __builtin_prefetch(&known->entry[index]);
    return index;
}

INLINE bool are_equal(const key *a, const key *b) {
    vec differ = {0};
    UNROLLED
    for (size_t i = 0; i < (size_t)2 * THIRD; i += LANES)
        differ |= *(const vec *)(a->word + i) ^ *(const vec *)(b->word + i);
    return !lane_bits(differ != 0);
}

/* A node has ended with so many solutions. */
INLINE void report(memo *known, uint16_t to, uint64_t solutions) {
    for (; to != NO_ENTRY; to = known->entry[to].reports_to) {
        solutions = known->entry[to].solutions += solutions;
        if (--known->entry[to].awaited)
            break;
    }
}

/* A node is about to be split in two, both of which report where it would have. */
INLINE void await_one_more(memo *known, uint16_t at) {
    known->entry[at].awaited++;
}

/* If the node's count is known, reports it, adds it to `*solutions`, and returns true. Otherwise
 * the node takes the entry, unless that is still being filled in. */
INLINE bool recall(memo *known, const key *wanted, uint16_t index, uint16_t *reports_to,
                   uint64_t *solutions) {
    entry *it = &known->entry[index];
    if (it->awaited)
        return false;
    if (it->is_used && are_equal(wanted, &known->key[index])) {
        *solutions += it->solutions;
        report(known, *reports_to, it->solutions);
        return true;
    }
    known->key[index] = *wanted;
    *it = (entry){.awaited = 1, .reports_to = *reports_to, .is_used = true};
    *reports_to = index;
    return false;
}
