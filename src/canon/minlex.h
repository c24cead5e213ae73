/* The canonical form of a puzzle: the smallest of its equivalents in reading order, a blank first.
 */
#pragma once

#include "grid/shape.h"

static inline bool gm_has_minlex(gm_shape shape) {
    return shape.box_rows <= 3 && shape.box_cols <= 3;
}

/* The givens must not clash. */
void gm_minlex(gm_shape shape, const uint8_t *puzzle, uint8_t *canonical);
