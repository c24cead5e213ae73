#include "rating/rate.h"
#include "api/arguments.h"
#include "api/proving.h"
#include "grid/validate.h"
#include "threads/stack.h"

enum { SLICE = 64 };

static gm_error check(const gm_options *options, size_t count, const uint8_t *puzzles,
                      const void *out, gm_options *complete) {
    if (!gm_adopt_options(options, complete) || (count && !out) ||
        !gm_grids_in_range(gm_shape_in(complete), puzzles, count))
        return GM_ERROR_ARGUMENT;
    if (gm_side(gm_shape_in(complete)) != 9)
        return GM_ERROR_SIZE;
    return gm_stack_left() < GM_RATING_STACK_BYTES ? GM_ERROR_STACK : GM_SUCCESS;
}

typedef struct whole {
    gm_rating_limits limits;
    const gm_step_receiver *receiver;
    gm_rating *ratings;
} whole;

static gm_error rate_one(void *context, const gm_options *options, size_t index,
                         const uint8_t *puzzle, gm_status status, const uint8_t *solution) {
    (void)solution;
    const whole *all = context;
    gm_rating *rating = &all->ratings[index];
    *rating = (gm_rating){.status = status};
    return status == GM_UNIQUE ? gm_rate_puzzle(options, puzzle, all->limits, all->receiver, rating)
                               : GM_SUCCESS;
}

static gm_error rate_all(const gm_options *options, gm_rating_limits limits, size_t count,
                         const uint8_t *puzzles, gm_step_fn *receive, void *context,
                         gm_rating *ratings) {
    gm_options complete;
    gm_step_receiver receiver = {receive, context, NULL};
    whole all = {limits, receive ? &receiver : NULL, ratings};
    gm_error error = check(options, count, puzzles, ratings, &complete);
    size_t slice = receive ? count : limits.is_nested ? 1 : SLICE;
    return error ? error : gm_each_proven(&complete, count, puzzles, slice, rate_one, &all);
}

gm_error gm_rate(const gm_options *options, size_t count, const uint8_t *puzzles,
                 gm_step_fn *receive, void *context, gm_rating *ratings) {
    return rate_all(options, GM_UNNESTED_LIMITS, count, puzzles, receive, context, ratings);
}

gm_error gm_rate_nested(const gm_options *options, gm_rating_goal goal, size_t count,
                        const uint8_t *puzzles, gm_step_fn *receive, void *context,
                        gm_rating *ratings) {
    if ((unsigned)goal > GM_TO_DIAMOND)
        return GM_ERROR_ARGUMENT;
    return rate_all(options, (gm_rating_limits){UINT8_MAX, true, goal}, count, puzzles, receive,
                    context, ratings);
}

gm_error gm_effort(const gm_options *options, const uint8_t *puzzle, double *effort) {
    gm_options complete;
    gm_error error = check(options, 1, puzzle, effort, &complete);
    if (error || gm_has_clash(gm_shape_in(&complete), puzzle))
        return error ? error : GM_ERROR_CLASH;
    return gm_effort_of(&complete, puzzle, effort);
}
