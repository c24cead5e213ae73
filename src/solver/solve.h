/* Solves a batch on the engine that suits it. */
#ifndef GM_SOLVER_SOLVE_H
#define GM_SOLVER_SOLVE_H

#include "solver/search.h"

gm_error gm_run_batch(const gm_batch *batch);

/* How much stack that takes. */
size_t gm_solving_stack_bytes(const gm_batch *batch);

#endif
