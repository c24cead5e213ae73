/* Naked and hidden singles, on a board of any size. */
#pragma once

#include "grid/units.h"

/* Applies both until nothing changes. Returns how many cells stay open, or -1 on a contradiction.
 */
int gm_apply_singles(const gm_units *units, uint32_t *candidates);
