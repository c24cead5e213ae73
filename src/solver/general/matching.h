/* Each unit must be able to give every cell a digit of its own. A sparse grid that confines k
 * digits to k - 1 cells fails this at once, and would defeat any search. */
#pragma once

#include "grid/units.h"

/* Removes the candidates that no such matching uses, which covers every naked and hidden subset.
 * Returns how many cells lost some, or -1 if a unit has no matching. */
int gm_apply_matching(const gm_units *units, uint32_t *candidates);

/* The same for one house. */
int gm_match_house(const uint16_t *cells, unsigned side, uint32_t *candidates);

/* Applies singles and matchings until nothing changes. Returns how many cells stay open, or -1. */
int gm_simplify(const gm_units *units, uint32_t *candidates);
