/* Denis Berthier's trial-and-error depth. Depth 0 is naked and hidden singles. At depth n, a
 * candidate goes if placing it leads to a contradiction at depth n - 1, until no more go. A
 * puzzle's depth is the least that solves it. */
#pragma once

#include "rating/probe.h"

/* The grid is a unique puzzle's, and singles have done their work on it. */
gm_error gm_trial_depth(const gm_options *options, const gm_candidate_grid *grid, uint32_t *depth);
