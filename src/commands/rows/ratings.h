/* The columns of a rating, whose rows' own part begins with a gm_assessment. */
#pragma once

#include "commands/rows/rows.h"
#include "rating/rate.h"

typedef struct gm_assessment {
    gm_rating rating; /* without a technique if it was not rated */
    bool takes_bound; /* for the caller to set: a lower bound will do in place of nested chains */
    bool has_effort;
    bool gave_up; /* the searches that measure effort did, and so nothing was worked out */
    double effort;
    uint64_t guesses;
} gm_assessment;

extern const gm_column gm_rating_column, gm_bound_column, gm_technique_column, gm_grade_column,
    gm_effort_column, gm_pearl_column, gm_diamond_column;

#define GM_RATING_COLUMNS                                                                          \
    &gm_rating_column, &gm_bound_column, &gm_technique_column, &gm_grade_column,                   \
        &gm_effort_column, &gm_pearl_column, &gm_diamond_column

/* What the chosen columns need. */
bool gm_needs_rating(const gm_table *table);
bool gm_needs_whole_rating(const gm_table *table); /* and not just its first steps */
bool gm_needs_effort(const gm_table *table);

/* Works out what the columns need of a unique puzzle. If its steps have a receiver, it is rated in
 * any case. An exact rating that the assessment has already is kept. */
GM_MUST_CHECK bool gm_assess(const gm_worker *worker, const gm_table *table, const uint8_t *puzzle,
                             const gm_step_receiver *receiver, gm_assessment *assessment);

/* Names the rater's version in a summary. */
void gm_tell_rater(gm_facts *facts);
