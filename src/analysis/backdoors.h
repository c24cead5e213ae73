/* A backdoor is a smallest set of true placements after which singles finish a puzzle. */
#pragma once

#include "rating/probe.h"

/* Sets the members of `found` that are about backdoors. Singles have done their work on the grid.
 */
gm_error gm_find_backdoors(const gm_options *options, const gm_candidate_grid *grid,
                           const uint8_t *solution, gm_analysis *found);
