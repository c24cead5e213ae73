/* Puzzles to order. Each is the first of its own numbered attempts that meets the order. */
#pragma once

#include "gridmill/gridmill.h"

/* Ratings from this one up, and fewer clues than these in a 9x9, are too rare to be drawn. */
enum { GM_RARE_RATING = 94, GM_RARE_CLUES = 20 };

/* As gm_generate, with checked and complete arguments. */
gm_error gm_generate_puzzles(const gm_options *options, const gm_order *order, const uint64_t *ids,
                             size_t count, uint8_t *puzzles, uint8_t *solutions, gm_rating *ratings,
                             size_t *made);

/* Takes redundant clues from unique puzzles, in an order that the seed fixes. */
gm_error gm_minimize_puzzles(const gm_options *options, gm_symmetry symmetry, size_t count,
                             uint8_t *puzzles);
