#include "parse/syntax/lines.h"

#include "base/unicode.h"
#include "parse/csv.h"

enum { LONG_GRID = 64, END_OF_FILE_MARK = 0x1a };

bool gm_is_empty_line(gm_span line) {
    while (line.at < line.end) {
        int c = gm_take_folded(&line);
        if (!gm_is_space(c) && c != ',' && c != ';' && c != '"' && c != END_OF_FILE_MARK)
            return false;
    }
    return true;
}

bool gm_is_comment(gm_span line) {
    /* What a spreadsheet puts in place of a value is a lost record, not a remark. */
    static const char *const errors[] = {"#N/A", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#DIV/0!"};
    for (gm_span rest = line; rest.at < rest.end && gm_is_space(gm_take_folded(&rest));)
        line = rest;
    if (!gm_starts_with(line, "#"))
        return gm_starts_with(line, "//") || gm_starts_with(line, "```");
    for (size_t i = 0; i < GM_COUNT(errors); i++)
        if (gm_starts_with(line, errors[i]))
            return false;
    return true;
}

bool gm_has_long_grid(gm_span text) {
    size_t run = 0;
    for (; text.at < text.end && run < LONG_GRID; text.at++)
        run = gm_is_digit(*text.at) || gm_is_one_of(*text.at, ".-_*?xX") ? run + 1 : 0;
    return run == LONG_GRID;
}

static bool is_header(const gm_framer *framer, gm_span line) {
    line.at += gm_starts_with(line, "\ufeff") ? strlen("\ufeff") : 0;
    return line.at < line.end && gm_is_same(line, framer->header);
}

bool gm_skip_line(gm_framer *framer, gm_span line) {
    const gm_dialect *dialect = framer->dialect;
    if (is_header(framer, line)) {
        framer->skipped.headers++;
        return true;
    }
    if (gm_starts_like_a_grid(line))
        return false;
    if (!dialect->hash_is_data && gm_is_comment(line)) {
        framer->skipped.comments++;
        return true;
    }
    if (*dialect->title && gm_starts_with(line, dialect->title) && !gm_has_long_grid(line)) {
        framer->skipped.titles++;
        return true;
    }
    return gm_is_empty_line(line);
}

bool gm_find_first_line(gm_framer *framer, gm_span *text, bool is_whole, gm_span *line,
                        gm_span *rest) {
    for (*rest = *text; gm_take_whole_line(rest, is_whole, line); *text = *rest, framer->line++)
        if (!gm_skip_line(framer, *line))
            return true;
    return false;
}

/* How many brackets are open after a line, given how many were before it. */
static size_t depth_after(gm_framer *framer, gm_span line, size_t depth) {
    for (char mark; (mark = gm_json_take_mark(&line)) != 0;) {
        depth += gm_json_opens(mark);
        depth -= gm_json_closes(mark) && depth;
        if (depth > GM_MAX_NESTING)
            framer->error = GM_TOO_DEEP;
    }
    return depth;
}

bool gm_check_nesting(gm_framer *framer, gm_span line) {
    /* Few lines have so many brackets, and merely counting them is far quicker. */
    size_t brackets = 0;
    for (gm_span rest = line; (rest.at = gm_find_any(rest, '[', '{', '{')) < rest.end; rest.at++)
        brackets++;
    if (brackets > GM_MAX_NESTING)
        depth_after(framer, line, 0);
    return !framer->error;
}

static gm_span first_two_bytes(gm_span line) {
    return (gm_span){line.at, gm_length(line) < 2 ? line.end : line.at + 2};
}

/* A line that starts as the record did begins the next record, so that a lost bracket costs only
 * its own. That cannot be told in JSON that has a bracket a line and no indentation. */
bool gm_next_bracketed(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record) {
    gm_span first, rest, line;
    if (!gm_find_first_line(framer, text, is_whole, &first, &rest))
        return false;
    *record = (gm_record){first, framer->line, 0};
    uint64_t lines = 1;
    bool is_flat = gm_length(first) == 1 && rest.at < rest.end && !gm_is_space(*rest.at);
    for (size_t depth = depth_after(framer, first, 0); depth && !framer->error; lines++) {
        gm_span ahead = rest;
        bool has_line = gm_take_whole_line(&ahead, is_whole, &line);
        if (!has_line && !is_whole)
            return false;
        if (!has_line || (!is_flat && gm_is_same(first_two_bytes(first), first_two_bytes(line))))
            break;
        depth = depth_after(framer, line, depth);
        record->text.end = line.end;
        rest = ahead;
    }
    if (framer->error)
        return false;
    framer->line += lines;
    *text = rest;
    return true;
}

gm_field_type gm_put_plain_value(gm_buffer *to, const gm_dialect *dialect, gm_span text) {
    gm_span trimmed = gm_trim(text);
    if (gm_csv_is_quoted(trimmed))
        gm_csv_put_unquoted(to, trimmed);
    else
        gm_put_span(to, dialect->keeps_spaces ? text : trimmed);
    return GM_FIELD_UNTYPED;
}

static bool next_paragraph(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record) {
    gm_span rest, line;
    if (!gm_find_first_line(framer, text, is_whole, &line, &rest) ||
        !gm_check_nesting(framer, line))
        return false;
    *record = (gm_record){line, framer->line, 0};
    uint64_t lines = 1;
    for (gm_span ahead = rest;; rest = ahead, lines++) {
        bool has_line = gm_take_whole_line(&ahead, is_whole, &line);
        if (!has_line && !is_whole)
            return false;
        if (!has_line || gm_is_empty_line(line))
            break;
        record->text.end = line.end;
    }
    framer->line += lines;
    *text = rest;
    return true;
}

const gm_syntax gm_paragraphs_syntax = {
    .description = "rows of numbers, with empty lines between grids",
    .next_record = next_paragraph,
    .put_value = gm_put_plain_value,
    .needs_a_gap = true,
};
