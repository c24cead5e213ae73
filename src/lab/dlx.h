/* The textbook baseline: Donald Knuth's Algorithm X, with dancing links. */
#pragma once

#include "solver/search.h"

/* The links are on the heap. Any rules must pass gm_strategy_takes. */
gm_error gm_dlx_run_batch(const gm_batch *batch);
