/* What can be learnt of a puzzle without rating it. */
#pragma once

#include "grid/puzzle.h"
#include "gridmill/gridmill.h"

enum {
    GM_ALL_TOPICS = 2 * GM_MINIMAL - 1,
    GM_BROKEN_TOPICS = GM_CONFLICT | GM_SUSPECTS, /* for a puzzle without a solution */
    GM_PLAIN_TOPICS = GM_AUTOMORPHISMS | GM_TRIAL_DEPTH | GM_BACKDOORS | GM_EXPANDED
};

/* The stack that analyses on the options' board need, with the solver's. */
size_t gm_analysis_stack_bytes(const gm_options *options, bool has_rules);

/* The topics that a puzzle with this status can have, whatever its board and rules. */
uint32_t gm_topics_for_status(gm_status status);

/* Works out what is `wanted` and applies, as gm_analyze_into does, for a puzzle whose status is in
 * `found` already. That becomes GM_GAVE_UP if a search does. `solution` is any that it has. */
gm_error gm_analyze_solved(const gm_options *options, uint32_t wanted, const gm_puzzle *puzzle,
                           const uint8_t *solution, const gm_analysis_grids *grids,
                           gm_analysis *found);

/* The grids from this cell on. */
static inline gm_analysis_grids gm_grids_from(gm_analysis_grids all, size_t offset) {
    return (gm_analysis_grids){all.size,
                               all.redundant ? all.redundant + offset : NULL,
                               all.conflict ? all.conflict + offset : NULL,
                               all.suspects ? all.suspects + offset : NULL,
                               all.expanded ? all.expanded + offset : NULL,
                               all.candidates ? all.candidates + offset : NULL};
}
