/* The one list of the columns that describe a puzzle. It serves --columns, --where, --by and
 * --keep. */
#pragma once

#include "commands/columns/findings.h"

typedef struct gm_column_list {
    const gm_column *item[GM_MAX_COLUMNS + 1]; /* ends with NULL */
} gm_column_list;

/* `own`, which may be NULL, and then those of the registry that have other names. */
gm_column_list gm_with_registry(const gm_column *const *own);

/* All that a command's rows have. */
gm_column_list gm_columns_of(const gm_command *command);

/* What a table's columns need worked out, as GM_NEEDS_ flags. */
uint32_t gm_needs_of(const gm_table *table);

/* Adds to `row->found`. A search that runs out of guesses makes the row's status GM_GAVE_UP.
 * Returns false if the chunk has failed, or the run was cancelled. */
GM_MUST_CHECK bool gm_find_out(gm_worker *worker, gm_row *row, uint32_t needs);
