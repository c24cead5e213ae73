/* --trace: a laboratory strategy's search, as JSON Lines. docs/heuristics.md has the events. */
#pragma once

#include "commands/rows/batch.h"

/* Searches a row's puzzle once more, so that its own time is free of the trace's. Returns false if
 * the run is stopping. */
GM_MUST_CHECK bool gm_write_trace(const gm_row_batch *batch, const gm_row *row);
