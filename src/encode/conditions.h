/* All that a puzzle demands, in one form. */
#pragma once

#include "grid/puzzle.h"

/* Like gm_each_condition, but for any puzzle. Givens and pencilmarks come first, as GM_ALLOWED. */
void gm_each_condition_of(const gm_puzzle *puzzle, gm_condition_fn *visit, void *context);
