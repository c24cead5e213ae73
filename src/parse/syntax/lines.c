#include "parse/syntax/lines.h"

#include "base/unicode.h"
#include "gridmill/gridmill.h"
#include "parse/csv.h"
#include "parse/spellings.h"

enum {
    LONG_GRID = 64,
    GRID_CHARACTERS =
        32, /* so many digits and blanks are left of a grid: no date or title has them */
    CELLS_TO_OTHERS = 4, /* if they outnumber the other characters so many times */
    LONG_WORD = 60,
    END_OF_FILE_MARK = 0x1a
};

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
        return gm_starts_with(line, "//") ||
               (gm_starts_with(line, "%") && !gm_contains(line, "%7E")) ||
               gm_starts_with(line, "```");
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

bool gm_is_broken_grid(gm_span text) {
    size_t cells = 0, others = 0, word = 0, longest = 0, run = 0, longest_run = 0;
    bool has_dots = gm_contains(text, ".."), is_address = gm_find_char(text, '/');
    for (gm_span rest = text; rest.at < rest.end;) {
        int c = gm_take_folded(&rest);
        bool is_cell = gm_is_digit(c) || gm_is_one_of(c, ".-_*?");
        bool is_gap = gm_is_space(c) || gm_is_one_of(c, ",;|:[]{}\"'");
        cells += is_cell;
        others += !is_cell && !is_gap;
        word = is_gap ? 0 : word + 1;
        run = is_cell ? run + 1 : 0;
        longest = word > longest ? word : longest;
        longest_run = run > longest_run ? run : longest_run;
    }
    return (cells > CELLS_TO_OTHERS * others &&
            (cells >= GRID_CHARACTERS || longest_run > GM_MAX_COUNT_DIGITS || has_dots)) ||
           (longest >= LONG_WORD && !is_address);
}

bool gm_is_status_word(gm_span text) {
    for (gm_status status = GM_UNIQUE; status <= GM_OK; status++)
        if (gm_is_word(text, gm_status_name(status)))
            return true;
    return false;
}

/* `4..7`, unlike the dots after a sentence. */
static bool has_digit_by_dots(gm_span text) {
    for (; gm_length(text) >= 3; text.at++)
        if (text.at[1] == '.' && ((gm_is_digit(text.at[0]) && text.at[2] == '.') ||
                                  (text.at[0] == '.' && gm_is_digit(text.at[2]))))
            return true;
    return false;
}

bool gm_is_note(gm_span line) {
    line = gm_trim(line);
    return gm_has_long_word(line) && gm_find_any(line, ' ', ':', '=') < line.end &&
           *line.at != '{' && !has_digit_by_dots(line) && !gm_is_broken_grid(line) &&
           !gm_has_long_grid(line);
}

size_t gm_count_line_ends(gm_span text) {
    size_t count = 0;
    for (; text.at < text.end; text.at++)
        count += *text.at == '\n';
    return count;
}

static bool is_blank_block(const char *at, size_t size, uint8_t *line_ends) {
    uint8_t others = 0, count = 0;
    for (size_t i = 0; i < size; i++) {
        others |= (at[i] != ' ') & ((uint8_t)(at[i] - '\t') > '\r' - '\t');
        count = (uint8_t)(count + (at[i] == '\n'));
    }
    *line_ends = count;
    return !others;
}

void gm_skip_blank_lines(gm_framer *framer, gm_span *text) {
    enum { BLOCK = 128 }; /* which the compiler makes a few vectors, and whose count fits a byte */
    gm_span rest = *text;
    if (rest.at == rest.end || !gm_is_space(*rest.at))
        return;
    for (uint8_t line_ends; gm_length(rest) >= BLOCK && gm_is_space(rest.at[BLOCK - 1]) &&
                            is_blank_block(rest.at, BLOCK, &line_ends);
         rest.at += BLOCK)
        framer->line += line_ends;
    for (; rest.at < rest.end && gm_is_space(*rest.at); rest.at++)
        framer->line += *rest.at == '\n';
    while (rest.at > text->at && rest.at[-1] != '\n')
        rest.at--;
    *text = rest;
}

static bool is_header(const gm_framer *framer, gm_span line) {
    line.at += gm_starts_with(line, "\ufeff") ? strlen("\ufeff") : 0;
    return line.at < line.end &&
           (gm_is_same(line, framer->header) || gm_starts_with(line, GM_FORUM_MARK));
}

/* `n = 9;`, as a MiniZinc data file has beside its array. */
static bool sets_a_number(gm_span line) {
    const char *equals = gm_find_char(line, '=');
    line = gm_trim(line);
    gm_span value =
        equals ? gm_trim((gm_span){equals + 1, line.end - (line.end[-1] == ';')}) : line;
    return equals && gm_is_letter(*line.at) && gm_length(value) <= GM_MAX_COUNT_DIGITS &&
           gm_read_count(value, &(uint64_t){0});
}

bool gm_skip_line(gm_framer *framer, gm_span line) {
    const gm_dialect *dialect = framer->dialect;
    if (is_header(framer, line)) {
        framer->skipped.headers++;
        return true;
    }
    if (gm_starts_like_a_grid(line) && !dialect->has_notes)
        return false;
    if (!dialect->hash_is_data && gm_is_comment(line)) {
        framer->skipped.comments++;
        return true;
    }
    if (*dialect->title && gm_starts_with(line, dialect->title) && !gm_has_long_grid(line)) {
        framer->skipped.titles++;
        return true;
    }
    if ((dialect->has_notes && gm_is_note(line)) ||
        (dialect->syntax == &gm_lists_syntax && sets_a_number(line))) {
        framer->skipped.notes++;
        return true;
    }
    return gm_is_empty_line(line) && !(dialect->trusts_quotes && gm_find_char(line, '"'));
}

bool gm_find_first_line(gm_framer *framer, gm_span *text, bool is_whole, gm_span *line,
                        gm_span *rest) {
    for (*rest = *text; gm_take_whole_line(rest, is_whole, line); *text = *rest) {
        if (!gm_skip_line(framer, *line))
            return true;
        framer->line++;
        gm_skip_blank_lines(framer, rest);
    }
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
    return GM_FIELD_TEXT;
}

/* `# 2: ok`, which is all that `--format grid` puts between two grids. */
static bool is_drawn_title(gm_span line) {
    uint64_t id;
    const char *colon = gm_starts_with(line, "# ") ? gm_find_char(line, ':') : NULL;
    if (!colon || !gm_read_count((gm_span){line.at + 2, colon}, &id))
        return false;
    gm_span status = {colon + 1, line.end};
    status.end = gm_find_any(status, ':', ':', ':');
    return gm_is_status_word(gm_trim(status));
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
        if (!has_line || gm_is_empty_line(line) || is_drawn_title(line))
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
