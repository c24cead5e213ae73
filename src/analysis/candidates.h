/* The true candidates: each digit that a cell has in some solution. */
#pragma once

#include "analysis/inquiry.h"

/* A puzzle with fewer solutions than this has them listed. That is one search, where refuting the
 * false candidates takes one for each cell. */
enum { GM_MOST_LISTED = 512 };

/* `solution` is any one of the puzzle's. `witnessed` gets a mask for each cell. */
void gm_find_true_candidates(gm_inquiry *in, const uint8_t *solution, uint32_t *witnessed);
