/* Plain depth-first search under a strategy, with a copy of the grid for each guess. */
#pragma once

#include "lab/dlx.h"
#include "lab/strategy.h"
#include "lab/trace.h"
#include "solver/search.h"

enum { GM_LAB_STACK_BYTES = 384 << 10 };

/* The copies are on the heap. The tracer is optional. */
gm_error gm_lab_trace(const gm_batch *batch, const gm_strategy *strategy, gm_tracer *tracer);

/* For any textbook strategy. */
static inline gm_error gm_lab_run_batch(const gm_batch *batch, const gm_strategy *strategy) {
    return strategy->engine == GM_DLX ? gm_dlx_run_batch(batch)
                                      : gm_lab_trace(batch, strategy, NULL);
}
