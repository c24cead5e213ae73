/* Measures of a puzzle that need no rating: redundant clues, trial depth and backdoors. */
#pragma once

#include "gridmill/gridmill.h"

/* The stack that an analysis needs, besides the solver's. */
enum { GM_ANALYSIS_STACK_BYTES = 256 << 10 };

/* Works out what is `wanted` and applies, as gm_analyze does, for a puzzle whose status is in
 * `found` already. That becomes GM_GAVE_UP if the search for a redundant clue does. */
gm_error gm_analyze_solved(const gm_options *options, uint32_t wanted, const uint8_t *puzzle,
                           const uint8_t *solution, uint8_t *redundant, gm_analysis *found);
