#include "count/count.h"

#include <stdlib.h>

#include "count/sum.h"
#include "solver/general/singles.h"
#include "solver/solve.h"

enum {
    /* A search finds so many solutions in the time that it takes to make a plan. */
    SOLUTIONS_BEFORE_PLANNING = 2048,
    /* A plan's work, in what a search spends on a solution, and on a guess. */
    WORK_A_SOLUTION = 64,
    WORK_A_GUESS = 128,
    /* The work says little of the count. In case that is small, the search gets this share first.
     */
    SEARCH_SHARE = 16,
    WORK_FOR_THREADS = 1 << 24
};

bool gm_may_count_bands(const gm_batch *batch) {
    uint64_t limit = batch->options->limit;
    return (!limit || limit > (uint64_t)8 * SOLUTIONS_BEFORE_PLANNING) && !batch->receive &&
           !batch->avoids_lanes && gm_side(gm_shape_in(batch->options)) == 9;
}

static gm_error search_up_to(gm_batch batch, uint64_t limit) {
    gm_options options = *batch.options;
    options.limit = limit;
    batch.options = &options;
    return gm_run_batch(&batch);
}

static gm_error sum_with_team(gm_options options, gm_band_plan *plan, gm_count_team *team,
                              uint64_t told, gm_wide *count) {
    bool is_large = plan->work > WORK_FOR_THREADS;
    options.threads = is_large ? team->threads : 1;
    gm_complete_plan(plan);
    if (is_large)
        pthread_mutex_lock(&team->turn);
    gm_error error = gm_sum_bands(&options, plan, told, count);
    if (is_large)
        pthread_mutex_unlock(&team->turn);
    return error;
}

static gm_error follow_plan(const gm_batch *one, gm_band_plan *plan) {
    const gm_options *options = one->options;
    gm_result *result = one->results;
    uint64_t cost = plan->work / WORK_A_SOLUTION, trial = cost / SEARCH_SHARE;
    if (plan->work == UINT64_MAX || (options->limit && cost >= options->limit) ||
        plan->work / WORK_A_GUESS > options->max_guesses)
        return gm_run_batch(one);
    if (trial > SOLUTIONS_BEFORE_PLANNING) {
        gm_error error = search_up_to(*one, trial);
        if (error || result->solutions < trial)
            return error;
    }
    gm_wide count;
    gm_error error = sum_with_team(*options, plan, one->team, result->solutions, &count);
    if (options->limit && count >= options->limit)
        result->solutions = options->limit;
    else
        gm_set_count(result, count);
    return error;
}

/* Goes on with one puzzle, whose search has stopped at SOLUTIONS_BEFORE_PLANNING. */
static gm_error count_on(const gm_batch *batch, size_t puzzle) {
    uint64_t start = gm_now_ns() - batch->results[puzzle].time_ns;
    uint32_t candidates[81];
    gm_units units;
    gm_make_units(&units, gm_shape_in(batch->options));
    gm_candidates_in(batch, puzzle, candidates);
    gm_apply_singles(&units, candidates);
    gm_band_plan *plan = gm_plan_bands(candidates);
    gm_batch one = gm_slice_of(batch, puzzle, 1);
    gm_error error = plan ? follow_plan(&one, plan) : GM_ERROR_MEMORY;
    free(plan);
    one.results->time_ns = gm_now_ns() - start;
    return error;
}

gm_error gm_count_batch(const gm_batch *batch) {
    gm_error error = search_up_to(*batch, SOLUTIONS_BEFORE_PLANNING);
    for (size_t i = 0; i < batch->count && !error; i++)
        if (batch->results[i].solutions == SOLUTIONS_BEFORE_PLANNING)
            error = count_on(batch, i);
    return error;
}
