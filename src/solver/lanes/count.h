/* The counts of one puzzle, against its limits. */
#pragma once

#include "solver/lanes/node.h"
#include "solver/search.h"

/* Counts solutions up to the limit. Returns whether the search should go on. */
INLINE bool count_more(const gm_batch *batch, gm_result *result, uint64_t more) {
    uint64_t limit = batch->options->limit, room = limit - result->solutions;
    result->solutions += limit && more > room ? room : more;
    return !limit || result->solutions != limit;
}

/* Counts a solution, keeps the first, and hands each out. Returns whether to go on. */
INLINE bool record(const gm_batch *batch, size_t puzzle, const uint16_t *solved, size_t cells) {
    gm_result *result = &batch->results[puzzle];
    if (!result->solutions++)
        node_to_digits(solved, batch->solutions + puzzle * cells, cells);
    else if (batch->second_solutions)
        node_to_digits(solved, batch->second_solutions + puzzle * cells, cells);
    if (batch->receive) {
        uint8_t digits[GM_MAX_CELLS];
        node_to_digits(solved, digits, cells);
        if (batch->receive(batch->context, digits))
            return false;
    }
    return result->solutions != batch->options->limit;
}

/* Counts a guess, unless none is left. */
INLINE bool may_guess(const gm_batch *batch, gm_result *result) {
    if (result->guesses == batch->options->max_guesses)
        return false;
    result->guesses++;
    return true;
}
