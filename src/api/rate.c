#include "rating/rate.h"
#include "api/arguments.h"
#include "api/parallel.h"
#include "api/stack.h"
#include "grid/validate.h"

enum { BATCH = 64 };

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
    gm_options proving;
    const uint8_t *puzzles;
    gm_reach reach;
    const gm_audience *audience;
    gm_rating *ratings;
} whole;

static gm_error rate_slice(void *context, size_t first, size_t count) {
    const whole *all = context;
    uint8_t solutions[BATCH][81];
    gm_result results[BATCH];
    gm_error error = GM_SUCCESS;
    for (size_t i = 0; i < count && !error; i++) {
        const uint8_t *puzzle = all->puzzles + 81 * (first + i);
        gm_rating *rating = &all->ratings[first + i];
        if (i % BATCH == 0)
            error = gm_solve_batch(&all->proving, count - i < BATCH ? count - i : BATCH, puzzle,
                                   solutions[0], results);
        if (error || gm_is_cancelled(&all->proving))
            return error ? error : GM_ERROR_CANCELLED;
        *rating = (gm_rating){.status = results[i % BATCH].status};
        if (rating->status == GM_UNIQUE)
            error = gm_rate_puzzle(&all->proving, puzzle, all->reach, all->audience, rating);
    }
    return error;
}

static gm_error rate_all(const gm_options *options, gm_reach reach, size_t count,
                         const uint8_t *puzzles, gm_step_fn *receive, void *context,
                         gm_rating *ratings) {
    gm_audience audience = {receive, context, NULL};
    whole all = {.puzzles = puzzles,
                 .reach = reach,
                 .audience = receive ? &audience : NULL,
                 .ratings = ratings};
    gm_error error = check(options, count, puzzles, ratings, &all.proving);
    all.proving.limit = 2;
    all.proving.max_guesses = GM_UNLIMITED;
    all.proving.engine = NULL;
    size_t slice = receive ? count : reach.is_nested ? 1 : BATCH;
    return error ? error : gm_in_parallel(&all.proving, count, slice, rate_slice, &all);
}

gm_error gm_rate(const gm_options *options, size_t count, const uint8_t *puzzles,
                 gm_step_fn *receive, void *context, gm_rating *ratings) {
    return rate_all(options, GM_ORDINARY_REACH, count, puzzles, receive, context, ratings);
}

gm_error gm_rate_nested(const gm_options *options, gm_rating_goal goal, size_t count,
                        const uint8_t *puzzles, gm_step_fn *receive, void *context,
                        gm_rating *ratings) {
    if ((unsigned)goal > GM_TO_DIAMOND)
        return GM_ERROR_ARGUMENT;
    return rate_all(options, (gm_reach){UINT8_MAX, true, goal}, count, puzzles, receive, context,
                    ratings);
}

gm_error gm_effort(const gm_options *options, const uint8_t *puzzle, double *effort) {
    gm_options complete;
    gm_error error = check(options, 1, puzzle, effort, &complete);
    if (error || gm_has_clash(gm_shape_in(&complete), puzzle))
        return error ? error : GM_ERROR_CLASH;
    return gm_effort_of(&complete, puzzle, effort);
}
