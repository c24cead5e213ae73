#include "parse/csv.h"

const char *gm_csv_end_of_quotes(gm_span text) {
    do {
        text.at = gm_find_char((gm_span){text.at + 1, text.end}, '"');
        if (!text.at)
            return NULL;
    } while (++text.at < text.end && *text.at == '"'); /* two quotes stand for one */
    return text.at;
}

static bool starts_field(gm_span before, const char *separators) {
    while (before.at < before.end && before.end[-1] == ' ')
        before.end--;
    return before.at == before.end || gm_is_one_of(before.end[-1], separators);
}

gm_csv_row gm_csv_extend_row(gm_span *row, const char *end, const char *separators) {
    const char *first_end = row->end;
    for (const char *at = row->at; (at = gm_find_char((gm_span){at, row->end}, '"')) != NULL;) {
        if (!starts_field((gm_span){row->at, at}, separators)) {
            at++;
            continue;
        }
        at = gm_csv_end_of_quotes((gm_span){at, end});
        if (!at)
            return GM_CSV_UNFINISHED;
        if (at > row->end)
            row->end = gm_take_line(&(gm_span){at, end}).end;
        if (at > first_end && at < row->end && !gm_is_one_of(*at, separators))
            return GM_CSV_STRAY;
    }
    return GM_CSV_WHOLE;
}

gm_span gm_csv_first_field(gm_span row, char separator) {
    gm_span rest = row;
    while (gm_starts_with(rest, " "))
        rest.at++;
    const char *closed = gm_starts_with(rest, "\"") ? gm_csv_end_of_quotes(rest) : NULL;
    const char *end = gm_find_char((gm_span){closed ? closed : rest.at, rest.end}, separator);
    return (gm_span){row.at, end ? end : row.end};
}

void gm_csv_put_unquoted(gm_buffer *to, gm_span field) {
    gm_span rest = {field.at + 1, field.end - 1};
    for (const char *quote; (quote = gm_find_char(rest, '"')) != NULL; rest.at = quote + 2)
        gm_put_span(to, (gm_span){rest.at, quote + 1});
    gm_put_span(to, rest);
}
