/* The key by which data sets compare solutions. Seeded splits depend on it, so it must never
 * change. */
#pragma once

#include "canon/key.h"

/* Equal for equivalent full grids, of any shape with boxes. Other grids have other keys, with one
 * exception: where the shape has no minlex, two grids that are both too regular to have their lines
 * told apart may share one. */
gm_key gm_solution_key(gm_shape shape, const uint8_t *solution);

/* Colours for the rows and then the columns of a full grid, with or without boxes. They go with
 * their lines wherever a transformation takes those, and nearly always differ. */
void gm_colour_by_cycles(gm_shape shape, const uint8_t *grid, uint64_t *colour);
