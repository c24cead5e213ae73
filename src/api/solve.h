#pragma once

#include "api/call.h"
#include "lab/strategy.h"

/* That the options name an engine, which can honour rules if there are any. */
bool gm_check_engine(gm_call *call, gm_strategy *strategy);

/* Checks a batch and its options, and solves it with the engine that they call for. */
gm_error gm_check_and_solve(gm_batch batch);
