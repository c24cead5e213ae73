/* The jobs that read answers and score them. */
#include "python/core/groups.h"

#include "api/spelling.h"

/* Returns why the answer is no grid, in which case it is left blank; or NULL. */
static const char *read_answer(job *it, const table_row *row, char reason[GM_REASON_SIZE]) {
    const gm_board *board = row->puzzle.board;
    uint8_t *cells = gm_row_grid(it, row);
    if (row->index < it->reasons.count && it->reasons.items[row->index].bytes)
        return GM_NO_VALUE;
    if (it->kind) {
        if (!gm_require(&it->call, it->found.side == gm_side(board->shape),
                        "the answers and the puzzles differ in size") ||
            !gm_convert_grids(&it->found, row->index, 1, cells))
            return NULL;
        memset(cells, 0, gm_cells(board->shape));
        gm_find_grid_fault(&it->found, row->index, reason);
        return reason;
    }
    gm_string text = it->texts.items[row->index];
    gm_spelling spelling = gm_spelling_of(board);
    if (gm_lack_of_text(text))
        return gm_lack_of_text(text);
    gm_ok(it, gm_read_answer(&spelling, row->puzzle.cells, text, false, cells, reason));
    if (*reason && it->extract)
        gm_ok(it, gm_read_answer(&spelling, row->puzzle.cells, text, true, cells, reason));
    return *reason ? reason : NULL;
}

/* A wrong answer may look like HRM's tokens, so it is the puzzles that say whether it has them. */
static size_t count_answers(job *it) {
    if (!it->kind)
        return it->texts.count;
    gm_interpret_job_array(it, it->input->group_count ? it->input->groups[0].board.shape
                                                      : (gm_shape){0});
    if (it->found.coding == GM_CELLS_DIGITS || it->found.coding == GM_CELLS_TOKENS)
        it->found.coding = it->has_tokens ? GM_CELLS_TOKENS : GM_CELLS_DIGITS;
    return it->found.count;
}

/* Reads an answer to each puzzle, or many to one, into the table's grids. */
void gm_answers_job(job *it) {
    size_t count = count_answers(it);
    if (it->is_one) {
        table_row only = gm_row_at(it->input, ANY, 0);
        it->input = gm_own_rows(it, count);
        while (it->input->count < count && gm_is_going(it))
            gm_copy_row(it, &only);
    }
    if (gm_is_going(it) && count != it->input->count)
        gm_reject(&it->call, GM_ERROR_ARGUMENT, "there are %zu answers to %zu puzzles", count,
                  it->input->count);
    gm_make_records(it, sizeof(gm_score));
    for (table_row row = FIRST_ROW; gm_next_puzzle(it, &row);) {
        char words[GM_REASON_SIZE] = "";
        const char *reason = read_answer(it, &row, words);
        SET(it, status, row.index, gm_status_name(reason ? GM_MALFORMED : GM_OK));
        SET(it, prediction, row.index, reason ? NULL : gm_row_grid(it, &row));
        SET(it, detail, row.index, reason == words ? gm_keep_text(it, words) : reason);
    }
}

GROUP_FN(score) {
    return gm_score_puzzles(options, puzzles, grids, records);
}

void gm_score_job(job *it) {
    gm_answers_job(it);
    gm_work_on_groups(it, score);
    for (size_t i = 0; i < it->input->count && gm_is_going(it); i++) {
        table_row row = gm_row_at(it->input, it->table->takes, i);
        gm_score marks = row.reason ? (gm_score){0} : *(gm_score *)gm_row_record(it, &row);
        if (row.reason)
            SET(it, detail, i, "the puzzle itself is malformed");
        SET_COUNT(it, correct, i, marks.is_correct);
        if (marks.gave_up && gm_get(it->table, COLUMN_prediction, i).pointer) {
            SET(it, status, i, gm_status_name(GM_GAVE_UP));
            continue;
        }
        SET_COUNT(it, cells_right, i, marks.cells_right);
        SET_COUNT(it, blanks_right, i, marks.blanks_right);
    }
}
