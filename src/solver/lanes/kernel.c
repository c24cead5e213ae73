/* The search: each puzzle in hand has a depth-first stack, and each lane works on the top of one.
 *
 * A 9x9 that needs a careful guess leaves its lane and waits until a vector's worth of such puzzles
 * can choose together. So there are twice as many stacks as lanes, and neither kind of work has
 * idle lanes. A 9x9 that turns out to be hard, or to have many solutions, gets all the lanes for
 * itself. */
#include "solver/lanes/kernel.h"

#include "solver/lanes/any_shape.h"
#include "solver/lanes/hard.h"
#include "solver/lanes/lone.h"
#include "threads/stack.h"

#define NAME_FOR(isa) gm_kernel_##isa
#define KERNEL_FOR(isa) NAME_FOR(isa)

enum {

    MOST_STEPPED_SINGLY = 3,
    /* After so many guesses a puzzle that is no 9x9 goes to the general engine, which learns and is
       then likely to be quicker. */

    SMALLER_GUESS_LIMIT = 20,
    LARGER_GUESS_LIMIT = 4,
    /* A batch's time is divided among its puzzles in proportion to their work, which is counted in
       these units. */
    STEP_WORK = 1 << 12,
    LONE_STEP_WORK = STEP_WORK / 4,
    CHOICE_WORK = 2 * STEP_WORK
};

/* The kind of board. For 9x9 all of this is constant, and the compiler makes the most of that. */
typedef struct form {
    bool is_classic;
    gm_shape shape;
    size_t cells;
} form;

typedef struct search {
    uint16_t *bottom;
    size_t depth; /* how many nodes lie under the top one */
    size_t puzzle;
    gm_result *result;
    uint64_t work_before, steps_before; /* the engine's counts when it got its lane */
} search;

typedef struct search_list {
    size_t count;
    search item[2 * LANES];
} search_list;

typedef struct engine {
    const gm_batch *batch;
    size_t next_puzzle;
    search in_lane[LANES];
    uint16_t *top[LANES]; /* of that search's stack; for an idle lane, the spare node */
    uint16_t *spare;      /* empty, so always dead */
    uint32_t live;        /* the lanes that have a search */
    uint64_t steps, work; /* running totals; a search is charged their growth while it has a lane */
    search_list waiting, ready;
    uint16_t *unused[2 * LANES]; /* stacks */
    size_t unused_count;
} engine;

/* The lanes whose searches end after a step: with no branch left, and by a limit. */
typedef struct ending_lanes {
    uint32_t exhausted, stopped;
} ending_lanes;

INLINE uint16_t *top_of(const search *one, form kind) {
    return one->bottom + one->depth * PADDED(kind.cells);
}

INLINE void enter_lane(engine *lanes, form kind, size_t lane) {
    search *one = &lanes->in_lane[lane];
    one->work_before = lanes->work;
    one->steps_before = lanes->steps;
    lanes->top[lane] = top_of(one, kind);
    lanes->live |= 1U << lane;
}

INLINE void charge(const engine *lanes, const search *one) {
    one->result->time_ns += lanes->work - one->work_before;
    one->result->propagations += lanes->steps - one->steps_before;
}

INLINE void leave_lane(engine *lanes, size_t lane) {
    lanes->top[lane] = lanes->spare;
    lanes->live &= ~(1U << lane);
}

/* The lane's search must have a stack. */
INLINE void start_next_puzzle(engine *lanes, form kind, size_t lane) {
    const gm_batch *batch = lanes->batch;
    search *one = &lanes->in_lane[lane];
    size_t puzzle = lanes->next_puzzle++;
    if (batch->marks)
        node_from_marks(one->bottom, batch->marks + puzzle * kind.cells, kind.cells);
    else
        node_from_givens(one->bottom, batch->puzzles + puzzle * kind.cells, kind.cells,
                         (uint16_t)((1U << gm_side(kind.shape)) - 1));
    one->depth = 0;
    one->puzzle = puzzle;
    one->result = &batch->results[puzzle];
    *one->result = (gm_result){0};
    enter_lane(lanes, kind, lane);
}

INLINE void push(search *one) {
    one->result->depth += one->depth++ == one->result->depth;
}

static void guess_for_waiting(engine *lanes, form kind) {
    uint16_t *tops[LANES], choices[LANES];
    size_t count = lanes->waiting.count < LANES ? lanes->waiting.count : LANES;
    search *taken = lanes->waiting.item + (lanes->waiting.count -= count);
    for (size_t i = 0; i < LANES; i++)
        tops[i] = i < count ? top_of(&taken[i], kind) : lanes->spare;
    choose(tops, count, choices);
    uint64_t work = CHOICE_WORK / count;
    for (size_t i = 0; i < count; i++) {
        split_by(tops[i], tops[i] + PADDED_CELLS, choices[i]);
        push(&taken[i]);
        taken[i].result->time_ns += work;
        lanes->ready.item[lanes->ready.count++] = taken[i];
    }
}

/* Gives the idle lanes searches that are ready, or else new puzzles. At the batch's end, the
 * waiting ones choose as soon as they outnumber the others. */
INLINE void fill_idle_lanes(engine *lanes, form kind) {
    FOR_EACH_BIT (lane, ~lanes->live & (((uint64_t)1 << LANES) - 1)) {
        bool has_new = lanes->next_puzzle < lanes->batch->count;
        if (kind.is_classic && !lanes->ready.count &&
            lanes->waiting.count >= (has_new ? LANES : gm_count_bits(lanes->live) + 1))
            guess_for_waiting(lanes, kind);
        if (lanes->ready.count) {
            lanes->in_lane[lane] = lanes->ready.item[--lanes->ready.count];
            enter_lane(lanes, kind, lane);
        } else if (has_new) {
            lanes->in_lane[lane].bottom = lanes->unused[--lanes->unused_count];
            start_next_puzzle(lanes, kind, lane);
        } else {
            return;
        }
    }
}

INLINE void finish(engine *lanes, form kind, size_t lane, bool is_exhausted) {
    const gm_batch *batch = lanes->batch;
    const search *one = &lanes->in_lane[lane];
    charge(lanes, one);
    gm_conclude(one->result, batch->options, is_exhausted);
    if (!one->result->solutions)
        memset(batch->solutions + one->puzzle * kind.cells, 0, kind.cells);
    if (!lanes->ready.count && lanes->next_puzzle < batch->count) {
        start_next_puzzle(lanes, kind, lane);
        return;
    }
    lanes->unused[lanes->unused_count++] = one->bottom;
    leave_lane(lanes, lane);
}

/* Searches the `count` nodes of one puzzle's stack. Returns whether they were exhausted. */
static __attribute__((noinline)) bool search_on_all_lanes(const gm_batch *batch, size_t puzzle,
                                                          const uint16_t *stack, size_t count,
                                                          uint16_t *spare) {
    frontier nodes;
    start_frontier(&nodes, stack, count, spare);
    return (!is_hard(&batch->results[puzzle]) || search_hard(batch, puzzle, &nodes)) &&
           spread(batch, puzzle, &nodes);
}

/* Searches the lowest `count` nodes of a lane's stack on all lanes, which ends its search. */
static void spread_lane(engine *lanes, size_t lane, size_t count, ending_lanes *leaving) {
    const search *one = &lanes->in_lane[lane];
    uint64_t before = one->result->propagations;
    const gm_batch *batch = lanes->batch;
    if (batch->lacks_stack && gm_stack_left() < gm_spreading_stack_bytes(batch) +
                                                    (size_t)(LANES + 8) * GM_STEP_BYTES_A_LANE) {
        *batch->lacks_stack = true;
        leaving->stopped |= 1U << lane;
        return;
    }
    if (search_on_all_lanes(batch, one->puzzle, one->bottom, count, lanes->spare))

        leaving->exhausted |= 1U << lane;
    else
        leaving->stopped |= 1U << lane;
    one->result->time_ns += (one->result->propagations - before) * (STEP_WORK / LANES);
}

INLINE void take_solution(engine *lanes, form kind, size_t lane, ending_lanes *leaving) {
    const search *one = &lanes->in_lane[lane];
    if (!record(lanes->batch, one->puzzle, lanes->top[lane], kind.cells))
        leaving->stopped |= 1U << lane;
    else if (kind.is_classic && one->result->solutions == SPREAD_AFTER)
        spread_lane(lanes, lane, one->depth, leaving);
}

/* Whether a stack is at its bottom cannot be predicted, so this has no branch. */
INLINE void backtrack(engine *lanes, form kind, size_t lane, ending_lanes *leaving) {
    search *one = &lanes->in_lane[lane];
    uint32_t is_at_bottom = one->depth == 0;
    leaving->exhausted |= is_at_bottom << lane;
    one->depth -= 1 - is_at_bottom;
    lanes->top[lane] = top_of(one, kind);
}

/* Whether to hand a puzzle that is no 9x9 to the general engine, which starts afresh. */
INLINE bool is_too_hard(form kind, const search *one) {
    return one->result->guesses ==
               (kind.cells < CELLS ? SMALLER_GUESS_LIMIT : LARGER_GUESS_LIMIT) ||
           one->depth + 1 == gm_lane_depth(kind.cells);
}

/* Guesses at the first cell with the fewest candidates; or returns false if the puzzle should wait
 * for the careful choice of branch.h. That costs as much as two steps, and pays only in a large
 * tree. A small one is likely while the search has hardly backtracked, and the grid has many such
 * cells, or is some guesses deep already. */
INLINE bool guess_quickly(const search *one, form kind, uint16_t *top) {
    enum { MANY_CELLS = 10, CELLS_A_GUESS = 3, FEW_BACKTRACKS = 1 };
    if (!kind.is_classic) {
        split_cell(top, top + PADDED(kind.cells), kind.cells, tightest_cells(top, kind.cells).cell);
        return true;
    }
    if (one->result->backtracks > FEW_BACKTRACKS)
        return false;
    tightest tight = tightest_cells(top, CELLS);
    if (tight.count + CELLS_A_GUESS * one->depth < MANY_CELLS)
        return false;
    split_and_place(top, top + PADDED_CELLS, tight.cell);
    return true;
}

INLINE void guess(engine *lanes, form kind, size_t lane, ending_lanes *leaving) {
    const gm_batch *batch = lanes->batch;
    search *one = &lanes->in_lane[lane];
    if (!kind.is_classic && is_too_hard(kind, one) &&
        one->result->guesses < batch->options->max_guesses) {
        one->result->solutions = 0;
        leaving->stopped |= 1U << lane;
    } else if (kind.is_classic &&
               (one->depth + 1 == gm_lane_depth(CELLS) || one->result->guesses == HARD_AFTER)) {
        spread_lane(lanes, lane, one->depth + 1, leaving);
    } else if (!may_guess(batch, one->result)) {
        leaving->stopped |= 1U << lane;
    } else if (guess_quickly(one, kind, lanes->top[lane])) {
        push(one);
        lanes->top[lane] = top_of(one, kind);
    } else {
        charge(lanes, one);
        lanes->waiting.item[lanes->waiting.count++] = *one;
        leave_lane(lanes, lane);
    }
}

/* Steps the live lanes' nodes: all at once, or one after another where they are few. */
INLINE outcome propagate_live(engine *lanes, form kind) {
#ifdef HAS_LONE_STEP
    if (kind.is_classic && gm_count_bits(lanes->live) <= MOST_STEPPED_SINGLY) {
        outcome all = {0, 0, 0};
        FOR_EACH_BIT (lane, lanes->live) {
            uint64_t steps = 0;
            outcome one = settle_lone(lanes->top[lane], &steps);
            lanes->in_lane[lane].result->propagations += steps;
            lanes->in_lane[lane].result->time_ns += steps * LONE_STEP_WORK;
            all.dead |= one.dead << lane;
            all.solved |= one.solved << lane;
            all.stalled |= one.stalled << lane;
        }
        return all;
    }
#endif
    size_t used = 32 - (size_t)__builtin_clz(lanes->live);
    lanes->steps++;
    lanes->work += STEP_WORK / gm_count_bits(lanes->live);
    return kind.is_classic ? propagate(lanes->top, used, true)
                           : propagate_shape(lanes->top, used, kind.shape);
}

INLINE void step(engine *lanes, form kind) {
    outcome result = propagate_live(lanes, kind);
    uint32_t closed = (result.dead | result.solved) & lanes->live;
    ending_lanes leaving = {0, 0};

    FOR_EACH_BIT (lane, result.solved)
        take_solution(lanes, kind, lane, &leaving);
    FOR_EACH_BIT (lane, closed & ~(leaving.stopped | leaving.exhausted)) {
        lanes->in_lane[lane].result->backtracks += result.dead >> lane & 1;
        backtrack(lanes, kind, lane, &leaving);
    }
    FOR_EACH_BIT (lane, result.stalled)
        guess(lanes, kind, lane, &leaving);
    FOR_EACH_BIT (lane, leaving.stopped | leaving.exhausted)
        finish(lanes, kind, lane, leaving.exhausted >> lane & 1);
}

INLINE void search_all(const gm_batch *batch, form kind) {
    size_t stacks = gm_lane_stacks(batch, LANES);
    size_t stride = PADDED(kind.cells), stack = gm_lane_depth(kind.cells) * stride;
    _Alignas(NODE_ALIGNMENT) uint16_t nodes[stride + stacks * stack];
    engine lanes;
    lanes.batch = batch;
    lanes.spare = memset(nodes, 0, stride * sizeof *nodes);
    lanes.next_puzzle = lanes.waiting.count = lanes.ready.count = 0;
    lanes.steps = lanes.work = lanes.live = 0;
    for (lanes.unused_count = 0; lanes.unused_count < stacks; lanes.unused_count++)
        lanes.unused[lanes.unused_count] = nodes + stride + lanes.unused_count * stack;
    for (size_t lane = 0; lane < LANES; lane++)
        lanes.top[lane] = lanes.spare;
    while (!gm_is_cancelled(batch->options)) {
        fill_idle_lanes(&lanes, kind);
        if (!lanes.live)
            break;
        step(&lanes, kind);
    }
}

/* Until now, each time_ns has held the puzzle's work. */
static void share_out_time(const gm_batch *batch, uint64_t elapsed_ns) {
    uint64_t work = 0;
    for (size_t i = 0; i < batch->count; i++)
        work += batch->results[i].time_ns;
    double ns_a_unit = (double)elapsed_ns / (double)work;
    for (gm_result *result = batch->results; result < batch->results + batch->count; result++)
        result->time_ns = (uint64_t)(int64_t)((double)(int64_t)result->time_ns * ns_a_unit + 0.5);
}

bool KERNEL_FOR(ISA)(const gm_batch *batch) {
    gm_shape shape = gm_shape_in(batch->options);
    uint64_t start = gm_now_ns();
    if (gm_cells(shape) == CELLS)
        search_all(batch, (form){true, {3, 3}, CELLS});
    else
        search_all(batch, (form){false, shape, gm_cells(shape)});
    if (gm_is_cancelled(batch->options))
        return false;
    share_out_time(batch, gm_now_ns() - start);
    return true;
}
