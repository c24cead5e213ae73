/* What happens when givens are left out. A set of givens is a grid that has just those. */
#pragma once

#include "analysis/inquiry.h"

/* Of a unique puzzle: returns whether any clue could be left out alone. `redundant` gets them all;
 * if it is NULL, the search stops at the first. */
bool gm_find_redundant(gm_inquiry *in, uint8_t *redundant);

/* Of a puzzle without a solution. `conflict` gets givens that have none by themselves, and of which
 * none can be spared. `suspects` gets those whose removal alone gives the puzzle a solution. Either
 * may be NULL. */
void gm_find_conflict(gm_inquiry *in, uint8_t *conflict, uint8_t *suspects);
