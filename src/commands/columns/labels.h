/* Labels: the columns by which data sets and statistics keep, stratify and group puzzles. They are
 * the registry's, or the input's. */
#pragma once

#include "commands/columns/findings.h"
#include "commands/rows/batch.h"

/* Adds the columns that `option` names in `list` to the table. A name that is none of ours is the
 * input's, with or without `in.` before it. */
GM_MUST_CHECK bool gm_choose_labels(gm_run *run, gm_table *table, const char *option,
                                    const char *list, gm_failure *failure);

/* The same for an option that takes one column. */
GM_MUST_CHECK bool gm_choose_label(gm_run *run, gm_table *table, const char *option,
                                   const char *name, gm_failure *failure);

/* Gives a row of a solved batch the findings that the table needs, which last as long as the chunk.
 * That may give up. */
GM_MUST_CHECK bool gm_find_labels(const gm_row_batch *batch, const gm_table *table, gm_row *row);
