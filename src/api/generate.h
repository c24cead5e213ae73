/* What the command needs beyond the public function. */
#pragma once

#include "gridmill/gridmill.h"

/* gm_generate, which also hands over the ratings by which it chose the puzzles, so that they need
 * not be worked out again. They have no technique if the order asks for none. `rules` is optional,
 * and as for gm_generate_variants. */
gm_error gm_generate_rated(const gm_options *options, const gm_order *order, const uint64_t *ids,
                           size_t count, uint8_t *puzzles, uint8_t *solutions, gm_rating *ratings,
                           char *rules, size_t *made);
