#include "parse/frame.h"

#include "base/unicode.h"
#include "parse/frame_blocks.h"
#include "parse/frame_brackets.h"

enum { MAX_QUOTED_LINES = 100, GRID_RUN = 64, END_OF_FILE_MARK = 0x1a };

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
    gm_span rest = line;
    for (int c = ' '; gm_is_space(c) && rest.at < rest.end; c = gm_take_folded(&rest))
        line = rest;
    for (size_t i = 0; i < GM_COUNT(errors); i++)
        if (gm_starts_with(line, errors[i]))
            return false;
    return gm_starts_with(line, "#") || gm_starts_with(line, "//") || gm_starts_with(line, "```");
}

/* Whether a quoted field is open at the end of the line, given whether one is at its start. A quote
 * that does not end its field sets `*stray`. */
static bool ends_in_quotes(gm_span line, bool in_quotes, bool *stray) {
    for (const char *at = line.at; (at = gm_find((gm_span){at, line.end}, '"')) != NULL; at++) {
        if (!in_quotes) {
            in_quotes = at == line.at || gm_is_one_of(at[-1], ",;\t");
        } else if (at + 1 < line.end && at[1] == '"') {
            at++;
        } else {
            in_quotes = false;
            *stray |= at + 1 < line.end && !gm_is_one_of(at[1], ",;\t");
        }
    }
    return in_quotes;
}

static bool holds_a_grid(gm_span line) {
    size_t run = 0;
    for (; line.at < line.end && run < GRID_RUN; line.at++)
        run = gm_is_digit(*line.at) || gm_is_one_of(*line.at, ".-_*?xX") ? run + 1 : 0;
    return run == GRID_RUN;
}

/* Extends a record whose line ends inside quotes to where they close. A quote that never closes
 * properly, or that would swallow another puzzle, is taken as plain text, so that it costs one
 * record at most. Returns false if that takes more text to decide. */
static bool join_quoted_lines(gm_span *rest, bool is_whole, gm_span *record, uint64_t *lines) {
    gm_span ahead = *rest, line;
    bool has_grid = holds_a_grid(*record), stray = false;
    for (uint64_t count = 2; count <= MAX_QUOTED_LINES; count++) {
        if (!gm_take_whole_line(&ahead, is_whole, &line))
            return is_whole;
        bool open = ends_in_quotes(line, true, &stray), another = holds_a_grid(line);
        if (stray || (has_grid && another))
            break;
        has_grid |= another;
        if (!open) {
            record->end = line.end;
            *rest = ahead;
            *lines = count;
            break;
        }
    }
    return true;
}

static bool is_header(const gm_framer *framer, gm_span line) {
    line = gm_starts_with(line, "\xef\xbb\xbf") ? (gm_span){line.at + 3, line.end} : line;
    return gm_length(line) == gm_length(framer->header) && line.at < line.end &&
           memcmp(line.at, framer->header.at, gm_length(line)) == 0;
}

/* As one test, since a branch between digit and dot would be mispredicted. */
static bool starts_like_a_grid(char c) {
    return c >= '.' && c <= '9' && c != '/';
}

bool gm_skip_line(gm_framer *framer, gm_span line) {
    if (is_header(framer, line)) {
        framer->skipped.headers++;
        return true;
    }
    if (line.at < line.end && starts_like_a_grid(*line.at))
        return false;
    if (!framer->framing.hash_is_data && gm_is_comment(line)) {
        framer->skipped.comments++;
        return true;
    }
    if (*framer->framing.title && gm_starts_with(line, framer->framing.title) &&
        !holds_a_grid(line)) {
        framer->skipped.titles++;
        return true;
    }
    return gm_is_empty_line(line);
}

static bool next_line(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record) {
    gm_span line;
    for (gm_span rest = *text; gm_take_whole_line(&rest, is_whole, &line); framer->line++) {
        if (gm_skip_line(framer, line)) {
            *text = rest;
            continue;
        }
        uint64_t lines = 1;
        bool stray = false;
        if (ends_in_quotes(line, false, &stray) &&
            !join_quoted_lines(&rest, is_whole, &line, &lines))
            return false;
        *record = (gm_record){line, framer->line, 0};
        framer->line += lines;
        *text = rest;
        return true;
    }
    return false;
}

static bool next_paragraph(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record) {
    gm_span rest = *text, line;
    for (;; *text = rest, framer->line++) {
        if (!gm_take_whole_line(&rest, is_whole, &line))
            return false;
        if (!gm_skip_line(framer, line))
            break;
    }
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

bool gm_next_record(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record) {
    bool found;
    if (framer->framing.kind == GM_LINES)
        found = next_line(framer, text, is_whole, record);
    else if (framer->framing.kind == GM_PARAGRAPHS)
        found = next_paragraph(framer, text, is_whole, record);
    else if (framer->framing.kind == GM_BRACKETS)
        found = !framer->error && gm_next_bracketed(framer, text, is_whole, record);
    else
        found = gm_next_block(framer, text, is_whole, record);
    framer->has_framed |= found;
    return found;
}
