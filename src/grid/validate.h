/* The check of the givens: one pass, with a bitmask of the digits met in each unit. */
#pragma once

#include "grid/shape.h"
#include "gridmill/gridmill.h"

/* Each of the 3 * side units can repeat at most side / 2 digits. */
enum { GM_MAX_CLASHES = 3 * GM_MAX_SIDE * (GM_MAX_SIDE / 2) };

/* Returns the number of clashes and stores the first `capacity`. They are ordered by the cell that
 * repeats the digit, then row before column before box. No cell may exceed the side. */
size_t gm_find_clashes(gm_shape shape, const uint8_t *cells, gm_clash *clashes, size_t capacity);

static inline bool gm_has_clash(gm_shape shape, const uint8_t *cells) {
    return gm_find_clashes(shape, cells, NULL, 0) != 0;
}
