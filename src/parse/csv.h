/* The CSV scanner: RFC 4180, with any separator. A quote counts only at the start of a field. */
#pragma once

#include "base/buffer.h"

/* Past the quote that closes the one at the start of `text`; NULL if none does. */
const char *gm_csv_end_of_quotes(gm_span text);

/* Whether the whole text is one quoted field. */
static inline bool gm_csv_is_quoted(gm_span text) {
    return gm_starts_with(text, "\"") && gm_csv_end_of_quotes(text) == text.end;
}

typedef enum gm_csv_row {
    GM_CSV_WHOLE,
    GM_CSV_UNFINISHED, /* the text ends inside quotes */
    GM_CSV_STRAY       /* quotes span lines, and then close in the middle of a field */
} gm_csv_row;

/* Extends `row`, the first line of a text that goes on to `end`, over the line ends that its
 * quoted fields hold. */
gm_csv_row gm_csv_extend_row(gm_span *row, const char *end, const char *separators);

/* The first field of a row, as it is written. */
gm_span gm_csv_first_field(gm_span row, char separator);

/* A shortcut for short fields. It takes `count` of them and their separators off `row` if they are
 * words of ASCII with no quote or bracket, and else returns false. */
static inline bool gm_csv_skip_plain_fields(gm_span *row, char separator, size_t count) {
    for (; count; count--, row->at++) {
        const char *start = row->at;
        for (; row->at < row->end && *row->at != separator; row->at++) {
            uint8_t c = (uint8_t)*row->at;
            if (c <= '"' || c > 'z' || c == '[')
                return false;
        }
        if (separator < '\t' || row->at == start || row->at == row->end)
            return false;
    }
    return true;
}

/* Appends what a quoted field holds. */
void gm_csv_put_unquoted(gm_buffer *to, gm_span field);
