/* The public functions where there are rules: parsed ones in the batch, or else texts in the call's
 * options. The batch needs no options of its own, and the other arguments are checked already. */
#pragma once

#include "api/call.h"
#include "lab/strategy.h"

gm_error gm_solve_variants(gm_call *call, const gm_batch *batch, const gm_strategy *strategy);
gm_error gm_validate_variants(gm_call *call, const gm_batch *batch, int32_t *statuses);
gm_error gm_score_variants(gm_call *call, const gm_batch *batch, const uint8_t *answers,
                           gm_score *scores);
gm_error gm_minimize_variants(gm_call *call, const gm_batch *batch, gm_symmetry symmetry,
                              uint8_t *puzzles, bool *gave_up);
