/* A JSON document with a list or a map for each column, as pandas writes one, turned into rows. */
#pragma once

#include "base/arena.h"
#include "parse/json.h"

/* Start from zeros. */
typedef struct gm_columns {
    gm_buffer columns, cells;
    gm_arena arena;
} gm_columns;

/* Copies a cell, with its key if it is in a map. The cells of the column `name` must come together.
 */
GM_MUST_CHECK bool gm_add_cell(gm_columns *all, const char *name, gm_json_member entry,
                               uint64_t line, gm_failure *failure);

typedef struct gm_cell {
    gm_json_member entry;
    uint64_t line;
} gm_cell;

/* The cells of the column with this name, and their number. */
const gm_cell *gm_column_named(const gm_columns *all, const char *name, size_t *count);

/* Appends a row as an object. It has a member from each column of `count` cells that has this key
 * in this row. */
void gm_put_row(gm_buffer *to, const gm_columns *all, size_t row, size_t count, gm_span key);

void gm_columns_free(gm_columns *all);
