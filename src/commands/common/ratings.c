#include "commands/common/ratings.h"

#include "rating/grade.h"

#define RATING_COLUMN(name, type, expression)                                                      \
    GM_DEFINE_COLUMN(, gm_##name##_column, name, type, gm_assessment,                              \
                     own && own->rating.technique, expression)

RATING_COLUMN(rating, TENTHS, own->rating.tenths);
RATING_COLUMN(bound, WORD, own->rating.is_exact ? "exact" : "lower");
RATING_COLUMN(technique, WORD, own->rating.technique);
RATING_COLUMN(grade, WORD, gm_grade_of(own->rating.tenths)->name);
GM_DEFINE_COLUMN(, gm_effort_column, effort, HUNDREDTHS, gm_assessment, own && own->has_effort,
                 own->effort);

bool gm_needs_rating(const gm_table *table) {
    return gm_table_has(table, &gm_rating_column) || gm_table_has(table, &gm_bound_column) ||
           gm_table_has(table, &gm_technique_column) || gm_table_has(table, &gm_grade_column);
}

bool gm_needs_effort(const gm_table *table) {
    return gm_table_has(table, &gm_effort_column);
}

bool gm_assess(const gm_worker *worker, const gm_table *table, const uint8_t *puzzle,
               const gm_audience *audience, gm_assessment *assessment) {
    gm_error error = GM_SUCCESS;
    /* The puzzle is known to be unique, so gm_rate would only prove it again. */
    if (audience || gm_needs_rating(table))
        error = gm_rate_puzzle(puzzle, UINT8_MAX, audience, &assessment->rating);
    assessment->has_effort = gm_needs_effort(table);
    if (!error && assessment->has_effort)
        error = gm_effort(&worker->run->solver, puzzle, &assessment->effort);
    return gm_succeeded(worker, error);
}

void gm_tell_rater(gm_facts *facts) {
    gm_tell_count(facts, "rater_version", "rater version ", GM_RATER_VERSION);
    gm_put_char(&facts->text, '\n');
}
