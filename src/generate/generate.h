/* Puzzles to order. Each is the first of its own numbered attempts that meets the order. */
#pragma once

#include "generate/recipe.h"

enum { GM_RARE_RATING = 94, GM_RARE_CLUES = 19 };

/* Whether such puzzles are so rare that attempts find one only with a lucky seed. */
static inline bool gm_is_rare(gm_shape shape, const gm_order *order) {
    return gm_side(shape) == 9 && (order->min_rating >= GM_RARE_RATING ||
                                   (order->max_clues && order->max_clues <= GM_RARE_CLUES));
}

/* As gm_generate, for a recipe without rules, and with a strength only beside a pattern. If a
 * search for a puzzle runs out of guesses, its solution is zeros: a later attempt would not be the
 * puzzle that the seed names. */
gm_error gm_generate_puzzles(const gm_options *options, const gm_recipe *recipe,
                             const uint64_t *ids, size_t count, uint8_t *puzzles,
                             uint8_t *solutions, gm_rating *ratings, size_t *made, gm_miss *miss);

/* Takes redundant clues from unique puzzles, in an order that the seed fixes. `gave_up` gets
 * whether a search for each ran out. */
gm_error gm_thin_puzzles(const gm_options *options, gm_symmetry symmetry, size_t count,
                         uint8_t *puzzles, bool *gave_up);
