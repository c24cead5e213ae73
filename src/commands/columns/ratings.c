#include "commands/columns/ratings.h"

#include "api/puzzles.h"
#include "rating/grading.h"
#include "rating/names.h"
#include "rating/rate.h"

static const char *bound_at(size_t index) {
    return index < 2 ? index ? "lower" : "exact" : NULL;
}

/* A full grid takes no step. */
static const char *technique_at(size_t index) {
    return index ? gm_step_name(index - 1) : "none";
}

#define RATING_COLUMN(linkage, variable, name, type, expression, ...)                              \
    GM_FOUND_COLUMN(linkage, variable, name, type, found->rating.technique, expression, __VA_ARGS__)

enum { EXACT_RATING = GM_NEEDS_WHOLE_RATING | GM_NEEDS_NESTING };

RATING_COLUMN(, gm_rating_column, rating, TENTHS, found->rating.tenths, .needs = EXACT_RATING);
RATING_COLUMN(static, technique_column, technique, WORD, found->rating.technique,
              .needs = EXACT_RATING, .choice = technique_at);
RATING_COLUMN(static, techniques_column, techniques, WORD, found->techniques,
              .needs = EXACT_RATING | GM_NEEDS_TECHNIQUES, .choice = gm_step_name, .is_list = true);
RATING_COLUMN(static, pearl_column, pearl, TENTHS, found->rating.pearl,
              .needs = GM_NEEDS_PEARL | GM_NEEDS_NESTING);
RATING_COLUMN(static, diamond_column, diamond, TENTHS, found->rating.diamond,
              .needs = GM_NEEDS_DIAMOND | GM_NEEDS_NESTING);
/* It is about the other figures, and about the rating if it stands alone. */
RATING_COLUMN(static, bound_column, bound, WORD, bound_at(!found->rating.is_exact),
              .needs = GM_NEEDS_NESTING, .choice = bound_at);
/* All puzzles that need nested chains have one grade. */
GM_FOUND_COLUMN(, gm_grade_column, grade, WORD, found->grade, found->grade->name,
                .needs = GM_NEEDS_WHOLE_RATING, .choice = gm_grade_at, .is_ordered = true);
GM_FOUND_COLUMN(static, effort_column, effort, HUNDREDTHS, found->has_effort, found->effort,
                .needs = GM_NEEDS_EFFORT);

const gm_column *const gm_rating_columns[] = {
    &gm_rating_column, &bound_column,      &technique_column,
    &gm_grade_column,  &effort_column,     &pearl_column,
    &diamond_column,   &techniques_column, NULL};

void gm_adopt_rating(gm_findings *found, gm_rating rating) {
    found->rating = rating;
    if (!rating.technique)
        return;
    found->grade = gm_grade_of(rating.tenths);
    found->known |= GM_NEEDS_DIAMOND | GM_NEEDS_PEARL | GM_NEEDS_WHOLE_RATING |
                    (rating.is_exact ? GM_NEEDS_NESTING : 0);
}

static bool measure_effort(gm_worker *worker, gm_row *row, const gm_options *options) {
    gm_findings *found = row->found;
    if (row->puzzle.marks) {
        row->detail = GM_NO_EFFORT_OF_MARKS;
        return true;
    }
    gm_error error = gm_effort(options, row->puzzle.cells, &found->effort);
    found->has_effort = !error;
    if (error != GM_ERROR_GAVE_UP)
        return gm_succeeded(worker, error);
    found->search.status = row->status = GM_GAVE_UP;
    found->rating = (gm_rating){0};
    found->grade = NULL;
    return true;
}

static gm_rating_goal goal_for(uint32_t needs) {
    if (needs & GM_NEEDS_WHOLE_RATING || !(needs & (GM_NEEDS_PEARL | GM_NEEDS_DIAMOND)))
        return GM_TO_RATING;
    return needs & GM_NEEDS_PEARL ? GM_TO_PEARL : GM_TO_DIAMOND;
}

static bool name_techniques(gm_worker *worker, gm_findings *found, uint64_t used) {
    gm_buffer words = {0};
    gm_put_techniques(&words, used);
    found->techniques = gm_move_text(found->memory, &words, &worker->chunk->failure);
    found->known |= GM_NEEDS_TECHNIQUES;
    return found->techniques;
}

static bool rate(gm_worker *worker, const gm_row *row, const gm_options *options, uint32_t needs) {
    gm_findings *found = row->found;
    const gm_question *question = &worker->run->question;
    /* They are noted on the first whole path, so that a later column needs no second one. */
    bool wants_techniques = (needs | question->needs) & GM_NEEDS_TECHNIQUES;
    uint64_t used = 0;
    needs = found->receiver ? EXACT_RATING : needs | found->known;
    gm_rating_limits limits = {found->receiver ? UINT8_MAX : question->highest_rating,
                               needs & GM_NEEDS_NESTING && !question->takes_bounds,
                               goal_for(needs)};
    /* The puzzle is known to be unique, so gm_rate would only prove it again. */
    gm_error error = gm_rate_path(options, row->puzzle.cells, row->puzzle.marks, limits,
                                  found->receiver, &found->rating, wants_techniques ? &used : NULL);
    if (error || limits.goal != GM_TO_RATING)
        return gm_succeeded(worker, error);
    gm_adopt_rating(found, found->rating);
    return !wants_techniques || name_techniques(worker, found, used);
}

static bool grade(gm_worker *worker, const gm_row *row, const gm_options *options) {
    gm_findings *found = row->found;
    gm_strength most = gm_grade_of(worker->run->question.highest_rating)->strength;
    return gm_succeeded(worker,
                        gm_grade_unique(options, found->grader, &row->puzzle, most, &found->grade));
}

bool gm_find_ratings(gm_worker *worker, gm_row *row, uint32_t needs) {
    gm_findings *found = row->found;
    uint32_t missing = needs & ~found->known;
    if (found->search.status != GM_UNIQUE)
        return true;
    gm_options options = gm_options_on(&worker->run->solver, row->puzzle.board);
    if (!gm_has_rating(row->puzzle.board->shape, row->puzzle.rules))
        return !(missing & GM_NEEDS_WHOLE_RATING) || grade(worker, row, &options);
    if (missing & GM_NEEDS_EFFORT && !measure_effort(worker, row, &options))
        return false;
    return !(missing & GM_NEEDS_RATING) || found->search.status != GM_UNIQUE ||
           rate(worker, row, &options, needs);
}

void gm_tell_rater(gm_facts *facts) {
    gm_tell_count(facts, "rater_version", "rater version ", GM_RATER_VERSION);
    gm_put_char(&facts->text, '\n');
}
