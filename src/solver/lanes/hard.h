/* One hard 9x9, searched on all lanes with careful guesses.
 *
 * Any fixed rule of branching is slow on some sparse grid that learning refutes at once, and
 * learning is slow on hard pencilmarks. So the general engine gets a turn whenever the lanes'
 * guesses have grown fourfold, and starts afresh with a budget in proportion. */
#pragma once

#include "solver/general/general.h"
#include "solver/lanes/spread.h"

enum {
    HARD_AFTER = 512, /* guesses */
    TURN_GROWTH = 4,
    FIRST_TURN_GUESSES = 64,
    /* A guess of the general engine takes as long as about 50 of the lanes', so its turns come to a
       tenth of the time. */
    LANE_GUESSES_FOR_ONE = 1024
};

/* Stalled nodes wait until they fill the lanes, since a choice costs as much as two steps. */
typedef struct stalled_nodes {
    branch item[2 * SPREAD_WIDTH];
    size_t count;
} stalled_nodes;

INLINE bool is_hard(const gm_result *result) {
    return result->guesses >= HARD_AFTER && result->solutions < SPREAD_AFTER;
}

/* Splits the newest of them. Returns false if the guesses have run out. */
static bool split_stalled(const gm_batch *batch, gm_result *result, frontier *nodes,
                          stalled_nodes *stalled) {
    size_t count = stalled->count < SPREAD_WIDTH ? stalled->count : SPREAD_WIDTH;
    branch *taken = stalled->item + (stalled->count -= count);
    for (size_t first = 0; first < count; first += LANES) {
        uint16_t *lanes[LANES], choices[LANES];
        size_t used = count - first < LANES ? count - first : LANES;
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] = lane < used ? taken[first + lane].node : nodes->spare;
        choose(lanes, used, choices);
        for (size_t lane = 0; lane < used; lane++, nodes->open += 2) {
            if (!may_guess(batch, result))
                return false;
            branch **pair = nodes->order + nodes->open;
            *pair[0] = taken[first + lane];
            split_by(pair[0]->node, pair[1]->node, choices[lane]);
        }
    }
    return true;
}

/* Advances the newest nodes by a step. Returns whether the search should go on. */
static bool hard_round(const gm_batch *batch, size_t puzzle, frontier *nodes,
                       stalled_nodes *stalled) {
    gm_result *result = &batch->results[puzzle];
    /* As in spread_round, a full frontier narrows to one node a round. */
    size_t width =
        nodes->open + 2 * stalled->count + SPREAD_WIDTH <= SPREAD_NODES ? SPREAD_WIDTH : 1;
    if (stalled->count && (stalled->count >= width || nodes->open < width))
        return split_stalled(batch, result, nodes, stalled);
    size_t count = nodes->open < width ? nodes->open : width;
    branch **newest = nodes->order + nodes->open - count;
    outcome step = step_many(nodes, newest, count, true, NULL);
    result->propagations += count;
    result->backtracks += gm_count_bits(step.dead);
    FOR_EACH_BIT (i, step.solved)
        if (!record(batch, puzzle, newest[i]->node, CELLS))
            return false;
    FOR_EACH_BIT (i, step.stalled)
        stalled->item[stalled->count++] = *newest[i];
    nodes->open -= count - drop_closed(newest, count, step.dead | step.solved | step.stalled);
    return true;
}

/* Whether the general engine reaches a verdict within its budget. */
static __attribute__((noinline)) bool suits_general(const gm_batch *batch, size_t puzzle) {
    gm_result *result = &batch->results[puzzle], turn = {0};
    gm_options options = *batch->options;
    uint64_t budget = FIRST_TURN_GUESSES + result->guesses / LANE_GUESSES_FOR_ONE;
    uint64_t left = options.max_guesses - result->guesses;
    options.max_guesses = budget < left ? budget : left;
    options.limit = options.limit == 1 ? 1 : 2;
    options.progress = NULL;
    uint8_t solution[CELLS];
    uint32_t candidates[CELLS];
    gm_units units;
    gm_make_units(&units, gm_shape_in(&options));
    gm_candidates_in(batch, puzzle, candidates);
    gm_general_search(&(gm_batch){&options, 1, NULL, solution, .results = &turn}, 0, &units, NULL,
                      candidates);
    if (turn.status != GM_GAVE_UP)
        return left;
    result->guesses += turn.guesses;
    return false;
}

/* Searches the open nodes until none is left or the puzzle has shown many solutions. Returns false
 * if the search must stop: at a limit, or without solutions, for the general engine to take over.
 * That is no longer done once the caller has received a solution, or two are known. */
static __attribute__((noinline)) bool search_hard(const gm_batch *batch, size_t puzzle,
                                                  frontier *nodes) {
    gm_result *result = &batch->results[puzzle];
    stalled_nodes stalled;
    gm_told told = {0, 0};
    stalled.count = 0;
    for (uint64_t next_turn = HARD_AFTER; is_hard(result) && nodes->open + stalled.count;) {
        if (result->guesses >= next_turn && result->solutions < (batch->receive ? 1 : 2)) {
            next_turn *= TURN_GROWTH;
            if (suits_general(batch, puzzle)) {
                result->solutions = 0;
                return false;
            }
        }
        if (gm_is_cancelled(batch->options) || !hard_round(batch, puzzle, nodes, &stalled))
            return false;
        gm_tell_search(batch->options, result, &told);
    }
    while (stalled.count)
        *nodes->order[nodes->open++] = stalled.item[--stalled.count];
    return true;
}
