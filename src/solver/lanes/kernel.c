/* The search: a depth-first stack for each lane, and one shared stack for a puzzle that turns out
 * to have many solutions. */
#include "solver/lanes/kernel.h"

#include "solver/lanes/branch.h"
#include "solver/lanes/propagate.h"

#define NAME_FOR(isa) gm_kernel_##isa
#define KERNEL_FOR(isa) NAME_FOR(isa)

enum {
    /* Every guess on a stack has fixed one more cell. */
    MAX_DEPTH = CELLS + 1,
    /* A puzzle gets all the lanes once it has this many solutions. */
    SPREAD_AFTER = 32,
    /* It then advances this many nodes a round at every vector width, so the order of its
     * solutions is the same at all of them. */
    SPREAD_WIDTH = 32,
    SPREAD_NODES = 1024,
    SPREAD_HASTE = 6
};

/* Counts a solution. Returns whether the search should go on. */
INLINE bool record(const gm_batch *batch, size_t puzzle, const node *solved) {
    gm_result *result = &batch->results[puzzle];
    if (result->solutions++ == 0)
        node_to_digits(solved, batch->solutions + puzzle * CELLS);
    if (batch->receive) {
        uint8_t digits[CELLS];
        node_to_digits(solved, digits);
        if (batch->receive(batch->context, digits))
            return false;
    }
    return result->solutions != batch->options->limit;
}

/* Counts a guess, unless none is left. */
INLINE bool may_guess(const gm_batch *batch, size_t puzzle) {
    gm_result *result = &batch->results[puzzle];
    if (result->guesses == batch->options->max_guesses)
        return false;
    result->guesses++;
    return true;
}

/* Nodes never move: `order` lists the open ones, oldest first, and then the free ones. */
typedef struct frontier {
    node pool[SPREAD_NODES + MAX_DEPTH];
    node *order[SPREAD_NODES + MAX_DEPTH];
    size_t open;
} frontier;

/* Steps `count` nodes, at most SPREAD_WIDTH. */
static outcome propagate_many(node *const *nodes, size_t count, node *spare) {
    outcome all = {0, 0, 0};
    for (size_t first = 0; first < count; first += LANES) {
        uint16_t *lanes[LANES];
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] = (first + lane < count ? nodes[first + lane] : spare)->cell;
        outcome some = propagate(lanes);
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
    outcome step = propagate_many(newest, count, spare);

    FOR_EACH_BIT (i, step.solved) {
        if (!record(batch, puzzle, newest[i]))
            return false;
    }
    size_t grown = count;
    FOR_EACH_BIT (i, step.stalled) {
        if (!may_guess(batch, puzzle))
            return false;
        split(newest[i], newest[grown++], SPREAD_HASTE);
    }
    uint64_t closed = (step.dead | step.solved) & (((uint64_t)1 << count) - 1);
    size_t kept = 0;
    for (size_t i = 0; i < grown; i++) {
        node *moved = newest[i];
        newest[i] = newest[kept];
        newest[kept] = moved;
        kept += !(closed >> i & 1);
    }
    nodes->open += kept - count;
    return true;
}

/* Searches the rest of one puzzle's stack on all lanes. Returns whether it was exhausted. */
static __attribute__((noinline)) bool spread(const gm_batch *batch, size_t puzzle,
                                             const node *stack, size_t depth, node *spare) {
    frontier nodes;
    memcpy(nodes.pool, stack, depth * sizeof(node));
    for (size_t i = 0; i < SPREAD_NODES + MAX_DEPTH; i++)
        nodes.order[i] = &nodes.pool[i];
    nodes.open = depth;
    while (nodes.open)
        if (gm_is_cancelled(batch->options) || !spread_round(batch, puzzle, &nodes, spare))
            return false;
    return true;
}

typedef struct engine {
    node stack[LANES][MAX_DEPTH];
    node spare;           /* empty, so always dead */
    uint16_t *top[LANES]; /* the cells of each stack's newest node, or of the spare */
    size_t puzzle[LANES];
    uint32_t live; /* the lanes that have a puzzle */
    size_t next_puzzle;
    /* `share` is what a puzzle alive from the start would have been charged. It need only be
     * brought up to date when the set of live puzzles changes. */
    uint64_t clock, share, share_at_start[LANES];
} engine;

INLINE node *top_of(const engine *lanes, size_t lane) {
    return (node *)lanes->top[lane];
}

INLINE uint64_t lap(engine *lanes) {
    uint64_t before = lanes->clock;
    lanes->clock = gm_now_ns();
    return lanes->clock - before;
}

INLINE void share_out_time(engine *lanes) {
    uint64_t alive = (uint64_t)__builtin_popcount(lanes->live);
    lanes->share += (lap(lanes) + alive / 2) / alive;
}

INLINE void take_next_puzzle(engine *lanes, const gm_batch *batch, size_t lane) {
    if (lanes->next_puzzle == batch->count) {
        lanes->top[lane] = lanes->spare.cell;
        lanes->live &= ~(1U << lane);
        return;
    }
    size_t puzzle = lanes->next_puzzle++;
    node_from_givens(lanes->stack[lane], batch->puzzles + puzzle * CELLS);
    batch->results[puzzle] = (gm_result){0};
    lanes->top[lane] = lanes->stack[lane]->cell;
    lanes->puzzle[lane] = puzzle;
    lanes->share_at_start[lane] = lanes->share;
    lanes->live |= 1U << lane;
}

/* Gives a lane's puzzle the whole vector, and charges it the whole time. */
static bool spread_lane(engine *lanes, const gm_batch *batch, size_t lane) {
    size_t puzzle = lanes->puzzle[lane];
    size_t depth = (size_t)(top_of(lanes, lane) - lanes->stack[lane]);
    share_out_time(lanes);
    bool exhausted = spread(batch, puzzle, lanes->stack[lane], depth, &lanes->spare);
    batch->results[puzzle].time_ns = lap(lanes);
    return exhausted;
}

INLINE void finish(engine *lanes, const gm_batch *batch, uint32_t finished, uint32_t exhausted) {
    share_out_time(lanes);
    FOR_EACH_BIT (lane, finished) {
        size_t puzzle = lanes->puzzle[lane];
        gm_result *result = &batch->results[puzzle];
        result->time_ns += lanes->share - lanes->share_at_start[lane];
        gm_conclude(result, batch->options, exhausted >> lane & 1);
        if (!result->solutions)
            memset(batch->solutions + puzzle * CELLS, 0, CELLS);
        take_next_puzzle(lanes, batch, lane);
    }
}

INLINE void advance(engine *lanes, const gm_batch *batch) {
    outcome step = propagate(lanes->top);
    uint32_t stopped = 0, exhausted = 0;
    FOR_EACH_BIT (lane, step.solved) {
        size_t puzzle = lanes->puzzle[lane];
        if (!record(batch, puzzle, top_of(lanes, lane)))
            stopped |= 1U << lane;
        else if (batch->results[puzzle].solutions == SPREAD_AFTER)
            *(spread_lane(lanes, batch, lane) ? &exhausted : &stopped) |= 1U << lane;
    }
    FOR_EACH_BIT (lane, (step.dead | step.solved) & lanes->live & ~stopped) {
        bool at_root = top_of(lanes, lane) == lanes->stack[lane];
        exhausted |= (uint32_t)at_root << lane;
        lanes->top[lane] = (top_of(lanes, lane) - !at_root)->cell;
    }
    FOR_EACH_BIT (lane, step.stalled) {
        node *top = top_of(lanes, lane);
        uint64_t depth = (uint64_t)(top - lanes->stack[lane]);
        uint64_t backtracks = batch->results[lanes->puzzle[lane]].guesses - depth;
        if (may_guess(batch, lanes->puzzle[lane])) {
            split(top, top + 1, enough_for_haste(depth, backtracks));
            lanes->top[lane] = top[1].cell;
        } else {
            stopped |= 1U << lane;
        }
    }
    if (stopped | exhausted)
        finish(lanes, batch, stopped | exhausted, exhausted);
}

bool KERNEL_FOR(ISA)(const gm_batch *batch) {
    engine lanes;
    lanes.spare = (node){{0}};
    lanes.live = 0;
    lanes.next_puzzle = 0;
    lanes.share = 0;
    lanes.clock = gm_now_ns();
    for (size_t lane = 0; lane < LANES; lane++)
        take_next_puzzle(&lanes, batch, lane);
    while (lanes.live && !gm_is_cancelled(batch->options))
        advance(&lanes, batch);
    return !gm_is_cancelled(batch->options);
}
