#include "commands/rows/rows.h"

#include "grid/rules/breaches.h"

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

typedef struct reporter {
    gm_buffer *to;
    const gm_table *report;
    gm_row entry;
} reporter;

static void report_breach(void *context, const gm_clash_words *breach) {
    reporter *it = context;
    it->entry.own = breach;
    it->entry.detail = breach->whole;
    it->report->sink->put_row(it->to, it->report, &it->entry, NULL);
}

void gm_report_row(gm_buffer *to, const gm_table *report, const gm_row *row) {
    reporter it = {to, report, *row};
    it.entry.own = NULL;
    if (row->status == GM_MALFORMED || row->status == GM_UNSOLVABLE || row->status == GM_GAVE_UP)
        report->sink->put_row(to, report, &it.entry, NULL);
    if (row->status == GM_INVALID)
        gm_each_breach(&row->puzzle, report_breach, &it);
}
