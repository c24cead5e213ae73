/* The textbook baseline: Donald Knuth's Algorithm X, with dancing links. */
#pragma once

#include "solver/search.h"

/* The links are on the heap. */
gm_error gm_dlx_run_batch(const gm_batch *batch);
