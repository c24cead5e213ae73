/* Solved grids, each as likely as any other. Seeds name them, so this must never change. */
#pragma once

#include "base/random.h"
#include "grid/shape.h"

static inline bool gm_can_fill_uniformly(gm_shape shape) {
    return !gm_lacks_boxes(shape) && shape.box_rows <= 3 && shape.box_cols <= 3;
}

void gm_fill_uniformly(gm_shape shape, gm_random *random, uint8_t *grid);
