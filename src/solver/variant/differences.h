/* Short equations that are what is left of sums which overlap. */
#pragma once

#include "solver/variant/model.h"

/* Adds them to the last tier, which must have the houses already. */
void gm_derive_differences(gm_model *model);
