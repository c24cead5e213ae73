/* A random solved grid. Seeded data sets depend on every choice here, so none may ever change. */
#pragma once

#include "base/random.h"
#include "grid/units.h"

void gm_fill(const gm_units *units, gm_random *random, uint8_t *grid);
