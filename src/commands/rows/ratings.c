#include "commands/rows/ratings.h"

#include "rating/grade.h"

#define RATING_COLUMN(name, type, expression)                                                      \
    GM_DEFINE_COLUMN(, gm_##name##_column, name, type, gm_assessment,                              \
                     own && own->rating.technique, expression)

RATING_COLUMN(rating, TENTHS, own->rating.tenths);
RATING_COLUMN(pearl, TENTHS, own->rating.pearl);
RATING_COLUMN(diamond, TENTHS, own->rating.diamond);
RATING_COLUMN(bound, WORD, own->rating.is_exact ? "exact" : "lower");
RATING_COLUMN(technique, WORD, own->rating.technique);
RATING_COLUMN(grade, WORD, gm_grade_of(own->rating.tenths)->name);
GM_DEFINE_COLUMN(, gm_effort_column, effort, HUNDREDTHS, gm_assessment, own && own->has_effort,
                 own->effort);

/* `bound` is about the others, and about the rating if it stands alone. */
bool gm_needs_whole_rating(const gm_table *table) {
    bool has_start =
        gm_table_has(table, &gm_pearl_column) || gm_table_has(table, &gm_diamond_column);
    return gm_table_has(table, &gm_rating_column) || gm_table_has(table, &gm_technique_column) ||
           gm_table_has(table, &gm_grade_column) ||
           (gm_table_has(table, &gm_bound_column) && !has_start);
}

bool gm_needs_rating(const gm_table *table) {
    return gm_needs_whole_rating(table) || gm_table_has(table, &gm_pearl_column) ||
           gm_table_has(table, &gm_diamond_column);
}

/* All puzzles that need nested chains have one grade. */
static bool needs_nesting(const gm_table *table) {
    static const gm_column *const exact[] = {&gm_rating_column, &gm_technique_column,
                                             &gm_bound_column, &gm_pearl_column,
                                             &gm_diamond_column};
    for (size_t i = 0; i < GM_COUNT(exact); i++)
        if (gm_table_has(table, exact[i]))
            return true;
    return false;
}

bool gm_needs_effort(const gm_table *table) {
    return gm_table_has(table, &gm_effort_column);
}

bool gm_assess(const gm_worker *worker, const gm_table *table, const uint8_t *puzzle,
               const gm_step_receiver *receiver, gm_assessment *assessment) {
    assessment->has_effort = gm_needs_effort(table);
    gm_error error = assessment->has_effort
                         ? gm_effort(&worker->run->solver, puzzle, &assessment->effort)
                         : GM_SUCCESS;
    if (error == GM_ERROR_GAVE_UP) {
        *assessment = (gm_assessment){.gave_up = true};
        return true;
    }
    gm_rating_limits limits = {
        UINT8_MAX, !assessment->takes_bound && (receiver || needs_nesting(table)), GM_TO_RATING};
    bool is_rated =
        assessment->rating.technique && (assessment->rating.is_exact || !limits.is_nested);
    if (!receiver && !gm_needs_whole_rating(table))
        limits.goal = gm_table_has(table, &gm_pearl_column) ? GM_TO_PEARL : GM_TO_DIAMOND;
    /* The puzzle is known to be unique, so gm_rate would only prove it again. */
    if (!error && !is_rated && (receiver || gm_needs_rating(table)))
        error = gm_rate_puzzle(&worker->run->solver, puzzle, limits, receiver, &assessment->rating);
    return gm_succeeded(worker, error);
}

void gm_tell_rater(gm_facts *facts) {
    gm_tell_count(facts, "rater_version", "rater version ", GM_RATER_VERSION);
    gm_put_char(&facts->text, '\n');
}
