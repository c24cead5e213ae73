/* The counts of one puzzle, against its limits. */
#pragma once

#include "solver/lanes/node.h"
#include "solver/search.h"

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
    if (result->guesses == batch->options->max_guesses ||
        (result->guesses == GM_LANE_PATIENCE && !result->solutions))
        return false;
    result->guesses++;
    return true;
}
