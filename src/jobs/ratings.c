#include "jobs/ratings.h"

#include "rating/grade.h"
#include "rating/rate.h"

void gm_put_tenths(gm_buffer *to, unsigned tenths) {
    gm_put_count(to, tenths / 10);
    gm_put_char(to, '.');
    gm_put_count(to, tenths % 10);
}

#define ASSESSED_COLUMN(name, statement)                                                           \
    void gm_put_##name(gm_buffer *to, const gm_row *row) {                                         \
        const gm_assessment *it = row->own;                                                        \
        if (it)                                                                                    \
            (statement);                                                                           \
    }

ASSESSED_COLUMN(rating, gm_put_tenths(to, it->rating.tenths))
ASSESSED_COLUMN(bound, gm_put_string(to, it->rating.is_exact ? "exact" : "lower"))
ASSESSED_COLUMN(technique, gm_put_string(to, it->rating.technique))
ASSESSED_COLUMN(grade, gm_put_string(to, gm_grade_of(it->rating.tenths)->name))
ASSESSED_COLUMN(effort, gm_put_format(to, "%.2f", it->effort))

bool gm_columns_need_rating(const gm_task *task) {
    const gm_table *table = &task->table;
    return gm_table_has(table, gm_put_rating) || gm_table_has(table, gm_put_bound) ||
           gm_table_has(table, gm_put_technique) || gm_table_has(table, gm_put_grade);
}

bool gm_assess(const gm_desk *desk, const uint8_t *puzzle, bool is_needed, gm_step_fn *receive,
               void *context, gm_assessment *assessment) {
    /* The puzzle is known to be unique, so gm_rate would only prove it again. */
    if ((is_needed || gm_columns_need_rating(desk->task)) &&
        !gm_succeeded(desk,
                      gm_rate_puzzle(puzzle, UINT8_MAX, receive, context, &assessment->rating)))
        return false;
    return !gm_table_has(&desk->task->table, gm_put_effort) ||
           gm_succeeded(desk, gm_effort(&desk->settings->solver, puzzle, &assessment->effort));
}

void gm_tell_rater(gm_facts *facts) {
    gm_tell_count(facts, "rater_version", "rater version ", GM_RATER_VERSION);
    gm_put_char(&facts->text, '\n');
}
