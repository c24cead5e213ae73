/* Constraints that follow from a model's own, and that propagation would not find by itself. */
#pragma once

#include "solver/variant/model.h"

/* Adds those of the next stage to the last tier. */
void gm_derive(gm_model *model);
