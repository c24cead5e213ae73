/* The rating of a 9x9 puzzle, which must have one solution. */
#pragma once

#include "rating/candidate_grid.h"
#include "rating/receiver.h"

/* Raise this whenever a rating changes, since puzzles generated to order then change too. */
enum { GM_RATER_VERSION = 1 };

/* Chains nested twice, with their links, need the most. gm_effort_of fits in it too. */
enum { GM_RATING_STACK_BYTES = 576 << 10 };

/* How far a rating goes. */
typedef struct gm_rating_limits {
    unsigned most;  /* it gives up, with a lower bound, as soon as it must pass this */
    bool is_nested; /* else it gives up where it needs nested chains */
    gm_rating_goal goal;
} gm_rating_limits;

#define GM_UNNESTED_LIMITS ((gm_rating_limits){.most = UINT8_MAX})

/* Of the options, it heeds the instruction set, progress and cancelling. The receiver is optional.
 */
gm_error gm_rate_puzzle(const gm_options *options, const uint8_t *puzzle, gm_rating_limits limits,
                        const gm_step_receiver *receiver, gm_rating *rating);

/* The same from the candidates of pencilmarks, unless `marks` is NULL. `used` is optional, and gets
 * the set of the path's techniques (names.h). */
gm_error gm_rate_path(const gm_options *options, const uint8_t *puzzle, const uint16_t *marks,
                      gm_rating_limits limits, const gm_step_receiver *receiver, gm_rating *rating,
                      uint64_t *used);

/* Takes a grid as far as the techniques below chains go. Returns whether any applied. */
bool gm_apply_patterns(const gm_options *options, gm_candidate_grid *grid);

#define GM_NO_EFFORT_OF_MARKS "effort needs a canonical form, and pencilmarks have none"

/* The mean guesses of `norvig` over fixed shuffles of the canonical form. It must never change. */
gm_error gm_effort_of(const gm_options *options, const uint8_t *puzzle, double *effort);
