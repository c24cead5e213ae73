/* The formats that tables are written in. A new one is a function, and a row in gm_sinks. */
#pragma once

#include "table/table.h"

typedef struct gm_sink {
    const char *name;                                         /* for --format */
    const char *suffixes[2];                                  /* of the names that promise it */
    void (*put_header)(gm_buffer *to, const gm_table *table); /* optional */
    /* `field` is room for a carried value. It may be NULL if the table carries none. */
    void (*put_row)(gm_buffer *to, const gm_table *table, const gm_row *row, gm_buffer *field);
    bool has_columns; /* so the user may choose them */
    char separator;   /* between the fields of CSV and its kin; else 0 */
} gm_sink;

/* What stands before each item of a JSON array. The reducer makes a bracket of the first comma. */
#define GM_BEFORE_ITEM ",\n"

enum { GM_CSV, GM_TSV, GM_LINE, GM_GRID, GM_JSONL, GM_JSON, GM_SE, GM_HTML, GM_LATEX, GM_SINKS };
extern const gm_sink gm_sinks[GM_SINKS];

/* NULL if there is none. */
const gm_sink *gm_sink_named(gm_span name);

void gm_put_header(gm_buffer *to, const gm_table *table);

/* A row's value in one column, as plain text in `store`. */
gm_span gm_text_of_value(const gm_table *table, size_t index, const gm_row *row, gm_buffer *store);

/* The sink that a file's name promises, or NULL. Case and a final .gz do not matter. */
const gm_sink *gm_sink_promised_by(const char *name);

/* Refuses a name that promises another format than `sink`, which is all that this output can be. */
GM_MUST_CHECK bool gm_check_name_suits(const char *name, const gm_sink *sink, gm_failure *failure);

/* Refuses a name that promises a format that we do not write. NULL is no name. */
GM_MUST_CHECK bool gm_check_output_name(const char *name, gm_failure *failure);

/* drawing.c, for --format grid: ruled grids for people to read. gridmill reads them back too.
 * The title, such as "# 1: invalid: 5 twice in box 3: r1c9 r3c8", has no line end. A row is its
 * title, and its main result or else its puzzle. */
void gm_draw_title(gm_buffer *to, const gm_row *row);
void gm_draw_row(gm_buffer *to, const gm_row *row);
void gm_draw_marked_row(gm_buffer *to, const gm_row *row); /* of pencilmarks, as a candidate grid */

/* A puzzle on one line, with its pencilmarks or its own rules. */
void gm_put_puzzle(gm_buffer *to, const gm_puzzle *puzzle);

/* `signs` is optional: a character to stand after each cell. Each line begins with `margin`. */
void gm_draw_grid(gm_buffer *to, gm_puzzle grid, const char *signs, const char *margin);
