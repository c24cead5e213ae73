/* What the syntaxes share: lines, those that are no records, and brackets that span them. */
#pragma once

#include "parse/syntax.h"

#define GM_TOO_DEEP "brackets nest more than 64 deep, which is the limit"

/* How the header of the Sudoku forum's collections starts. Options follow, and then the names. */
#define GM_FORUM_MARK "#!sudoku"

enum { GM_MAX_COUNT_DIGITS = 11 }; /* a longer number is what is left of a grid */

/* Takes a line off `text`, unless it may be unfinished. */
static inline bool gm_take_whole_line(gm_span *text, bool is_whole, gm_span *line) {
    gm_span rest = *text;
    *line = gm_take_line(&rest);
    if (text->at == text->end || (!is_whole && rest.at[-1] != '\n'))
        return false;
    *text = rest;
    return true;
}

/* As one test, since a branch between digit and dot would be mispredicted. */
static inline bool gm_starts_like_a_grid(gm_span line) {
    return line.at < line.end && *line.at >= '.' && *line.at <= '9' && *line.at != '/';
}

/* Nothing but white space, separators and empty quotes, as a spreadsheet writes an empty row. */
bool gm_is_empty_line(gm_span line);
bool gm_is_comment(gm_span line);

/* Whether a text has a run of digits and blanks so long that it can only be a grid. */
bool gm_has_long_grid(gm_span text);

/* Whether a text is what is left of a grid: mostly digits and blanks, and too many for a date; or
 * with a row of dots; or one very long word. */
bool gm_is_broken_grid(gm_span text);

/* Whether a text is what `--format line` writes in place of a grid. */
bool gm_is_status_word(gm_span text);

/* Whether a line is words, such as `Guesses: 0`, and nothing in it may be left of a grid. */
bool gm_is_note(gm_span line);

size_t gm_count_line_ends(gm_span text);

/* Takes the whole lines of white space off the start of `text`, many at a time. */
void gm_skip_blank_lines(gm_framer *framer, gm_span *text);

/* Whether a line is empty, or the header, a comment, a title or a note, which it counts. */
bool gm_skip_line(gm_framer *framer, gm_span line);

/* Takes the lines that gm_skip_line skips off `text`, and gives the next line, and the text after
 * that in `rest`. Returns false if there is no such whole line. */
bool gm_find_first_line(gm_framer *framer, gm_span *text, bool is_whole, gm_span *line,
                        gm_span *rest);

/* Whether a line keeps within the limit of nesting. If not, this sets the framer's error. */
bool gm_check_nesting(gm_framer *framer, gm_span line);

/* As gm_next_record, for whole lines up to where their brackets close. */
bool gm_next_bracketed(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record);

/* A gm_syntax's put_value, for fields that may be quoted as in CSV. */
gm_field_type gm_put_plain_value(gm_buffer *to, const gm_dialect *dialect, gm_span text);
