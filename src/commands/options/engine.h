/* Whether a strategy can take the rules of a run's puzzles. */
#pragma once

#include "commands/rows/batch.h"
#include "lab/strategy.h"

/* The rules that --rules gives to all puzzles, on the board that the options imply; or NULL. */
const gm_rules *gm_common_rules(const gm_run *run, gm_rule_store *store);

/* Fails the chunk at the batch's first record with rules that the strategy cannot take. Call it
 * before visiting any. */
GM_MUST_CHECK bool gm_check_strategy(const gm_row_batch *batch, const gm_strategy *strategy);
