/* What the jobs that judge puzzles share. They call the library once for each group of the input,
 * and then set the columns of each row. */
#pragma once

#include "python/core/job.h"

#include "api/puzzles.h"

/* Writes a grid and a record for each puzzle. The options are for their board. */
typedef gm_error group_fn(job *it, const gm_options *options, const gm_puzzles *puzzles,
                          uint8_t *grids, void *records);
/* Not every group_fn needs all its parameters. */
#define GROUP_FN(name)                                                                             \
    static gm_error name(__attribute__((unused)) job *it, const gm_options *options,               \
                         const gm_puzzles *puzzles, __attribute__((unused)) uint8_t *grids,        \
                         void *records)

group_fn gm_solve_group;

/* Makes room for a grid and a record of each puzzle. */
bool gm_make_records(job *it, size_t record_size);
void gm_work_on_groups(job *it, group_fn *work);
/* Does both. */
void gm_judge_groups(job *it, size_t record_size, group_fn *work);

static inline void *gm_row_record(const job *it, const table_row *row) {
    return it->records[row->place.group] + row->place.index * it->record_size;
}

static inline uint8_t *gm_row_grid(const job *it, const table_row *row) {
    return it->table->grids[row->place.group] +
           (size_t)row->place.index * gm_cells(row->puzzle.board->shape);
}

/* Says in `detail` which rule the puzzle breaks. */
void gm_set_breach(job *it, size_t index, const gm_puzzle *puzzle);
/* Sets the breach too, if the status is GM_INVALID. */
void gm_set_status(job *it, size_t index, const gm_puzzle *puzzle, int32_t status);

static inline void gm_set_real(job *it, column_index column, size_t row, double real) {
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    gm_set(it->table, column, row, (column_value){bits + 1});
}

static inline const char *gm_keep_buffer(job *it, gm_buffer *text) {
    return gm_move_text(&it->table->own.arena, text, &it->table->own.failure);
}
