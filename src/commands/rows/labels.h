/* Labels: the columns that describe a puzzle, which data sets keep, stratify by and group by. They
 * are our own, such as `clues` and `grade`, or the input's. A row's own part must begin with a
 * gm_assessment. */
#pragma once

#include "commands/rows/batch.h"
#include "commands/rows/ratings.h"

/* Adds the columns that `option` names in `list` to the table. A name that is none of ours is the
 * input's, with or without `in.` before it. */
GM_MUST_CHECK bool gm_choose_labels(gm_run *run, gm_table *table, const char *option,
                                    const char *list, gm_failure *failure);

/* The same for an option that takes one column. */
GM_MUST_CHECK bool gm_choose_label(gm_run *run, gm_table *table, const char *option,
                                   const char *name, gm_failure *failure);

/* Works out what the table needs to know of a row of a solved batch. That may give up. */
GM_MUST_CHECK bool gm_assess_labels(const gm_row_batch *batch, const gm_table *table, gm_row *row,
                                    gm_assessment *assessment);
