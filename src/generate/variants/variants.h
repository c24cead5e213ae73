/* Making puzzles with rules, or to a strength. Only verdicts and grades steer any of this, and
 * never which solution the solver meets first. So a seed names the same puzzles however the solver
 * changes; all else here must never change. */
#pragma once

#include "generate/recipe.h"

/* One puzzle. `store` gets its rules: the given ones, and those that are made up. It
 * may end with GM_ERROR_GAVE_UP; or with GM_ERROR_OUT_OF_REACH, and add to `miss`. */
gm_error gm_make_variant_puzzle(const gm_options *options, const gm_recipe *recipe, uint64_t id,
                                uint8_t *puzzle, uint8_t *solution, gm_rule_store *store,
                                gm_miss *miss);
