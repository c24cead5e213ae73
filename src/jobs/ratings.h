/* The columns of a rating, for `rate` and `generate`. Their rows point to a gm_assessment, or to
 * nothing. */
#ifndef GM_JOBS_RATINGS_H
#define GM_JOBS_RATINGS_H

#include "jobs/task.h"

typedef struct gm_assessment {
    gm_rating rating;
    double effort;
} gm_assessment;

gm_column_fn gm_put_rating, gm_put_bound, gm_put_technique, gm_put_grade, gm_put_effort;

#define GM_RATING_COLUMNS                                                                          \
    {"rating", gm_put_rating}, {"bound", gm_put_bound}, {"technique", gm_put_technique},           \
        {"grade", gm_put_grade}, {                                                                 \
        "effort", gm_put_effort                                                                    \
    }

/* Whether the chosen columns need a rating. */
bool gm_columns_need_rating(const gm_task *task);

/* Works out what the columns need of a unique puzzle, and the rating in any case if `is_needed`. */
GM_MUST_CHECK bool gm_assess(const gm_desk *desk, const uint8_t *puzzle, bool is_needed,
                             gm_step_fn *receive, void *context, gm_assessment *assessment);

void gm_put_tenths(gm_buffer *to, unsigned tenths);

/* Names the rater's version in a summary. */
void gm_tell_rater(gm_facts *facts);

#endif
