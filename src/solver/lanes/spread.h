/* One 9x9 with many solutions, searched on all lanes from one shared stack. */
#pragma once

#include "solver/lanes/branch.h"
#include "solver/lanes/count.h"
#include "solver/lanes/memo.h"
#include "solver/lanes/propagate.h"
#include "solver/lanes/sizes.h"

enum {
    SPREAD_AFTER = 32, /* solutions */
    /* Nodes a round. It is the same at every vector width, so the order of solutions is too. */
    SPREAD_WIDTH = 32,
    SPREAD_NODES = 1024,
    MOST_ROUNDS_UNSOLVED = 4,
    POOL = SPREAD_NODES + CELLS + 1 /* every guess on a stack has fixed one more cell */
};

typedef struct branch {
    _Alignas(NODE_ALIGNMENT) uint16_t node[PADDED_CELLS];
} branch;

/* Nodes never move: `order` lists the open ones, oldest first, and then the free ones. */
typedef struct frontier {
    branch pool[POOL];
    uint16_t reports_to[POOL];
    memo *known; /* NULL where each solution is wanted, or only a few are */
    branch *order[POOL];
    size_t open;
    unsigned rounds_unsolved; /* since the last solution */
    uint16_t *spare;
} frontier;

_Static_assert(sizeof(frontier) <= GM_SPREAD_BYTES && sizeof(memo) <= GM_MEMO_BYTES,
               "kernel.h must tell callers how much stack to have");

INLINE void fill_lanes(const frontier *nodes, branch *const *from, size_t count,
                       uint16_t *lanes[LANES]) {
    for (size_t lane = 0; lane < LANES; lane++)
        lanes[lane] = lane < count ? from[lane]->node : nodes->spare;
}

/* Steps `count` nodes, at most SPREAD_WIDTH. A careful step is thorough, and gives the stalled ones
 * a choice if there is room for that. */
static outcome step_many(const frontier *nodes, branch *const *newest, size_t count,
                         bool is_careful, uint16_t choices[SPREAD_WIDTH]) {
    outcome all = {0, 0, 0};
    for (size_t first = 0; first < count; first += LANES) {
        uint16_t *lanes[LANES];
        size_t used = count - first < LANES ? count - first : LANES;
        fill_lanes(nodes, newest + first, used, lanes);
        outcome some = propagate(lanes, used, is_careful);
        if (choices && is_careful && some.stalled)
            choose(lanes, used, choices + first);
        all.dead |= some.dead << first;
        all.solved |= some.solved << first;
        all.stalled |= some.stalled << first;
    }
    all.dead &= (uint32_t)(((uint64_t)1 << count) - 1); /* the spare node is dead too */
    return all;
}

INLINE uint16_t *reports_to(frontier *nodes, const branch *one) {
    return &nodes->reports_to[one - nodes->pool];
}

/* Tells the memo of the nodes that have ended, and asks it about those that have stalled. Returns
 * the ones that it knew, and adds their counts to `*solutions`. */
INLINE uint32_t consult_memo(frontier *nodes, branch *const *newest, outcome step,
                             uint64_t *solutions) {
    key keys[SPREAD_WIDTH];
    uint16_t index[SPREAD_WIDTH];
    uint32_t small = 0, known = 0;
    FOR_EACH_BIT (i, step.stalled)
        small |= (uint32_t)(key_of(newest[i]->node, &keys[i]) <= MOST_OPEN_CELLS) << i;
    FOR_EACH_BIT (i, small)
        index[i] = entry_for(nodes->known, &keys[i]);
    FOR_EACH_BIT (i, step.dead | step.solved)
        report(nodes->known, *reports_to(nodes, newest[i]), step.solved >> i & 1);
    FOR_EACH_BIT (i, small)
        known |= (uint32_t)recall(nodes->known, &keys[i], index[i], reports_to(nodes, newest[i]),
                                  solutions)
                 << i;
    FOR_EACH_BIT (i, step.stalled & ~known)
        await_one_more(nodes->known, *reports_to(nodes, newest[i]));
    return known;
}

/* Moves the closed ones to the end of `count` nodes, and returns how many are left. The highest go
 * first, so that what fills a gap is never closed itself. */
INLINE size_t drop_closed(branch **nodes, size_t count, uint32_t closed) {
    while (closed) {
        int last = 31 - __builtin_clz(closed);
        branch *freed = nodes[last];
        nodes[last] = nodes[--count];
        nodes[count] = freed;
        closed ^= 1U << last;
    }
    return count;
}

/* Advances the newest nodes by a step. Returns whether the search should go on. */
static bool spread_round(const gm_batch *batch, size_t puzzle, frontier *nodes) {
    gm_result *result = &batch->results[puzzle];
    /* A full frontier narrows to one node a round, which needs at most one more for each cell. */
    size_t width = nodes->open + SPREAD_WIDTH <= SPREAD_NODES ? SPREAD_WIDTH : 1;
    size_t count = nodes->open < width ? nodes->open : width, grown = count;
    branch **newest = nodes->order + nodes->open - count;
    /* While solutions keep coming, nearly every branch has some, so a careful choice would save
     * nothing. */
    bool is_careful = nodes->rounds_unsolved > MOST_ROUNDS_UNSOLVED;
    uint16_t choices[SPREAD_WIDTH];
    outcome step = step_many(nodes, newest, count, is_careful, choices);
    result->propagations += count;
    result->backtracks += gm_count_bits(step.dead);

    FOR_EACH_BIT (i, step.solved)
        if (!record(batch, puzzle, newest[i]->node, CELLS))
            return false;
    uint64_t recalled = 0;
    uint32_t known = nodes->known ? consult_memo(nodes, newest, step, &recalled) : 0;
    if (!count_more(batch, result, recalled))
        return false;
    FOR_EACH_BIT (i, step.stalled & ~known) {
        uint16_t *node = newest[i]->node;
        if (!may_guess(batch, result))
            return false;
        *reports_to(nodes, newest[grown]) = *reports_to(nodes, newest[i]);
        split_by(node, newest[grown++]->node,
                 is_careful ? choices[i] : (unsigned)tightest_cells(node, CELLS).cell);
    }
    nodes->rounds_unsolved = step.solved || recalled ? 0 : nodes->rounds_unsolved + !is_careful;
    nodes->open += drop_closed(newest, grown, step.dead | step.solved | known) - count;
    return true;
}

INLINE void start_frontier(frontier *nodes, const uint16_t *stack, size_t count, uint16_t *spare) {
    memcpy(nodes->pool, stack, count * sizeof(branch));
    for (size_t i = 0; i < POOL; i++) {
        nodes->order[i] = &nodes->pool[i];
        nodes->reports_to[i] = NO_ENTRY;
    }
    nodes->open = count;
    nodes->rounds_unsolved = 0;
    nodes->spare = spare;
}

/* Searches the open nodes. Returns whether they were exhausted. */
static __attribute__((noinline)) bool spread(const gm_batch *batch, size_t puzzle,
                                             frontier *nodes) {
    nodes->known = nodes->open && gm_counts_many(batch)
                       ? __builtin_alloca_with_align(sizeof(memo), 8 * NODE_ALIGNMENT)
                       : NULL;
    if (nodes->known)
        memset(nodes->known->entry, 0, sizeof nodes->known->entry);
    bool goes_on = true;
    for (gm_told told = {0, 0}; goes_on && nodes->open;) {
        goes_on = !gm_is_cancelled(batch->options) && spread_round(batch, puzzle, nodes);
        gm_tell_search(batch->options, &batch->results[puzzle], &told);
    }
    nodes->known = NULL;
    return goes_on;
}
