/* One 9x9 with many solutions, searched on all lanes from one shared stack. */
#pragma once

#include "solver/lanes/branch.h"
#include "solver/lanes/count.h"
#include "solver/lanes/propagate.h"

enum {
    /* Nodes a round. It is the same at every vector width, so the order of solutions is too. */
    SPREAD_WIDTH = 32,
    SPREAD_NODES = 1024,
    BARREN_ROUNDS = 4,
    POOL = SPREAD_NODES + CELLS + 1 /* every guess on a stack has fixed one more cell */
};

typedef struct branch {
    _Alignas(NODE_ALIGNMENT) uint16_t node[PADDED_CELLS];
} branch;

/* Nodes never move: `order` lists the open ones, oldest first, and then the free ones. */
typedef struct frontier {
    branch pool[POOL];
    uint64_t weight[POOL]; /* how many solutions each of a node's stands for */
    branch *order[POOL];
    size_t open;
    unsigned barren_rounds; /* since the last solution */
    uint16_t *spare;
} frontier;

INLINE void fill_lanes(const frontier *nodes, branch *const *from, size_t count,
                       uint16_t *lanes[LANES]) {
    for (size_t lane = 0; lane < LANES; lane++)
        lanes[lane] = lane < count ? from[lane]->node : nodes->spare;
}

/* Steps `count` nodes, at most SPREAD_WIDTH. If it is careful, the stalled ones get a choice. */
static outcome step_many(const frontier *nodes, branch *const *newest, size_t count,
                         bool is_careful, uint16_t choices[SPREAD_WIDTH]) {
    outcome all = {0, 0, 0};
    for (size_t first = 0; first < count; first += LANES) {
        uint16_t *lanes[LANES];
        fill_lanes(nodes, newest + first, count - first, lanes);
        outcome some = propagate(lanes, is_careful);
        if (is_careful && some.stalled)
            choose(lanes, choices + first);
        all.dead |= some.dead << first;
        all.solved |= some.solved << first;
        all.stalled |= some.stalled << first;
    }
    all.dead &= (uint32_t)(((uint64_t)1 << count) - 1); /* the spare node is dead too */
    return all;
}

/* Whether a cell has two candidates, and each unit has two cells with just those, or none. Swapping
 * the two digits in all those cells then turns every solution into another, so both guesses at the
 * cell lead to equally many. */
INLINE bool has_twin_guesses(const uint16_t *node, size_t cell) {
    uint16_t digits = node[cell];
    uint32_t odd_units = 0;
    uint64_t alike[2] = {0, 0};
    UNROLLED
    for (size_t i = 0; i < CELLS; i += LANES)
        alike[i / 64] |= (uint64_t)lane_bits(*(const vec *)(node + i) == (int16_t)digits) << i % 64;
    for (size_t half = 0; half < 2; half++)
        FOR_EACH_BIT (i, alike[half])
            odd_units ^= units_of_cell[64 * half + i];
    return !odd_units && gm_is_single(digits & (digits - 1U));
}

/* Advances the newest nodes by a step. Returns whether the search should go on. */
static bool spread_round(const gm_batch *batch, size_t puzzle, frontier *nodes) {
    gm_result *result = &batch->results[puzzle];
    /* A full frontier narrows to one node a round, which needs at most one more for each cell. */
    size_t width = nodes->open + SPREAD_WIDTH <= SPREAD_NODES ? SPREAD_WIDTH : 1;
    size_t count = nodes->open < width ? nodes->open : width, grown = count;
    branch **newest = nodes->order + nodes->open - count;
    /* While solutions flow, nearly every branch has some, and care is wasted. */
    bool is_careful = nodes->barren_rounds > BARREN_ROUNDS;
    uint16_t choices[SPREAD_WIDTH];
    outcome step = step_many(nodes, newest, count, is_careful, choices);
    result->propagations += count;
    result->backtracks += gm_count_bits(step.dead);
    nodes->barren_rounds = step.solved ? 0 : nodes->barren_rounds + !is_careful;

    FOR_EACH_BIT (i, step.solved) {
        if (!record(batch, puzzle, newest[i]->node, CELLS, nodes->weight[newest[i] - nodes->pool]))
            return false;
    }
    FOR_EACH_BIT (i, step.stalled) {
        uint16_t *node = newest[i]->node;
        uint64_t *weight = &nodes->weight[newest[i] - nodes->pool];
        size_t choice = is_careful ? choices[i] : tightest_cells(node, CELLS).cell;
        if (!may_guess(batch, result))
            return false;
        if (!is_careful && !batch->receive && has_twin_guesses(node, choice)) {
            place(node, node, choice, node[choice] & (uint16_t)-node[choice]);
            *weight *= 2;
        } else {
            nodes->weight[newest[grown] - nodes->pool] = *weight;
            split_by(node, newest[grown++]->node, (unsigned)choice);
        }
    }
    /* The highest first, so that what fills a gap is never closed itself. */
    for (uint32_t closed = step.dead | step.solved; closed;) {
        int last = 31 - __builtin_clz(closed);
        branch *freed = newest[last];
        newest[last] = newest[--grown];
        newest[grown] = freed;
        closed ^= 1U << last;
    }
    nodes->open += grown - count;
    return true;
}

/* Searches the `count` nodes of one puzzle's stack. Returns whether they were exhausted. */
static __attribute__((noinline)) bool spread(const gm_batch *batch, size_t puzzle,
                                             const uint16_t *stack, size_t count, uint16_t *spare) {
    frontier nodes;
    memcpy(nodes.pool, stack, count * sizeof(branch));
    for (size_t i = 0; i < POOL; i++) {
        nodes.order[i] = &nodes.pool[i];
        nodes.weight[i] = 1;
    }
    nodes.open = count;
    nodes.barren_rounds = 0;
    nodes.spare = spare;
    while (nodes.open)
        if (gm_is_cancelled(batch->options) || !spread_round(batch, puzzle, &nodes))
            return false;
    return true;
}
