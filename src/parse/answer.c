#include "parse/answer.h"

#include "base/unicode.h"
#include "parse/alphabets.h"
#include "parse/prose.h"
#include "parse/puzzle.h"

/* A line that lists a unit has a label like ` 1 (top left):`, and then less than a whole grid. */
enum { LONGEST_LABEL = 24, LONGEST_UNIT = 80 };

bool gm_decode_answer(const gm_board *board, const gm_symbols *symbols, uint8_t *cells,
                      char detail[GM_DETAIL_SIZE]) {
    gm_board numbers = {board->shape,
                        gm_usual_alphabet(GM_NUMBERS_FROM_ONE, gm_side(board->shape), false)};
    char unused[GM_DETAIL_SIZE];
    return gm_decode_symbols(board, symbols, cells, detail) ||
           gm_decode_symbols(&numbers, symbols, cells, unused);
}

bool gm_read_bare_answer(const gm_board *board, gm_span text, uint8_t *cells,
                         char detail[GM_DETAIL_SIZE]) {
    gm_symbols symbols;
    unsigned side = gm_side(board->shape);
    gm_scan_symbols(text, &symbols);
    if (gm_settle_side_among(&symbols, GM_BOXLESS_SIDES & 1U << side) != side)
        return gm_refuse(detail, "%zu cell%s, expected %u", symbols.count, gm_plural(symbols.count),
                         side * side);
    if (!gm_is_evenly_grouped(&symbols, side))
        return gm_refuse(detail, "%zu cells, but not in rows of %u", symbols.count, side);
    return gm_decode_answer(board, &symbols, cells, detail);
}

/* Where the answer is marked. */

static const char *find_last(gm_span text, const char *word) {
    size_t length = strlen(word);
    for (const char *at = text.end;
         at > text.at && (at = memrchr(text.at, *word, (size_t)(at - text.at))) != NULL;)
        if ((size_t)(text.end - at) >= length && gm_is_word((gm_span){at, at + length}, word))
            return at;
    return NULL;
}

/* From the start of `text`, which is inside a brace, to the brace that closes that one. */
static const char *end_of_braces(gm_span text) {
    for (size_t depth = 1; text.at < text.end; text.at++)
        if ((depth += (size_t)((*text.at == '{') - (*text.at == '}'))) == 0)
            return text.at;
    return NULL;
}

/* In the order of their weight. A NULL end is a brace. */
static const struct marker {
    const char *start, *end;
} markers[] = {{"<final_answer>", "</final_answer>"},
               {"<answer>", "</answer>"},
               {"<solution>", "</solution>"},
               {"\\boxed{", NULL}};

static bool is_placeholder(gm_span text) {
    text = gm_trim(text);
    return !gm_length(text) || gm_is_word(text, "...") || gm_is_word(text, "and");
}

/* Narrows the text to what the last such marker holds, if there is one. A model that merely speaks
 * of the marker leaves it empty or open. A box may also hold one digit of the reasoning. */
static void narrow(gm_span *text, const struct marker *marker) {
    gm_span before = *text;
    for (const char *start; (start = find_last(before, marker->start)) != NULL;
         before.end = start) {
        gm_span inside = {start + strlen(marker->start), before.end};
        const char *end = marker->end ? find_last(inside, marker->end) : end_of_braces(inside);
        inside.end = end ? end : inside.end;
        if (end && marker->end ? !is_placeholder(inside) : gm_mentions_a_grid(inside)) {
            *text = inside;
            return;
        }
    }
}

static gm_span final_part(gm_span text) {
    static const char *const thoughts[] = {"</think>", "</thinking>", "</reasoning>"};
    for (size_t i = 0; i < GM_COUNT(thoughts); i++) {
        const char *end = find_last(text, thoughts[i]);
        text.at = end ? end + strlen(thoughts[i]) : text.at;
    }
    for (size_t i = 0; i < GM_COUNT(markers); i++)
        narrow(&text, &markers[i]);
    return text;
}

/* Markup. */

static gm_span take_letters(gm_span *text) {
    gm_span word = {text->at, text->at};
    while (word.end < text->end && gm_is_letter(*word.end))
        word.end++;
    text->at = word.end;
    return word;
}

static void take_braces(gm_span *text) {
    const char *end =
        gm_starts_with(*text, "{")
            ? memchr(text->at, '}',
                     gm_length(*text) < LONGEST_UNIT ? gm_length(*text) : LONGEST_UNIT)
            : NULL;
    text->at = end ? end + 1 : text->at;
}

/* Takes what follows a backslash, in LaTeX or in an escaped line, and returns what stands for it.
 */
static char take_command(gm_span *text) {
    gm_span name = take_letters(text);
    if (!gm_length(name)) {
        bool ends_row = gm_starts_with(*text, "\\");
        text->at += text->at < text->end && !gm_is_space(*text->at) && *text->at != '_';
        if (!ends_row)
            return ' ';
        text->at += gm_starts_with(*text, "n") && !gm_starts_with(*text, "ne"); /* escaped twice */
        *text = gm_trim_start(*text);
        return '\n';
    }
    if (gm_is_word(name, "begin") || gm_is_word(name, "end")) {
        take_braces(text);
        if (*name.at == 'b' && gm_length(*text) > 1 && gm_is_one_of(text->at[1], "|clr*"))
            take_braces(text);
        return '\n';
    }
    if (gm_is_word(name, "hline"))
        *text = gm_trim_start(*text);
    if (*name.at == 'n' && !gm_is_word(name, "newline"))
        text->at = name.at + 1;
    return *name.at == 'n' ? '\n' : ' ';
}

/* "Column 3: 4 2 9 ...". Nine such lines, from a model that checks its work, look like a grid. */
static bool lists_another_unit(gm_span line) {
    static const char *const units[] = {"column", "col", "box", "block", "subgrid", "square"};
    while (line.at < line.end && gm_is_one_of(*line.at, " -*"))
        line.at++;
    gm_span word = take_letters(&line);
    const char *colon = gm_find_any(line, ':', '=', '\n');
    for (size_t i = 0; i < GM_COUNT(units); i++)
        if (gm_is_word(word, units[i]))
            return colon < line.end && *colon != '\n' && colon - line.at < LONGEST_LABEL &&
                   gm_find_any(line, '\n', '\n', '\n') - colon < LONGEST_UNIT;
    return false;
}

static bool is_all_of(gm_span line, const char *set) {
    while (line.at < line.end && gm_is_one_of(*line.at, set))
        line.at++;
    return line.at == line.end;
}

static bool is_rule(gm_span line) {
    return is_all_of(line, "|+-=: ") && gm_find_any(line, '|', '+', '+') < line.end;
}

/* Takes a table's rule, or its header. A header may be the grid's first row, but not if its corner
 * is empty. */
static bool take_frame_line(gm_span *text) {
    gm_span rest = *text, line = gm_trim(gm_take_line(&rest)), after = rest;
    bool has_empty_corner =
        gm_starts_with(line, "|") && gm_starts_with(gm_trim((gm_span){line.at + 1, line.end}), "|");
    if (!is_rule(line) && !(has_empty_corner && is_rule(gm_take_line(&after))))
        return false;
    *text = rest;
    return true;
}

/* Indented JSON has a line for each cell. */
static bool is_lone_cell(gm_span line) {
    line = gm_trim(line);
    return gm_length(line) && gm_length(line) <= strlen("\"10\",") && line.end[-1] == ',';
}

/* Never longer than the text. */
static char *strip_markup(gm_span text, char *to) {
    const char *start = text.at, *line = start;
    while (text.at < text.end) {
        bool starts_line = text.at == start || text.at[-1] == '\n';
        line = starts_line ? text.at : line;
        if (starts_line && take_frame_line(&text))
            continue;
        if (starts_line && lists_another_unit(text)) {
            text.at = gm_take_line(&(gm_span){text.at, text.end}).end;
            *to++ = ':';
            continue;
        }
        char c = *text.at++;
        if (c == '\\')
            c = take_command(&text);
        else if (c == '\n' && is_lone_cell((gm_span){line, text.at}))
            c = ' ';
        else if (c == '*' || c == '`' || c == '$')
            continue;
        *to++ = (char)(c == '&' || gm_json_opens(c) || gm_json_closes(c) ? ' ' : c);
    }
    return to;
}

gm_span gm_without_markup(gm_span text, gm_buffer *room) {
    char *plain = gm_array(room, gm_length(text), 1);
    return plain ? (gm_span){plain, strip_markup(text, plain)} : gm_span_of("");
}

bool gm_mentions_a_grid(gm_span text) {
    gm_buffer room = {0};
    gm_prose_grid grid;
    grid.boxless_sides = 0;
    text = gm_without_markup(text, &room);
    bool has_one = gm_next_grid_in_prose(&text, &grid);
    gm_buffer_free(&room);
    return has_one;
}

/* The form that our prompts ask for: a line for each row, and nothing else. It needs no search, so
 * it suits boards that prose could not tell from words, such as a 3x3 or a 9x9 in letters. */
static bool read_rows(const gm_board *board, gm_span text, uint8_t *cells) {
    size_t side = gm_side(board->shape), rows = 0;
    gm_symbols grid, row;
    for (text = gm_trim(text); gm_length(text); rows++) {
        gm_scan_symbols(gm_take_line(&text), &row);
        if (rows == side || row.count != side)
            return false;
        memcpy(grid.symbol + rows * side, row.symbol, side);
    }
    gm_set_cells(&grid, side * side);
    return rows == side && gm_decode_answer(board, &grid, cells, (char[GM_DETAIL_SIZE]){0}) &&
           !memchr(cells, 0, side * side);
}

bool gm_extract_answer(const gm_board *board, const uint8_t *puzzle, gm_span text, gm_buffer *room,
                       uint8_t *cells, char detail[GM_DETAIL_SIZE]) {
    size_t count = gm_cells(board->shape);
    text = gm_without_markup(final_part(text), room);
    if (room->failed)
        return gm_refuse(detail, "out of memory");
    if (read_rows(board, text, cells))
        return true;
    bool is_read = gm_refuse(detail, "the answer holds no grid of %zu cells", count);
    bool is_puzzle_full = !memchr(puzzle, 0, count);
    gm_prose_grid grid;
    grid.boxless_sides = GM_BOXLESS_SIDES & 1U << gm_side(board->shape);
    while (gm_next_grid_in_prose(&text, &grid)) {
        uint8_t next[GM_MAX_CELLS];
        if (!grid.side)
            is_read = gm_refuse(
                detail, "the last grid has a cell or a row that is wrong, missing or extra");
        else if (grid.side != gm_side(board->shape))
            continue;
        else if (!gm_decode_answer(board, &grid.symbols, next, detail))
            is_read = false;
        else if (is_puzzle_full || memcmp(next, puzzle, count) != 0) /* a quotation is no try */
            is_read = memcpy(cells, next, count);
    }
    return is_read;
}
