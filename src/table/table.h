/* A table: the columns chosen for one output, and the sink that writes them. */
#pragma once

#include "base/arena.h"
#include "table/columns.h"

enum { GM_MAX_COLUMNS = 128 };

typedef struct gm_table {
    const struct gm_sink *sink;
    size_t count;
    gm_column column[GM_MAX_COLUMNS];
    gm_hints *hints;       /* gets the fields to be carried; NULL if there can be none */
    bool carries_any_name; /* one that is no known column needs no `in.` */
    const gm_column *main; /* optional: what the format `line` writes */
    void (*draw)(gm_buffer *to, const gm_row *row); /* optional: replaces `grid`'s gm_draw_row */
} gm_table;

/* Lists of columns end with NULL. */
void gm_choose_all_columns(gm_table *table, const gm_column *const *known);

/* `list`, the value of `option`, is names with commas between: of known columns, or like in.NAME.
 * They go to the arena. */
GM_MUST_CHECK bool gm_choose_columns(gm_table *table, const gm_column *const *known,
                                     const char *option, const char *list, gm_arena *arena,
                                     gm_failure *failure);

/* The same for one name, which must outlast the table. */
GM_MUST_CHECK bool gm_add_column(gm_table *table, const gm_column *const *known, const char *option,
                                 const char *name, gm_failure *failure);

/* Whether one of the chosen columns is this one. */
bool gm_table_has(const gm_table *table, const gm_column *column);

/* Without any `in.` before it. */
const char *gm_carried_name(const char *column);
