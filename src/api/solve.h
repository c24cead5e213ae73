#pragma once

#include "solver/search.h"

/* Checks a batch and its options, and solves it with the engine that they call for. */
gm_error gm_check_and_solve(gm_batch batch);
