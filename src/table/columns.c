#include "table/columns.h"

#define SHARED_COLUMN(name, type, has_value, expression)                                           \
    GM_DEFINE_COLUMN(, gm_##name##_column, name, type, void, has_value, expression)

/* Pencilmarks are written back as they came. A drawing of candidates is named by its givens. */
static gm_puzzle puzzle_of(const gm_row *row) {
    gm_puzzle grid = row->puzzle;
    grid.marks =
        row->puzzle.marks && !row->layout->dialect.blocks.has_candidates ? row->puzzle.marks : NULL;
    return grid;
}

SHARED_COLUMN(id, COUNT, true, row->record->id);
SHARED_COLUMN(file, TEXT, true, gm_span_of(gm_input_name(row->input)));
SHARED_COLUMN(line, COUNT, true, row->record->line);

SHARED_COLUMN(detail, PHRASE, row->detail, row->detail);
SHARED_COLUMN(puzzle, GRID, row->puzzle.cells, puzzle_of(row));
SHARED_COLUMN(solution, GRID, row->solution, gm_grid_in(row, row->solution));
SHARED_COLUMN(rules, RULES, row->puzzle.rules, row->puzzle.rules);
SHARED_COLUMN(side, COUNT, row->puzzle.cells, gm_side(row->puzzle.board->shape));
SHARED_COLUMN(clues, COUNT, row->puzzle.cells,
              gm_count_clues(row->puzzle.board->shape, row->puzzle.cells));
SHARED_COLUMN(time_ns, COUNT, row->result, row->result->time_ns);

static const char *status_at(size_t index) {
    return index <= GM_OK ? gm_status_name((gm_status)index) : NULL;
}

static bool get_status(const gm_row *row, gm_value *value) {
    value->as_WORD = gm_status_name(row->status);
    return true;
}

const gm_column gm_status_column = {"status", GM_TYPE_WORD, get_status, .choice = status_at};
