/* The public functions where there are rules: parsed ones in the batch, or else texts in its
 * options. Their other arguments are checked already. */
#pragma once

#include "solver/search.h"

gm_error gm_solve_variants(const gm_batch *batch);

gm_error gm_validate_variants(const gm_batch *batch, int32_t *statuses);
gm_error gm_score_variants(const gm_batch *batch, const uint8_t *answers, gm_score *scores);
gm_error gm_minimize_variants(const gm_batch *batch, gm_symmetry symmetry, uint8_t *puzzles);

/* `rules` and `made` are optional. */
gm_error gm_make_variants(const gm_options *options, const gm_order *order, const uint64_t *ids,
                          size_t count, uint8_t *puzzles, uint8_t *solutions, char *rules,
                          size_t *made);
