/* One puzzle with many solutions, searched on all lanes from one shared stack. */
#pragma once

#include "solver/lanes/branch.h"
#include "solver/lanes/count.h"
#include "solver/lanes/propagate.h"

enum {
    /* Nodes a round. It is the same at every vector width, so the order of solutions is too. */
    SPREAD_WIDTH = 32,
    SPREAD_NODES = 1024,
    BARREN_ROUNDS = 4,
    POOL = SPREAD_NODES + MAX_DEPTH
};

/* Nodes never move: `order` lists the open ones, oldest first, and then the free ones. */
typedef struct frontier {
    node pool[POOL];
    node *order[POOL];
    size_t open;
    unsigned barren_rounds; /* since the last solution */
} frontier;

/* Steps `count` nodes, at most SPREAD_WIDTH. */
static outcome propagate_many(node *const *nodes, size_t count, node *spare, bool is_thorough) {
    outcome all = {0, 0, 0};
    for (size_t first = 0; first < count; first += LANES) {
        uint16_t *lanes[LANES];
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] = (first + lane < count ? nodes[first + lane] : spare)->cell;
        outcome some = propagate(lanes, is_thorough);
        all.dead |= some.dead << first;
        all.solved |= some.solved << first;
        all.stalled |= some.stalled << first;
    }
    return all;
}

/* Advances the newest nodes by a step. Returns whether the search should go on. */
static bool spread_round(const gm_batch *batch, size_t puzzle, frontier *nodes, node *spare) {
    /* A full frontier narrows to one node a round, which needs at most MAX_DEPTH more. */
    size_t width = nodes->open + SPREAD_WIDTH <= SPREAD_NODES ? SPREAD_WIDTH : 1;
    size_t count = nodes->open < width ? nodes->open : width;
    node **newest = nodes->order + nodes->open - count;
    /* While solutions flow, nearly every branch has some, and care is wasted. */
    bool is_careful = nodes->barren_rounds > BARREN_ROUNDS;
    outcome step = propagate_many(newest, count, spare, is_careful);
    batch->results[puzzle].propagations += count;
    batch->results[puzzle].backtracks +=
        gm_count_bits(step.dead & (uint32_t)(((uint64_t)1 << count) - 1));
    nodes->barren_rounds = step.solved ? 0 : nodes->barren_rounds + !is_careful;

    FOR_EACH_BIT (i, step.solved) {
        if (!record(batch, puzzle, newest[i]))
            return false;
    }
    size_t grown = count;
    FOR_EACH_BIT (i, step.stalled) {
        if (!may_guess(batch, puzzle))
            return false;
        split(newest[i], newest[grown++], is_careful ? CELLS + 1 : 0);
    }
    /* The highest first, so that what fills a gap is never closed itself. */
    for (uint64_t closed = (step.dead | step.solved) & (((uint64_t)1 << count) - 1); closed;) {
        int last = 63 - __builtin_clzll(closed);
        node *freed = newest[last];
        newest[last] = newest[--grown];
        newest[grown] = freed;
        closed ^= (uint64_t)1 << last;
    }
    nodes->open += grown - count;
    return true;
}

/* Searches the rest of one puzzle's stack. Returns whether it was exhausted. */
static __attribute__((noinline)) bool spread(const gm_batch *batch, size_t puzzle,
                                             const node *stack, size_t depth, node *spare) {
    frontier nodes;
    memcpy(nodes.pool, stack, depth * sizeof(node));
    for (size_t i = 0; i < POOL; i++)
        nodes.order[i] = &nodes.pool[i];
    nodes.open = depth;
    nodes.barren_rounds = 0;
    while (nodes.open)
        if (gm_is_cancelled(batch->options) || !spread_round(batch, puzzle, &nodes, spare))
            return false;
    return true;
}
