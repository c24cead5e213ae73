#include "jobs/report.h"

#include <stdio.h>

#include "base/escape.h"
#include "grid/validate.h"

enum { MAX_TEXT = 2000, CELL_LIST_SIZE = GM_MAX_SIDE * sizeof " r25c25" };

static const char *const unit_names[] = {
    [GM_ROW] = "row", [GM_COLUMN] = "column", [GM_BOX] = "box"};

typedef struct clash_words {
    char digit[3], cells[CELL_LIST_SIZE], detail[GM_DETAIL_SIZE];
} clash_words;

static clash_words word_clash(const gm_board *board, const gm_clash *clash) {
    clash_words words;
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

static void put_origin(gm_buffer *to, const gm_row *row) {
    static gm_column_fn *const columns[] = {gm_put_id, gm_put_file, gm_put_line, gm_put_status};
    for (size_t i = 0; i < GM_COUNT(columns); i++) {
        columns[i](to, row);
        gm_put_char(to, ',');
    }
}

static void put_text(gm_buffer *to, gm_span text) {
    if (gm_length(text) > MAX_TEXT)
        for (text.end = text.at + MAX_TEXT; text.end > text.at + MAX_TEXT - 3 &&
                                            (*text.end & 0xc0) == 0x80;) /* inside a character */
            text.end--;
    gm_put_char(to, ',');
    gm_put_csv_text(to, text);
    gm_put_char(to, '\n');
}

static void report_clashes(gm_buffer *to, const gm_row *row) {
    gm_clash clashes[GM_MAX_CLASHES];
    size_t count = gm_find_clashes(row->board->shape, row->puzzle, clashes, GM_MAX_CLASHES);
    for (const gm_clash *clash = clashes; clash < clashes + count; clash++) {
        clash_words words = word_clash(row->board, clash);
        put_origin(to, row);
        gm_put_format(to, "%s,%u,%s,%s,%s", unit_names[clash->unit], clash->index + 1U, words.digit,
                      words.cells, words.detail);
        put_text(to, row->record->text);
    }
}

void gm_report_row(gm_buffer *to, const gm_row *row) {
    if (row->status == GM_INVALID) {
        report_clashes(to, row);
    } else if (row->status == GM_MALFORMED || row->status == GM_UNSOLVABLE) {
        put_origin(to, row);
        gm_put_string(to, ",,,,");
        gm_put_detail(to, row);
        put_text(to, row->record->text);
    }
}
