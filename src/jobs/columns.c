/* The columns that several jobs have. */
#include "base/escape.h"
#include "jobs/table.h"

void gm_put_grid(gm_buffer *to, const gm_board *board, const uint8_t *cells) {
    char *at = cells ? gm_room(to, GM_MAX_GRID_TEXT) : NULL;
    if (at)
        gm_advance_to(to, gm_spell_grid(board, cells, at));
}

void gm_put_id(gm_buffer *to, const gm_row *row) {
    gm_put_count(to, row->record->id);
}

void gm_put_file(gm_buffer *to, const gm_row *row) {
    gm_put_csv_text(to, gm_span_of(gm_input_name(row->chunk->input)));
}

void gm_put_line(gm_buffer *to, const gm_row *row) {
    gm_put_count(to, row->record->line);
}

void gm_put_status(gm_buffer *to, const gm_row *row) {
    gm_put_string(to, gm_status_name(row->status));
}

void gm_put_detail(gm_buffer *to, const gm_row *row) {
    if (!row->detail)
        return;
    /* Our own words start with a letter or a digit, so they can be no formula. */
    if (strpbrk(row->detail, ",\""))
        gm_put_csv_text(to, gm_span_of(row->detail));
    else
        gm_put_printable(to, gm_span_of(row->detail));
}

void gm_put_puzzle(gm_buffer *to, const gm_row *row) {
    if (!row->marks)
        gm_put_grid(to, row->board, row->puzzle);
    for (unsigned i = 0; row->marks && i < 81 * 9; i++)
        gm_put_char(to, (char)(row->marks[i / 9] >> i % 9 & 1 ? '1' + i % 9 : '.'));
}

void gm_put_solution(gm_buffer *to, const gm_row *row) {
    gm_put_grid(to, row->board, row->solution);
}

void gm_put_answer(gm_buffer *to, const gm_row *row) {
    gm_put_grid(to, row->board, row->answer);
}

void gm_put_clues(gm_buffer *to, const gm_row *row) {
    if (row->puzzle)
        gm_put_count(to, gm_count_clues(row->board->shape, row->puzzle));
}

void gm_put_time(gm_buffer *to, const gm_row *row) {
    if (row->result)
        gm_put_count(to, row->result->time_ns);
}
