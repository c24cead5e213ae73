/* Which candidates are part of some way to fill a group of cells. */
#pragma once

#include "rating/strength/restrictions.h"

/* Each of `count` masks is to get a different one of the `count` bits of `all`. Leaves each the
 * bits that it gets in some such matching, or returns false if there is none. */
bool gm_keep_matched(uint32_t *masks, size_t count, uint32_t all);

/* As gm_narrow, but exact for cages, runs, sandwiches and short sums. In those and in pairs,
 * cells that are peers have different digits. */
bool gm_narrow_by_restriction(const gm_lab_network *network, const gm_restriction *restriction,
                              const uint32_t *candidates, uint32_t *kept);
