#include "jobs/puzzles.h"

#include "io/puzzle.h"

enum { GRIDS, IS_PUZZLE };

/* Returns false if the puzzle belongs in another batch. */
static bool accepts(gm_puzzles *batch, unsigned side, size_t records_left) {
    const gm_board *board = &batch->desk->chunk->layout.board[side];
    if (batch->count)
        return board == batch->board;
    batch->board = board;
    batch->cells = (size_t)side * side;
    batch->grids = gm_scratch(batch->desk, GRIDS, records_left, batch->cells);
    return batch->grids != NULL;
}

bool gm_next_puzzles(gm_puzzles *batch) {
    gm_chunk *chunk = batch->desk->chunk;
    const gm_layout *layout = &chunk->layout;
    const gm_record *record = batch->end ? batch->end : chunk->records;
    const gm_record *last = chunk->records + chunk->count;
    bool *is_puzzle = gm_scratch(batch->desk, IS_PUZZLE, chunk->count, sizeof(bool));
    *batch = (gm_puzzles){
        .desk = batch->desk, .next = record, .is_puzzle = is_puzzle, .index = SIZE_MAX};
    if (record == last || gm_has_failed(&chunk->failure) ||
        !accepts(batch, 9, (size_t)(last - record)))
        return false;
    for (; record < last; record++) {
        gm_puzzle puzzle;
        if (batch->board == &layout->board[9] &&
            gm_read_classic(layout, record->text, batch->grids + batch->count * batch->cells)) {
            *is_puzzle = true;
        } else if ((*is_puzzle = gm_read_puzzle(layout, record->text, &puzzle, batch->detail))) {
            if (!accepts(batch, puzzle.side, (size_t)(last - record)))
                break;
            memcpy(batch->grids + batch->count * batch->cells, puzzle.cells, batch->cells);
        }
        batch->count += *is_puzzle++;
    }
    batch->end = record;
    batch->options = batch->desk->settings->solver;
    batch->options.box_rows = batch->board->shape.box_rows;
    batch->options.box_cols = batch->board->shape.box_cols;
    return !gm_has_failed(&chunk->failure);
}

bool gm_next_record_row(gm_puzzles *batch, gm_row *row) {
    if (batch->next == batch->end)
        return false;
    *row = (gm_row){.chunk = batch->desk->chunk, .record = batch->next++, .status = GM_VALID};
    if (*batch->is_puzzle++) {
        row->board = batch->board;
        row->puzzle = batch->grids + ++batch->index * batch->cells;
    } else {
        /* Bad records are rare, so reading one twice is cheaper than keeping every reason. */
        gm_puzzle unused;
        gm_read_puzzle(&row->chunk->layout, row->record->text, &unused, batch->detail);
        row->status = GM_MALFORMED;
        row->detail = batch->detail;
    }
    return true;
}

bool gm_next_puzzle_row(gm_puzzles *batch, gm_row *row) {
    while (gm_next_record_row(batch, row)) {
        if (row->puzzle)
            return true;
        gm_emit(batch->desk, row);
    }
    return false;
}

bool gm_solve_puzzles(const gm_puzzles *batch, gm_solved *solved) {
    const gm_desk *desk = batch->desk;
    solved->solutions = gm_scratch(desk, GM_JOB_SCRATCH, batch->count, batch->cells);
    solved->results = gm_scratch(desk, GM_JOB_SCRATCH + 1, batch->count, sizeof(gm_result));
    return solved->solutions && solved->results &&
           gm_succeeded(desk, gm_solve_batch(&batch->options, batch->count, batch->grids,
                                             solved->solutions, solved->results));
}

void gm_adopt_verdict(const gm_puzzles *batch, const gm_solved *solved, gm_row *row) {
    const gm_result *result = &solved->results[batch->index];
    row->status = (gm_status)result->status;
    row->solution = result->solutions ? solved->solutions + batch->index * batch->cells : NULL;
}
