/* The canonical form of a puzzle: the smallest of its equivalents in reading order, a blank first.
 */
#pragma once

#include "grid/shape.h"

static inline bool gm_has_minlex(gm_shape shape) {
    return !gm_lacks_boxes(shape) && shape.box_rows <= 3 && shape.box_cols <= 3;
}

/* The givens must not clash. */
void gm_minlex(gm_shape shape, const uint8_t *puzzle, uint8_t *canonical);

/* How many transforms (see transform.h) map a puzzle or a full grid to itself: at least 1, for the
 * identity. Those that differ only in how they relabel absent digits count as one, so the empty 9x9
 * has 2 * 6^8. The shape must have a minlex, and the givens must not clash. */
uint32_t gm_automorphisms(gm_shape shape, const uint8_t *grid);
