/* The key by which data sets compare solutions. Seeded splits depend on it, so it must never
 * change. */
#pragma once

#include "canon/key.h"

/* Equal for equivalent full grids, of any shape. Other grids have other keys, with one exception:
 * where the shape has no minlex, two grids that are both too regular to have their lines told apart
 * may share one. */
gm_key gm_solution_key(gm_shape shape, const uint8_t *solution);
