/* The search: a depth-first stack for each lane, and one shared stack for a puzzle that turns out
 * to have many solutions. */
#include "solver/lanes/kernel.h"

#include "solver/lanes/spread.h"

#define NAME_FOR(isa) gm_kernel_##isa
#define KERNEL_FOR(isa) NAME_FOR(isa)

/* A puzzle gets all the lanes once it has this many solutions. */
enum { SPREAD_AFTER = 32 };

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
    uint64_t steps, steps_at_start[LANES];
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
    if (batch->marks)
        node_from_marks(lanes->stack[lane], batch->marks + puzzle * CELLS);
    else
        node_from_givens(lanes->stack[lane], batch->puzzles + puzzle * CELLS);
    batch->results[puzzle] = (gm_result){0};
    lanes->top[lane] = lanes->stack[lane]->cell;
    lanes->puzzle[lane] = puzzle;
    lanes->share_at_start[lane] = lanes->share;
    lanes->steps_at_start[lane] = lanes->steps;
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
        result->propagations += lanes->steps - lanes->steps_at_start[lane];
        gm_conclude(result, batch->options, exhausted >> lane & 1);
        if (!result->solutions)
            memset(batch->solutions + puzzle * CELLS, 0, CELLS);
        take_next_puzzle(lanes, batch, lane);
    }
}

INLINE void advance(engine *lanes, const gm_batch *batch) {
    outcome step = propagate(lanes->top, true);
    uint32_t stopped = 0, exhausted = 0;
    lanes->steps++;
    FOR_EACH_BIT (lane, step.solved) {
        size_t puzzle = lanes->puzzle[lane];
        if (!record(batch, puzzle, top_of(lanes, lane))) {
            stopped |= 1U << lane;
        } else if (batch->results[puzzle].solutions == SPREAD_AFTER) {
            if (spread_lane(lanes, batch, lane))
                exhausted |= 1U << lane;
            else
                stopped |= 1U << lane;
        }
    }
    FOR_EACH_BIT (lane, (step.dead | step.solved) & lanes->live & ~stopped) {
        node *top = top_of(lanes, lane);
        bool at_root = top == lanes->stack[lane];
        batch->results[lanes->puzzle[lane]].backtracks += step.dead >> lane & 1;
        exhausted |= at_root ? 1U << lane : 0;
        lanes->top[lane] = (at_root ? top : top - 1)->cell;
    }
    FOR_EACH_BIT (lane, step.stalled) {
        node *top = top_of(lanes, lane);
        uint64_t depth = (uint64_t)(top - lanes->stack[lane]);
        gm_result *result = &batch->results[lanes->puzzle[lane]];
        uint64_t backtracks = result->guesses - depth;
        if (may_guess(batch, lanes->puzzle[lane])) {
            split(top, top + 1, enough_for_haste(depth, backtracks));
            lanes->top[lane] = top[1].cell;
            result->depth = depth == result->depth ? result->depth + 1 : result->depth;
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
    lanes.share = lanes.steps = 0;
    lanes.clock = gm_now_ns();
    for (size_t lane = 0; lane < LANES; lane++)
        take_next_puzzle(&lanes, batch, lane);
    while (lanes.live && !gm_is_cancelled(batch->options))
        advance(&lanes, batch);
    return !gm_is_cancelled(batch->options);
}
