#include "table/columns.h"

#define SHARED_COLUMN(name, type, has_value, expression)                                           \
    GM_DEFINE_COLUMN(, gm_##name##_column, name, type, void, has_value, expression)

/* Pencilmarks are written back as they came. A drawing of candidates is named by its givens. */
static gm_grid puzzle_of(const gm_row *row) {
    gm_grid grid = gm_puzzle_in(row, row->puzzle);
    grid.marks = row->marks && !row->layout->dialect.blocks.has_candidates ? row->marks : NULL;
    return grid;
}

SHARED_COLUMN(id, COUNT, true, row->record->id);
SHARED_COLUMN(file, TEXT, true, gm_span_of(gm_input_name(row->input)));
SHARED_COLUMN(line, COUNT, true, row->record->line);
SHARED_COLUMN(status, WORD, true, gm_status_name(row->status));
SHARED_COLUMN(detail, PHRASE, row->detail, row->detail);
SHARED_COLUMN(puzzle, GRID, row->puzzle, puzzle_of(row));
SHARED_COLUMN(solution, GRID, row->solution, gm_grid_in(row, row->solution));
SHARED_COLUMN(rules, PHRASE, row->puzzle && row->rules, row->rules);
SHARED_COLUMN(clues, COUNT, row->puzzle, gm_count_clues(row->board->shape, row->puzzle));
SHARED_COLUMN(time_ns, COUNT, row->result, row->result->time_ns);
