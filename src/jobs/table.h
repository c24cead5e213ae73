/* Rows and their columns. A new column is one function and one entry in its job's table. */
#ifndef GM_JOBS_TABLE_H
#define GM_JOBS_TABLE_H

#include "jobs/settings.h"

/* What a job knows of one record. Pointers are NULL where they do not apply. */
typedef struct gm_row {
    const gm_chunk *chunk;
    const gm_record *record;
    gm_status status;
    const char *detail;
    const gm_board *board;
    const uint8_t *puzzle, *solution;
    const uint16_t *marks; /* where the puzzle is pencilmarks */
    const uint8_t *answer; /* the grid that is the command's main result */
    const gm_result *result;
    const void *own; /* for the job's own columns */
} gm_row;

typedef void gm_column_fn(gm_buffer *to, const gm_row *row);

/* A list of these ends with a NULL name. */
typedef struct gm_column {
    const char *name;
    gm_column_fn *put;
} gm_column;

/* Columns that several jobs have. */
gm_column_fn gm_put_id, gm_put_file, gm_put_line, gm_put_status, gm_put_detail;
gm_column_fn gm_put_puzzle, gm_put_solution, gm_put_answer, gm_put_clues, gm_put_time;

#define GM_RECORD_COLUMNS                                                                          \
    {"id", gm_put_id}, {"file", gm_put_file}, {"line", gm_put_line}, {"status", gm_put_status}, {  \
        "detail", gm_put_detail                                                                    \
    }
#define GM_PUZZLE_COLUMNS                                                                          \
    GM_RECORD_COLUMNS, {"puzzle", gm_put_puzzle}, {                                                \
        "clues", gm_put_clues                                                                      \
    }

enum { GM_MAX_COLUMNS = 128 };

/* The columns that the user chose. */
typedef struct gm_table {
    size_t count;
    gm_column_fn *put[GM_MAX_COLUMNS]; /* NULL for the next of the input's own */
    gm_buffer header;
    char *names; /* holds the names that the hints point to */
    const gm_hints *hints;
} gm_table;

/* `list` is names with commas between. `hints` gets those like in.NAME; if it is NULL there are
 * none. Free the table whether or not this succeeds. */
GM_MUST_CHECK bool gm_table_choose(gm_table *table, const gm_column *known, const char *list,
                                   gm_hints *hints, gm_failure *failure);
void gm_table_free(gm_table *table);

bool gm_table_has(const gm_table *table, gm_column_fn *column);

void gm_put_csv_row(gm_buffer *to, const gm_table *table, const gm_row *row);

/* A grid on one line, or nothing if it is NULL. */
void gm_put_grid(gm_buffer *to, const gm_board *board, const uint8_t *cells);

#endif
