/* Fields with a separator between them.
 *
 * A program writes CSV, in which only quotes hide a separator. People and print() are looser: there
 * brackets hide it too, as in `7,[[4,3],[9,5]]`, and a full-width comma is a comma. A record is
 * read as CSV if that gives it the file's number of fields, and loosely if not. */
#include "base/unicode.h"
#include "parse/csv.h"
#include "parse/syntax/lines.h"

/* A quote that stays open for longer is plain text. */
enum { LONGEST_QUOTE = 512 << 10 };

static bool is_one_character(char separator) {
    return separator >= '\t' && separator != ' ';
}

static bool is_separator(int c, char separator) {
    if (separator == ' ')
        return gm_is_space(c);
    if (separator == GM_ANY_SEPARATOR)
        return gm_is_space(c) || c == ',' || c == ';' || c == '|' || c == ':';
    return c == separator;
}

static void skip_spaces(gm_span *text, char separator) {
    for (gm_span next = *text; next.at < next.end; *text = next) {
        int c = gm_take_folded(&next);
        if (!gm_is_space(c) || (c == '\t' && separator == '\t'))
            return;
    }
}

/* How many bytes at the start, up to a vector's, are surely neither separators nor brackets. */
static size_t count_ordinary(gm_span text, char separator) {
    if (gm_length(text) < sizeof(gm_bytes))
        return 0;
    gm_bytes bytes = gm_load_bytes(text.at);
    return gm_first_byte((gm_bytes)((bytes <= ' ') | (bytes >= 0x80) |
                                    (bytes == (uint8_t)separator) | ((bytes | 0x20) == '{') |
                                    (bytes == ',') | (bytes == ';') | (bytes == '|') |
                                    (bytes == ':')));
}

static void take_loose_field(gm_fields *fields, gm_span *text) {
    gm_span rest = fields->rest;
    char separator = fields->dialect->separator;
    skip_spaces(&rest, separator);
    text->at = rest.at;
    const char *closed = gm_starts_with(rest, "\"") ? gm_csv_end_of_quotes(rest) : NULL;
    rest.at = closed ? closed : rest.at;
    int c = -1;
    for (text->end = rest.at; rest.at < rest.end; text->end = rest.at) {
        size_t ordinary = count_ordinary(rest, separator);
        if (ordinary) {
            rest.at += ordinary;
        } else if (gm_json_opens(*rest.at) && !fields->has_unmatched_bracket) {
            /* One failed search is enough: more would take quadratic time. */
            closed = gm_json_end_of_brackets(rest);
            fields->has_unmatched_bracket = !closed;
            rest.at = closed ? closed : rest.at + 1;
        } else if (is_separator(c = gm_take_folded(&rest), separator)) {
            break;
        }
    }
    bool by_space = gm_is_space(c) && separator != '\t';
    if (by_space)
        skip_spaces(&rest, separator);
    fields->has_ended = text->end == rest.end || (by_space && rest.at == rest.end);
    fields->rest = rest;
}

static size_t count_csv_fields(gm_span row, char separator) {
    size_t count = 1;
    for (; (row.at = gm_csv_first_field(row, separator).end) < row.end; row.at++)
        count++;
    return count;
}

/* Without a bracket or a character beyond ASCII, the two ways agree. */
static bool may_be_loose(gm_span record) {
    gm_bytes found = {0};
    for (; gm_length(record) >= sizeof found; record.at += sizeof found) {
        gm_bytes bytes = gm_load_bytes(record.at);
        found |= (gm_bytes)((bytes | 0x20) == '{') | (gm_bytes)(bytes >= 0x80);
    }
    while (record.at < record.end && (*record.at | 0x20) != '{' && (uint8_t)*record.at < 0x80)
        record.at++;
    return record.at < record.end || gm_first_byte(found) < sizeof found;
}

static bool is_loose(const gm_dialect *dialect, gm_span record) {
    return !is_one_character(dialect->separator) ||
           (!dialect->is_literal && may_be_loose(record) &&
            count_csv_fields(record, dialect->separator) != dialect->fields);
}

static bool next_field(gm_fields *fields, gm_field *field) {
    const gm_dialect *dialect = fields->dialect;
    if (!fields->has_begun)
        fields->is_loose = is_loose(dialect, fields->rest);
    if (fields->is_loose) {
        take_loose_field(fields, &field->text);
        return true;
    }
    field->text = gm_csv_first_field(fields->rest, dialect->separator);
    fields->has_ended = field->text.end == fields->rest.end;
    fields->rest.at = fields->has_ended ? field->text.end : field->text.end + 1;
    if (!dialect->keeps_spaces)
        skip_spaces(&field->text, dialect->separator);
    return true;
}

/* Whether a row of several lines is rather several rows, of which two have a stray quote. */
static bool swallows_puzzles(const gm_dialect *dialect, gm_span row) {
    size_t lines = 0, grids = 0, rows = 0, fields = gm_count_fields(dialect, row);
    for (; row.at < row.end; lines++) {
        gm_span line = gm_take_line(&row);
        bool has_grid = gm_has_long_grid(line);
        grids += has_grid;
        rows += has_grid && gm_count_fields(dialect, line) == fields;
    }
    bool has_the_fields = fields > 1 && (fields == dialect->fields || !dialect->fields);
    return has_the_fields ? lines > 2 && rows == lines : grids > 1;
}

/* Extends a line over the line ends that its quotes hold, and takes those lines off `rest`. Quotes
 * that do not close properly are plain text, so that they cost one record at most. Returns false if
 * that takes more text to decide. */
static bool join_quoted_lines(const gm_dialect *dialect, gm_span *line, gm_span *rest,
                              bool is_whole) {
    const char own[] = {dialect->separator, '\0'};
    bool is_believed =
        dialect->trusts_quotes && dialect->is_literal; /* a table of long responses */
    bool is_cut = !is_believed && rest->end - line->at > LONGEST_QUOTE;
    const char *end = is_cut ? line->at + LONGEST_QUOTE : rest->end;
    if (line->end > end)
        return true;
    gm_span row = *line;
    gm_csv_row kind = gm_csv_extend_row(&row, end, is_one_character(*own) ? own : ",;\t");
    if (kind == GM_CSV_WHOLE && row.end == line->end)
        return true;
    bool is_ended = kind != GM_CSV_UNFINISHED && gm_find_char((gm_span){row.end, end}, '\n');
    if (!is_ended && !is_whole && !is_cut)
        return false;
    if (kind == GM_CSV_WHOLE && (is_ended || !is_cut) &&
        (dialect->trusts_quotes || !swallows_puzzles(dialect, row))) {
        *line = row;
        rest->at = row.end;
        gm_take_line(rest);
    }
    return true;
}

static bool has_number(gm_span row, char separator) {
    for (const char *at = row.at + 1; at < row.end; at++)
        if (gm_is_digit(*at) && (at[-1] == separator || at[-1] == '#'))
            return true;
    return false;
}

/* Whether a row whose first line looks empty or like a comment is one of the table's, such as
 * `#1 hardest,53..7` or the header `#,puzzle`. It must have the table's fields, and not be a
 * sentence with a comma. */
static bool is_table_row(const gm_framer *framer, gm_span row) {
    const gm_dialect *dialect = framer->dialect;
    size_t fields = count_csv_fields(row, dialect->separator);
    bool has_header = gm_length(framer->header);
    if (gm_is_empty_line(row))
        return false;
    if (fields < 2 || (fields != dialect->fields && (dialect->fields || !gm_find_char(row, '\n')) &&
                       !(has_header && fields == gm_count_fields(dialect, framer->header))))
        return false;
    if (gm_find_char(row, '\n') ||
        gm_has_long_grid((gm_span){gm_csv_first_field(row, dialect->separator).end, row.end}))
        return true;
    if (dialect->separator == ',' && gm_contains(row, ", ") && !gm_has_long_grid(row))
        return false;
    return has_header || (!framer->has_framed && *row.at == '#' && row.at[1] != ' ' &&
                          !has_number(row, dialect->separator));
}

/* Whether a line is the header in another order, with another name over the grid. It begins a
 * second table, whose solutions would pass for puzzles. */
static bool moves_the_grid(const gm_framer *framer, gm_span line) {
    gm_span header = framer->header, was, is;
    if (gm_length(line) != gm_length(header) ||
        !gm_field_at(framer->dialect, header, framer->grid_field, &was) ||
        !gm_length(gm_unquoted(was)) || !gm_is_letter(*gm_unquoted(was).at) ||
        !gm_field_at(framer->dialect, line, framer->grid_field, &is) || gm_is_same(was, is))
        return false;
    int surplus[256] = {0}, none[256] = {0};
    for (size_t i = 0; i < gm_length(line); i++) {
        surplus[(uint8_t)line.at[i]]++;
        surplus[(uint8_t)header.at[i]]--;
    }
    return memcmp(surplus, none, sizeof none) == 0;
}

static __attribute__((noinline)) bool next_any_row(gm_framer *framer, gm_span *text, bool is_whole,
                                                   gm_record *record) {
    const gm_dialect *dialect = framer->dialect;
    gm_span line;
    for (gm_span rest = *text; gm_take_whole_line(&rest, is_whole, &line); *text = rest) {
        gm_skipped before = framer->skipped;
        bool is_skipped = gm_skip_line(framer, line);
        bool is_in_doubt = is_skipped && framer->skipped.headers == before.headers &&
                           framer->skipped.titles == before.titles &&
                           framer->skipped.notes == before.notes &&
                           gm_is_one_of(dialect->separator, ",;\t|");
        gm_span row = line, after = rest;
        if ((!is_skipped || is_in_doubt) && gm_find_char(line, '"') &&
            !join_quoted_lines(dialect, &row, &after, is_whole)) {
            framer->skipped = before;
            return false;
        }
        if (is_skipped && !(is_in_doubt && is_table_row(framer, row))) {
            framer->line++;
            gm_skip_blank_lines(framer, &rest);
            continue;
        }
        framer->skipped = before;
        if (moves_the_grid(framer, row)) {
            framer->error = "the header recurs in another order; read each table on its own";
            return false;
        }
        if (dialect->holds_lists && !gm_check_nesting(framer, row))
            return false;
        *record = (gm_record){row, framer->line++, 0};
        for (gm_span more = {rest.at, after.at}; more.at < more.end; gm_take_line(&more))
            framer->line++;
        *text = after;
        return true;
    }
    return false;
}

/* Most rows are one line with no quote that can be no header, comment, title or note. */
static bool next_row(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record) {
    gm_span rest = *text, line;
    if (!gm_take_whole_line(&rest, is_whole, &line) || !gm_starts_like_a_grid(line) ||
        gm_length(line) == gm_length(framer->header) || framer->dialect->holds_lists ||
        framer->dialect->has_notes || gm_find_char(line, '"'))
        return next_any_row(framer, text, is_whole, record);
    *record = (gm_record){line, framer->line++, 0};
    *text = rest;
    return true;
}

const gm_syntax gm_delimited_syntax = {
    .description = "one grid a line",
    .next_record = next_row,
    .frames_from_any_record = true,
    .next_field = next_field,
    .put_value = gm_put_plain_value,
    .has_preamble = true,
};

const gm_syntax gm_lists_syntax = {
    .description = "grids in brackets",
    .next_record = gm_next_bracketed,
    .next_field = next_field,
    .put_value = gm_put_plain_value,
    .has_preamble = true,
};
