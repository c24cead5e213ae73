/* For work that rests on many searches. Each has the whole of `max_guesses`, and if one runs out,
 * the work on that puzzle gives up: what such a search has found so far proves nothing. */
#pragma once

#include <stdbool.h>

#include "gridmill/gridmill.h"

/* Whether the search stopped short of both its limit and its last branch. */
static inline bool gm_ran_out(const gm_options *options, const gm_result *result) {
    return !result->complete && (!options->limit || result->solutions < options->limit);
}

/* GM_ERROR_GAVE_UP if any of the searches ran out. */
static inline gm_error gm_check_budget(const gm_options *options, const gm_result *results,
                                       size_t count) {
    for (size_t i = 0; i < count; i++)
        if (gm_ran_out(options, &results[i]))
            return GM_ERROR_GAVE_UP;
    return GM_SUCCESS;
}
