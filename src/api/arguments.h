/* The checks that stand between a caller and the code below. */
#pragma once

#include "solver/search.h"

/* Copies a caller's options, of this release or an earlier one, over the defaults. Fails if they
 * have rules. */
bool gm_adopt_options(const gm_options *given, gm_options *complete);

/* The same for a function that honours rules. */
bool gm_adopt_ruled_options(const gm_options *given, gm_options *complete);

static inline bool gm_has_rules(const gm_options *options) {
    return options->each_rules || (options->rules && *options->rules);
}

/* Whether `count` grids are there, and no cell is above the side. */
bool gm_grids_in_range(gm_shape shape, const uint8_t *grids, size_t count);
