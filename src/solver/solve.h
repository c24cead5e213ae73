/* Solves a batch on the engine that suits it. */
#pragma once

#include "solver/search.h"

gm_error gm_run_batch(const gm_batch *batch);

/* How much stack that takes. */
size_t gm_solving_stack_bytes(const gm_batch *batch);
