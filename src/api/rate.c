#include "rating/rate.h"
#include "api/call.h"
#include "api/proving.h"

enum { SLICE = 64 };

static bool begin(gm_call *call, const gm_options *options, size_t count, const uint8_t *puzzles) {
    return gm_begin_plain_call(call, options) && gm_check_grids(call, puzzles, count, "puzzles") &&
           gm_check_size(call, gm_side(gm_shape_of_call(call)) == 9,
                         "only 9x9 puzzles can be rated") &&
           gm_check_stack(call, GM_RATING_STACK_BYTES);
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
    gm_call call;
    gm_step_receiver receiver = {receive, context, NULL};
    whole all = {limits, receive ? &receiver : NULL, ratings};
    if (!begin(&call, options, count, puzzles) ||
        !gm_check_pointer(&call, ratings, count, "ratings") ||
        !gm_require(&call, (unsigned)limits.goal <= GM_TO_DIAMOND, "the goal is no gm_rating_goal"))
        return call.error;
    size_t slice = receive ? count : limits.is_nested ? 1 : SLICE;
    return gm_end_call(&call, gm_each_proven(&call.options, count, puzzles, slice, rate_one, &all));
}

gm_error gm_rate(const gm_options *options, size_t count, const uint8_t *puzzles,
                 gm_step_fn *receive, void *context, gm_rating *ratings) {
    return rate_all(options, GM_UNNESTED_LIMITS, count, puzzles, receive, context, ratings);
}

gm_error gm_rate_nested(const gm_options *options, gm_rating_goal goal, size_t count,
                        const uint8_t *puzzles, gm_step_fn *receive, void *context,
                        gm_rating *ratings) {
    return rate_all(options, (gm_rating_limits){UINT8_MAX, true, goal}, count, puzzles, receive,
                    context, ratings);
}

gm_error gm_effort(const gm_options *options, const uint8_t *puzzle, double *effort) {
    gm_call call;
    if (!begin(&call, options, 1, puzzle) || !gm_check_pointer(&call, effort, 1, "effort") ||
        !gm_check_no_clash(&call, puzzle))
        return call.error;
    return gm_end_call(&call, gm_effort_of(&call.options, puzzle, effort));
}
