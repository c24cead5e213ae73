/* The columns of a rating, for `rate` and `generate`. Their rows' own part is a gm_assessment. */
#pragma once

#include "commands/common/rows.h"

typedef struct gm_assessment {
    gm_rating rating;
    double effort;
} gm_assessment;

extern const gm_column gm_rating_column, gm_bound_column, gm_technique_column, gm_grade_column,
    gm_effort_column;

#define GM_RATING_COLUMNS                                                                          \
    &gm_rating_column, &gm_bound_column, &gm_technique_column, &gm_grade_column, &gm_effort_column

/* Whether the chosen columns need a rating. */
bool gm_columns_need_rating(const gm_run *run);

/* Works out what the columns need of a unique puzzle. If there is someone to `receive` the steps,
 * it is rated in any case. */
GM_MUST_CHECK bool gm_assess(const gm_worker *worker, const uint8_t *puzzle, gm_step_fn *receive,
                             void *context, gm_assessment *assessment);

/* Names the rater's version in a summary. */
void gm_tell_rater(gm_facts *facts);
