/* The counts of one puzzle, against its limits. */
#pragma once

#include "solver/lanes/node.h"
#include "solver/search.h"

/* Counts a solution that stands for `weight` of them, which must be 1 if they are to be received.
 * Returns whether the search should go on. */
INLINE bool record(const gm_batch *batch, size_t puzzle, const uint16_t *solved, size_t cells,
                   uint64_t weight) {
    gm_result *result = &batch->results[puzzle];
    uint64_t limit = batch->options->limit, room = limit - result->solutions;
    if (!result->solutions)
        node_to_digits(solved, batch->solutions + puzzle * cells, cells);
    result->solutions += limit && weight > room ? room : weight;
    if (batch->receive) {
        uint8_t digits[GM_MAX_CELLS];
        node_to_digits(solved, digits, cells);
        if (batch->receive(batch->context, digits))
            return false;
    }
    return result->solutions != limit;
}

/* Counts a guess, unless none is left. */
INLINE bool may_guess(const gm_batch *batch, gm_result *result) {
    if (result->guesses == batch->options->max_guesses)
        return false;
    result->guesses++;
    return true;
}
