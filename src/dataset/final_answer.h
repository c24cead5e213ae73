/* The one grid that a model commits to. docs/training.md has the rules. */
#pragma once

#include "base/span.h"
#include "grid/puzzle.h"
#include "gridmill/gridmill.h"

/* `answer` gets the grid that `dataset score` reads; or zeros if there is none, if the model was
 * still thinking, or if it offers other grids as well. Time is linear. Only memory can fail. */
gm_error gm_read_final_answer(const gm_puzzle *puzzle, gm_span text, uint8_t *answer);
