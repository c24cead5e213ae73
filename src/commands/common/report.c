#include "commands/common/rows.h"

#include <stdio.h>

#include "grid/validate.h"

enum { MAX_TEXT = 2000, CELL_LIST_SIZE = GM_MAX_SIDE * sizeof " r25c25" };

static const char *const unit_names[] = {
    [GM_ROW] = "row", [GM_COLUMN] = "column", [GM_BOX] = "box"};

typedef struct clash_words {
    const gm_clash *clash;
    char digit[3], cells[CELL_LIST_SIZE], detail[GM_DETAIL_SIZE];
} clash_words;

static clash_words word_clash(const gm_board *board, const gm_clash *clash) {
    clash_words words;
    words.clash = clash;
    unsigned side = gm_side(board->shape);
    *gm_spell_digit(&board->alphabet, clash->digit, words.digit) = '\0';
    char *at = words.cells, times[16] = "twice";
    for (size_t i = 0; i < clash->count; i++)
        at += snprintf(at, (size_t)(words.cells + CELL_LIST_SIZE - at), "%sr%uc%u", i ? " " : "",
                       clash->cells[i] / side + 1, clash->cells[i] % side + 1);
    if (clash->count > 2)
        snprintf(times, sizeof times, "%u times", clash->count);
    int length = snprintf(words.detail, GM_DETAIL_SIZE, "%s %s in %s %u: ", words.digit, times,
                          unit_names[clash->unit], clash->index + 1U);
    snprintf(words.detail + length, GM_DETAIL_SIZE - (size_t)length, "%s", words.cells);
    return words;
}

void gm_describe_first_clash(const gm_board *board, const uint8_t *puzzle,
                             char detail[GM_DETAIL_SIZE]) {
    gm_clash clash;
    gm_find_clashes(board->shape, puzzle, &clash, 1);
    clash_words words = word_clash(board, &clash);
    memcpy(detail, words.detail, GM_DETAIL_SIZE);
}

/* Cuts before a character of UTF-8, not inside one. */
static gm_span shortened(gm_span text) {
    if (gm_length(text) <= MAX_TEXT)
        return text;
    text.end = text.at + MAX_TEXT;
    for (int i = 0; i < 3 && (*text.end & 0xc0) == 0x80; i++)
        text.end--;
    return text;
}

GM_OWN_COLUMN(unit, WORD, clash_words, unit_names[own->clash->unit]);
GM_OWN_COLUMN(index, COUNT, clash_words, own->clash->index + 1U);
GM_OWN_COLUMN(digit, WORD, clash_words, own->digit);
GM_OWN_COLUMN(cells, WORD, clash_words, own->cells);
GM_ROW_COLUMN(text, TEXT, true, shortened(row->record->text));

const gm_column *const gm_report_columns[] = {
    &gm_id_column, &gm_file_column, &gm_line_column, &gm_status_column, &unit_column,
    &index_column, &digit_column,   &cells_column,   &gm_detail_column, &text_column,
    NULL,
};

void gm_report_row(gm_buffer *to, const gm_table *report, const gm_row *row) {
    gm_row entry = *row;
    entry.own = NULL;
    if (row->status == GM_MALFORMED || row->status == GM_UNSOLVABLE)
        report->sink->put_row(to, report, &entry, NULL);
    if (row->status != GM_INVALID)
        return;
    gm_clash clashes[GM_MAX_CLASHES];
    size_t count = gm_find_clashes(row->board->shape, row->puzzle, clashes, GM_MAX_CLASHES);
    for (size_t i = 0; i < count; i++) {
        clash_words words = word_clash(row->board, &clashes[i]);
        entry.own = &words;
        entry.detail = words.detail;
        report->sink->put_row(to, report, &entry, NULL);
    }
}
