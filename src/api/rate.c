#include "rating/rate.h"
#include "api/arguments.h"
#include "api/stack.h"
#include "grid/validate.h"
#include "lab/search.h"

enum { BATCH = 512 };

static gm_error check(const gm_options *options, size_t count, const uint8_t *puzzles,
                      const void *out, gm_options *complete) {
    if (!gm_adopt_options(options, complete) || (count && !out) ||
        !gm_grids_in_range(gm_shape_in(complete), puzzles, count))
        return GM_ERROR_ARGUMENT;
    if (gm_side(gm_shape_in(complete)) != 9)
        return GM_ERROR_SIZE;
    return gm_stack_left() < GM_LAB_STACK_BYTES + GM_RATING_STACK_BYTES ? GM_ERROR_STACK
                                                                        : GM_SUCCESS;
}

gm_error gm_rate(const gm_options *options, size_t count, const uint8_t *puzzles,
                 gm_step_fn *receive, void *context, gm_rating *ratings) {
    gm_options proving;
    gm_error error = check(options, count, puzzles, ratings, &proving);
    proving.limit = 2;
    proving.max_guesses = GM_UNLIMITED;
    proving.threads = 1;
    uint8_t solutions[BATCH][81];
    gm_result results[BATCH];
    for (size_t i = 0; i < count && !error; i++, puzzles += 81) {
        if (i % BATCH == 0)
            error = gm_solve_batch(&proving, count - i < BATCH ? count - i : BATCH, puzzles,
                                   solutions[0], results);
        if (error || gm_is_cancelled(&proving))
            return error ? error : GM_ERROR_CANCELLED;
        ratings[i] = (gm_rating){.status = results[i % BATCH].status};
        if (ratings[i].status == GM_UNIQUE)
            error = gm_rate_puzzle(puzzles, UINT8_MAX, receive, context, &ratings[i]);
    }
    return error;
}

gm_error gm_effort(const gm_options *options, const uint8_t *puzzle, double *effort) {
    gm_options complete;
    gm_error error = check(options, 1, puzzle, effort, &complete);
    if (error || gm_has_clash(gm_shape_in(&complete), puzzle))
        return error ? error : GM_ERROR_CLASH;
    return gm_effort_of(&complete, puzzle, effort);
}
