/* The rating of a 9x9 puzzle, which must have one solution. */
#pragma once

#include "rating/audience.h"

/* Raise this whenever a rating changes, since puzzles generated to order then change too. */
enum { GM_RATER_VERSION = 1, GM_RATING_STACK_BYTES = 192 << 10 };

/* Gives up, with a lower bound, as soon as the rating must pass `most`. The audience is optional.
 */
gm_error gm_rate_puzzle(const uint8_t *puzzle, unsigned most, const gm_audience *audience,
                        gm_rating *rating);

/* The mean guesses of `norvig` over fixed shuffles of the canonical form. It must never change. */
gm_error gm_effort_of(const gm_options *options, const uint8_t *puzzle, double *effort);
