#include "commands/common/rows.h"

#include "grid/clash_words.h"
#include "grid/validate.h"

enum { MAX_TEXT = 2000 };

/* Cuts before a character of UTF-8, not inside one. */
static gm_span shortened(gm_span text) {
    if (gm_length(text) <= MAX_TEXT)
        return text;
    text.end = text.at + MAX_TEXT;
    for (int i = 0; i < 3 && (*text.end & 0xc0) == 0x80; i++)
        text.end--;
    return text;
}

GM_OWN_COLUMN(unit, WORD, gm_clash_words, own->unit);
GM_OWN_COLUMN(index, COUNT, gm_clash_words, own->index);
GM_OWN_COLUMN(digit, WORD, gm_clash_words, own->digit);
GM_OWN_COLUMN(cells, WORD, gm_clash_words, own->cells);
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
        gm_clash_words words = gm_word_clash(row->board, &clashes[i]);
        entry.own = &words;
        entry.detail = words.whole;
        report->sink->put_row(to, report, &entry, NULL);
    }
}
