#include "parse/matrix.h"

#include "base/number.h"
#include "base/unicode.h"
#include "parse/puzzle.h"
#include "parse/syntax/lines.h"

#define OPENERS "[({"
#define CLOSERS "])}"
#define SEPARATORS ",;"
#define IGNORED "\"'\\|"

enum { LONGEST_WORD = 40 };

typedef struct parser {
    gm_span rest;
    int32_t *row, *next; /* the first cell of this row, and the next to be read */
    gm_matrix *matrix;
    char *detail;
} parser;

static int peek(gm_span text) {
    return text.at < text.end ? gm_take_folded(&text) : -1;
}

static void skip_filling(gm_span *text, const char *also) {
    for (int c;
         gm_is_space(c = peek(*text)) || gm_is_one_of(c, IGNORED) || gm_is_one_of(c, also);) {
        /* In a JSON string, a line end is spelled out. */
        text->at += c == '\\' && gm_length(*text) > 1 && gm_is_one_of(text->at[1], "nrt");
        gm_take_folded(text);
    }
}

static gm_span without_label(gm_span text) {
    skip_filling(&text, "");
    text = gm_without_assignment(text);
    skip_filling(&text, "");
    return text;
}

/* How many brackets open at the start, up to 3. */
static int opening_depth(gm_span text) {
    int depth = 0;
    while (depth < 3 && gm_is_one_of(peek(text), OPENERS)) {
        bool is_brace = gm_take_folded(&text) == '{';
        while (gm_is_space(peek(text)))
            gm_take_folded(&text);
        if (is_brace && gm_is_one_of(peek(text), "\"'"))
            return 0; /* an object */
        depth++;
    }
    return depth;
}

bool gm_starts_nested_list(gm_span text) {
    return opening_depth(without_label(text)) == 2;
}

/* Reads any number of short numbers, each with this after it and perhaps a space. Most cells are
 * such, and their lengths are random, so those take no branch. Returns whether it met a `]`. */
static bool take_short_numbers(parser *in, char separator) {
    const char *at = in->rest.at;
    int32_t *next = in->next;
    while (in->rest.end - at >= 4) {
        uint32_t first = (uint8_t)at[0] - (uint32_t)'0', second = (uint8_t)at[1] - (uint32_t)'0';
        uint32_t is_long = second <= 9;
        const char *after = at + 1 + is_long;
        if (first > 9 || (*after != separator && *after != ']'))
            break;
        *next++ = (int32_t)(first + ((9 * first + second) & -is_long));
        at = after;
        if (*at == ']')
            break;
        at++;
        while (at < in->rest.end && *at == ' ')
            at++;
    }
    in->rest.at = at;
    in->next = next;
    return at < in->rest.end && *at == ']';
}

static bool refuse_cell(const parser *in, const char *what) {
    return gm_refuse(in->detail, "r%zuc%zu %s", in->matrix->rows + 1,
                     (size_t)(in->next - in->row) + 1, what);
}

static bool ends_word(int c) {
    return !gm_is_digit(c) &&
           (c < 0 || gm_is_space(c) || gm_is_one_of(c, CLOSERS SEPARATORS OPENERS IGNORED));
}

static bool take_number(parser *in) {
    char word[LONGEST_WORD];
    size_t length = 0;
    bool is_digits = true;
    for (int c; !ends_word(c = peek(in->rest)); length++) {
        gm_take_folded(&in->rest);
        is_digits &= gm_is_digit(c);
        if (length < LONGEST_WORD)
            word[length] = (char)(c < 0x80 ? c : '?');
    }
    gm_number_kind kind = length <= LONGEST_WORD
                              ? gm_read_integer((gm_span){word, word + length}, in->next)
                          : is_digits ? GM_TOO_LARGE
                                      : GM_NO_INTEGER;
    if (kind != GM_INTEGER)
        return refuse_cell(in,
                           kind == GM_TOO_LARGE ? "does not fit 32 bits" : "is not a whole number");
    in->next++;
    return true;
}

/* Reads cells up to a closing bracket or the end. */
static bool take_row(parser *in) {
    char usual = ',';
    for (bool is_due = true;;) { /* a separator now would leave a cell empty */
        const int32_t *before = in->next;
        if (take_short_numbers(in, usual))
            return true;
        is_due = in->next == before ? is_due : usual != ' ';
        int c = peek(in->rest);
        if (!ends_word(c) || gm_is_one_of(c, OPENERS)) {
            if (!take_number(in))
                return false;
            is_due = false;
            c = peek(in->rest);
            usual = (char)(c == ' ' || c == '\t' || c == ';' ? c : ',');
        }
        if (c < 0 || gm_is_one_of(c, CLOSERS))
            return true;
        if (gm_is_one_of(c, SEPARATORS)) {
            gm_take_folded(&in->rest);
            if (is_due && !gm_is_empty_line(in->rest))
                return refuse_cell(in, "is empty");
            in->rest.at = is_due ? in->rest.end : in->rest.at;
            is_due = true;
        }
        skip_filling(&in->rest, "");
    }
}

static bool end_row(parser *in) {
    gm_matrix *matrix = in->matrix;
    size_t length = (size_t)(in->next - in->row);
    in->row = in->next;
    if (!matrix->rows++)
        matrix->cols = length;
    return length == matrix->cols ||
           gm_refuse(in->detail, "row %zu has %zu cell%s, expected %zu", matrix->rows, length,
                     gm_plural(length), matrix->cols);
}

static bool take_lists(parser *in) {
    gm_take_folded(&in->rest);
    for (;;) {
        /* The usual text between two rows needs no closer look. */
        if (gm_starts_with(in->rest, ",[")) {
            in->rest.at += 2;
        } else {
            skip_filling(&in->rest, SEPARATORS);
            int c = in->rest.at < in->rest.end ? gm_take_folded(&in->rest) : -1;
            if (gm_is_one_of(c, CLOSERS))
                break;
            if (!gm_is_one_of(c, OPENERS))
                return gm_refuse(in->detail, "a bracket is missing after row %zu",
                                 in->matrix->rows);
        }
        if (!take_row(in))
            return false;
        if (in->rest.at == in->rest.end)
            return gm_refuse(in->detail, "row %zu is never closed", in->matrix->rows + 1);
        gm_take_folded(&in->rest);
        if (!end_row(in))
            return false;
    }
    skip_filling(&in->rest, SEPARATORS ")");
    return in->rest.at == in->rest.end || gm_is_comment(in->rest) ||
           gm_starts_with(in->rest, "dtype") ||
           gm_refuse(in->detail, "text follows the bracket after row %zu", in->matrix->rows);
}

static bool is_rule(gm_span line) {
    for (; line.at < line.end; line.at++)
        if (!gm_is_one_of(*line.at, "+-=| "))
            return false;
    return true;
}

/* Whether semicolons stand between rows, as in MATLAB's `[4 3 8; 9 5 1]`. */
static bool has_rows_within(gm_span line) {
    const char *semicolon = gm_find_char(line, ';');
    gm_span first = gm_trim((gm_span){line.at, semicolon ? semicolon : line.at});
    return semicolon && (gm_find_char(first, ',') || gm_find_char(first, ' '));
}

static gm_span take_row_text(gm_span *text, bool *by_semicolons) {
    gm_span line = gm_take_line(&(gm_span){text->at, text->end});
    const char *semicolon = gm_find_char(line, ';');
    *by_semicolons |= has_rows_within(line) && !gm_is_comment(line);
    if (!*by_semicolons || !semicolon || gm_is_empty_line((gm_span){semicolon, line.end}))
        return gm_take_line(text);
    text->at = semicolon + 1;
    return (gm_span){line.at, semicolon};
}

/* Whether each pair of brackets holds one number: so `--format grid` marks a magic window. */
static bool has_marked_cells(gm_span line) {
    bool is_open = false, has_any = false;
    for (const char *at = line.at; at < line.end; at++) {
        bool ends_number = is_open && gm_is_digit(at[-1]) && !gm_is_digit(*at);
        if (ends_number != (*at == ']') || (is_open && *at == '[') ||
            !(gm_is_digit(*at) || gm_is_one_of(*at, "[]- \t")))
            return false;
        is_open = *at == '[' || (is_open && *at != ']');
        has_any |= is_open;
    }
    return has_any && !is_open;
}

static bool take_marked_row(parser *in) {
    for (skip_filling(&in->rest, "[]"); in->rest.at < in->rest.end; skip_filling(&in->rest, "[]"))
        if (!take_number(in))
            return false;
    return end_row(in);
}

static bool take_lines(parser *in) {
    bool by_semicolons = false;
    for (gm_span text = in->rest; text.at < text.end;) {
        in->rest = take_row_text(&text, &by_semicolons);
        if (gm_is_comment(in->rest) || (gm_length(in->rest) > 2 && is_rule(in->rest)))
            continue;
        if (gm_find_char(in->rest, '[') && has_marked_cells(in->rest)) {
            if (!take_marked_row(in))
                return false;
            continue;
        }
        const char *remark = gm_find_char(in->rest, '#');
        in->rest.end = remark && remark > in->rest.at && remark[-1] == ' ' ? remark : in->rest.end;
        skip_filling(&in->rest, OPENERS);
        in->rest = gm_trim(in->rest);
        const char *gap = memmem(in->rest.at, gm_length(in->rest), "\t\t", 2);
        in->rest.end = gap ? gap : in->rest.end;
        if (!take_row(in))
            return false;
        if (gap)
            return refuse_cell(in, "is empty");
        skip_filling(&in->rest, CLOSERS SEPARATORS);
        if (in->rest.at < in->rest.end)
            return refuse_cell(in, "follows a closing bracket");
        if (!end_row(in))
            return false;
    }
    return true;
}

static bool take_sudoku(parser *in, const gm_layout *layout, gm_span record) {
    gm_puzzle_store puzzle;
    puzzle.board.shape = (gm_shape){3, 3};
    if (!gm_read_plain(layout, record, 9, puzzle.cells) &&
        !gm_read_puzzle(layout, record, &puzzle, in->detail))
        return false;
    size_t side = gm_side(puzzle.board.shape);
    for (size_t row = 0; row < side; row++) {
        for (size_t column = 0; column < side; column++, in->next++)
            if ((*in->next = puzzle.cells[row * side + column]) == 0)
                return refuse_cell(in, "is blank; a Sudoku must be complete, so solve it first");
        end_row(in);
    }
    return true;
}

bool gm_read_matrix(const gm_layout *layout, gm_span record, gm_buffer *store, gm_matrix *matrix,
                    char detail[GM_DETAIL_SIZE]) {
    gm_span text = record;
    int32_t *cells = gm_array(store, gm_length(record) / 2 + GM_MAX_CELLS, sizeof *cells);
    *matrix = (gm_matrix){.cells = cells};
    parser in = {.row = cells, .next = cells, .matrix = matrix, .detail = detail};
    if (!cells)
        return gm_refuse(detail, "out of memory");
    if (layout->dialect.fields <= 1 && gm_starts_with(record, "[[")) {
        in.rest = record;
        return take_lists(&in);
    }
    bool has_place = gm_find_place(&layout->dialect, &layout->place, record, &text);
    in.rest = without_label(text);
    /* Some lines of a file may have a label like `grid =`, and others none. */
    if ((layout->dialect.fields <= 1 || !gm_starts_with(in.rest, "[")) &&
        gm_starts_nested_list(record))
        in.rest = without_label(record);
    else if (!has_place)
        return take_sudoku(&in, layout, record); /* which words the missing field */
    if (opening_depth(in.rest) >= 2 || gm_starts_with(in.rest, "[]"))
        return take_lists(&in);
    if (layout->dialect.syntax == &gm_paragraphs_syntax) {
        in.rest = text;
        return take_lines(&in);
    }
    if (in.rest.at == in.rest.end)
        return gm_refuse(detail, "the grid's field is empty");
    if (gm_is_one_of(peek(in.rest), OPENERS))
        return gm_refuse(detail, "r1c1 stands outside a row; a grid is a list of lists");
    return take_sudoku(&in, layout, record);
}
