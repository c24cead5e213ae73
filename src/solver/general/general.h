/* The general engine: any board, one puzzle at a time. It allocates nothing, and takes
 * gm_general_stack_bytes of the stack. */
#pragma once

#include "solver/general/rivalry.h"
#include "solver/search.h"

size_t gm_general_stack_bytes(gm_shape shape);

/* Solves one puzzle of a batch. It adds to the counts and the time in its result, which must
 * have no solution yet. Clashing givens come back as unsolvable with no guess. */
void gm_general_solve(const gm_batch *batch, size_t puzzle, const gm_units *units);

/* The same from candidates, which it changes. The rivalry is optional. */
void gm_general_search(const gm_batch *batch, size_t puzzle, const gm_units *units,
                       gm_rivalry *rivalry, uint32_t *candidates);
