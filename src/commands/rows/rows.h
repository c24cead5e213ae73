/* What a command's steps do with rows: write them, count them and report them. */
#pragma once

#include "commands/columns/registry.h"

static inline gm_row gm_row_of(const gm_chunk *chunk, const gm_record *record, gm_status status) {
    /* Copying is several times as quick as the `rep stos` with which gcc would clear it. */
    static const gm_row empty;
    gm_row row = empty;
    row.input = chunk->input;
    row.layout = &chunk->layout;
    row.record = record;
    row.status = status;
    return row;
}

/* Writes a row to one of the run's tables. */
static inline void gm_write_row(gm_worker *worker, gm_channel channel, const gm_row *row) {
    const gm_table *table = &worker->run->table[channel];
    table->sink->put_row(&worker->chunk->rows[channel], table, row, &worker->field);
}

/* Writes a row to the results, if it meets the conditions of --where, with all that its columns
 * need. Working that out may change its status and its detail. */
void gm_write_result(gm_worker *worker, gm_row *row);

/* For a command with further output: whether gm_write_result will keep the row. */
bool gm_would_keep(gm_worker *worker, const gm_row *row);

/* Tests a row and counts it as kept or dropped. For one that is kept, works out what is shown. */
bool gm_admit_row(gm_worker *worker, gm_row *row);

/* Findings for a row, which last until the worker's next. */
gm_findings gm_fresh_findings(gm_worker *worker, const gm_row *row);

/* Counts a record's status and time, and gives it its rows in the invalid-grid report. */
void gm_count_row(gm_worker *worker, const gm_row *row);

/* Writes a row to the results and counts it. It words the detail of an invalid grid. */
void gm_emit(gm_worker *worker, const gm_row *row);

/* For an ordered step: gm_key_set_add on the run's set. GM_NO_ROOM fails the chunk. */
gm_addition gm_remember(gm_worker *worker, gm_key key, uint64_t *value);

/* report.c: a row for each clash, and for each record that is malformed, unsolvable or gave up. */
extern const gm_column *const gm_report_columns[];
void gm_report_row(gm_buffer *to, const gm_table *report, const gm_row *row);
