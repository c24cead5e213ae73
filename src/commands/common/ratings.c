#include "commands/common/ratings.h"

#include "rating/grade.h"
#include "rating/rate.h"

#define RATING_COLUMN(name, type, expression)                                                      \
    GM_DEFINE_COLUMN(, gm_##name##_column, name, type, gm_assessment, own, expression)

RATING_COLUMN(rating, TENTHS, own->rating.tenths);
RATING_COLUMN(bound, WORD, own->rating.is_exact ? "exact" : "lower");
RATING_COLUMN(technique, WORD, own->rating.technique);
RATING_COLUMN(grade, WORD, gm_grade_of(own->rating.tenths)->name);
RATING_COLUMN(effort, HUNDREDTHS, own->effort);

bool gm_columns_need_rating(const gm_run *run) {
    const gm_table *table = &run->table[GM_RESULTS];
    return gm_table_has(table, &gm_rating_column) || gm_table_has(table, &gm_bound_column) ||
           gm_table_has(table, &gm_technique_column) || gm_table_has(table, &gm_grade_column);
}

bool gm_assess(const gm_worker *worker, const uint8_t *puzzle, gm_step_fn *receive, void *context,
               gm_assessment *assessment) {
    const gm_run *run = worker->run;
    gm_error error = GM_SUCCESS;
    /* The puzzle is known to be unique, so gm_rate would only prove it again. */
    if (receive || gm_columns_need_rating(run))
        error = gm_rate_puzzle(puzzle, UINT8_MAX, receive, context, &assessment->rating);
    if (!error && gm_table_has(&run->table[GM_RESULTS], &gm_effort_column))
        error = gm_effort(&run->solver, puzzle, &assessment->effort);
    return gm_succeeded(worker, error);
}

void gm_tell_rater(gm_facts *facts) {
    gm_tell_count(facts, "rater_version", "rater version ", GM_RATER_VERSION);
    gm_put_char(&facts->text, '\n');
}
