/* The checks that stand between a caller and the code below. */
#ifndef GM_API_ARGUMENTS_H
#define GM_API_ARGUMENTS_H

#include "grid/shape.h"
#include "gridmill/gridmill.h"

/* Copies a caller's options, of this release or an earlier one, over the defaults. */
bool gm_adopt_options(const gm_options *given, gm_options *complete);

/* Whether `count` grids are there, and no cell is above the side. */
bool gm_grids_in_range(gm_shape shape, const uint8_t *grids, size_t count);

static inline gm_shape gm_shape_in(const gm_options *options) {
    return (gm_shape){(uint8_t)options->box_rows, (uint8_t)options->box_cols};
}

#endif
