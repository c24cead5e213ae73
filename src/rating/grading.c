#include "rating/grading.h"

#include "rating/rate.h"
#include "solver/search.h"

/* All puzzles that need nested chains have one grade. */
static gm_error grade_by_rating(const gm_options *options, const gm_puzzle *puzzle,
                                gm_strength most, const gm_grade **grade) {
    gm_rating rating;
    gm_error error =
        gm_rate_path(options, puzzle->cells, puzzle->marks,
                     (gm_rating_limits){.most = gm_grades[most].most}, NULL, &rating, NULL);
    *grade = gm_grade_of(rating.tenths);
    return error;
}

static gm_error grade_by_strength(const gm_options *options, gm_grader *grader,
                                  const gm_puzzle *puzzle, gm_strength most,
                                  const gm_grade **grade) {
    gm_shape shape = puzzle->board->shape;
    bool is_prepared = grader->restrictions.watchers && grader->network.rules == puzzle->rules &&
                       !memcmp(&grader->shape, &shape, sizeof shape);
    if (!is_prepared && !gm_prepare_grader(grader, shape, puzzle->rules))
        return GM_ERROR_MEMORY;
    grader->options = options;
    *grade = &gm_grades[gm_strength_needed(grader, puzzle->cells, puzzle->marks, most)];
    grader->options = NULL;
    return gm_is_cancelled(options) ? GM_ERROR_CANCELLED : GM_SUCCESS;
}

gm_error gm_grade_unique(const gm_options *options, gm_grader *grader, const gm_puzzle *puzzle,
                         gm_strength most, const gm_grade **grade) {
    if (gm_has_rating(puzzle->board->shape, puzzle->rules))
        return grade_by_rating(options, puzzle, most, grade);
    gm_grader own = {0};
    gm_error error = grade_by_strength(options, grader ? grader : &own, puzzle, most, grade);
    gm_free_grader(&own);
    return error;
}
