/* Words, colons and line ends cut the text into stretches of cells and punctuation. A stretch may
 * be a whole grid, or a row. Rows make a grid if the gaps between them are regular. */
#include "parse/prose.h"

#include "base/unicode.h"

enum {
    SHORTEST_ROW = 4,
    LONG_TOKEN = 36,    /* a 6x6: this is longer than any row, so it stands alone */
    MIXED_TOKEN = 10,   /* letters and digits in a token so long are cells, not a name like r1c1 */
    DAMAGED_CELLS = 40, /* more than any row or list of digits has */
    DAMAGED_ROWS = 4    /* one bad row in a 9x9 leaves at least so many together */
};

typedef enum token_kind { PUNCTUATION, DIGITS, LETTERS, WORD, COLON, LINE_END } token_kind;

static bool is_in_token(int c) {
    return gm_is_digit(c) || gm_is_letter(c) || c > '~' || gm_is_one_of(c, ".-_*?");
}

/* As a full row of letters has, and hardly a long word. */
static bool has_distinct_capitals(gm_span token) {
    for (uint32_t seen = 0; token.at < token.end; seen |= 1U << (*token.at++ - 'A'))
        if (*token.at < 'A' || *token.at > 'Z' || seen >> (*token.at - 'A') & 1)
            return false;
    return true;
}

static token_kind take_token(gm_span *text) {
    gm_span token = *text;
    int c = gm_take_unescaped(text);
    if (!is_in_token(c))
        return c == '\n' ? LINE_END : gm_is_one_of(c, ":=<>") ? COLON : PUNCTUATION;
    size_t letters = 0, digits = 0, length = 0;
    for (gm_span ahead = token; ahead.at < ahead.end && is_in_token(c = gm_take_unescaped(&ahead));
         *text = ahead) {
        letters += (gm_is_letter(c) && (c | 0x20) != 'x') || c == GM_OTHER_CHARACTER;
        digits += gm_is_digit(c);
        length++;
    }
    token.end = text->at;
    if (!letters || gm_is_word(token, "null") || gm_is_word(token, "none"))
        return DIGITS;
    bool is_mixed = length >= MIXED_TOKEN &&
                    (digits || gm_contains(token, "..") || has_distinct_capitals(token));
    return length == 1 || is_mixed ? LETTERS : WORD;
}

/* What stands between two stretches. */
typedef struct gap {
    size_t words, line_ends;
} gap;

typedef struct stretch {
    gm_span text;
    gm_span digits; /* without the letters at its ends, which may be labels or words like "a" */
    gap before;
} stretch;

/* Takes cells and punctuation up to the next token of another kind, or else that token. */
static gm_span take_cells(gm_span *text, stretch *found) {
    gm_span cells = {text->at, text->at};
    bool has_digits = false;
    found->digits = cells;
    for (gm_span ahead = *text; ahead.at < ahead.end; *text = ahead, cells.end = ahead.at) {
        token_kind kind = take_token(&ahead);
        bool is_long = ahead.at - text->at >= LONG_TOKEN;
        if ((kind >= WORD || is_long) && gm_length(cells))
            break;
        if (kind >= WORD) {
            found->before.words += kind == WORD;
            found->before.line_ends += kind == LINE_END;
            text->at = ahead.at + (kind == WORD && gm_starts_with(ahead, ","));
            break;
        }
        if (is_long) {
            cells.end = text->at = ahead.at;
            return found->digits = cells;
        }
        if (kind == LETTERS && !has_digits)
            found->digits.at = found->digits.end = ahead.at;
        else if (kind == DIGITS || (kind == PUNCTUATION && found->digits.end == text->at))
            found->digits.end = ahead.at;
        has_digits |= kind == DIGITS;
    }
    return cells;
}

static bool has_digit_or_letter(const gm_symbols *symbols) {
    for (size_t i = 0; i < symbols->count && i < GM_MAX_SYMBOLS; i++)
        if (!gm_may_be_blank(symbols->symbol[i]))
            return true;
    return false;
}

/* Takes the next stretch that is neither a rule nor shorter than a row, and scans it. */
static bool take_stretch(gm_span *text, stretch *found, gm_symbols *symbols) {
    found->before = (gap){0};
    while (text->at < text->end) {
        found->text = take_cells(text, found);
        if (gm_length(found->text) < SHORTEST_ROW)
            continue;
        gm_scan_symbols(found->text, symbols);
        if (symbols->count >= SHORTEST_ROW &&
            (has_digit_or_letter(symbols) || !gm_contains(found->text, "--")))
            return true;
    }
    return false;
}

/* Without a full stop after it, or the stars of Markdown's bold type around it. */
static gm_span without_markup(gm_span text) {
    text = gm_trim(text);
    text.end -= text.at < text.end && text.end[-1] == '.';
    if (gm_length(text) > 4 && gm_starts_with(text, "**") && text.end[-1] == '*')
        return (gm_span){text.at + 2, text.end - 2};
    return text;
}

static bool read_whole(gm_span text, gm_prose_grid *grid) {
    gm_scan_symbols(text, &grid->symbols);
    unsigned side = gm_settle_side_among(&grid->symbols, grid->boxless_sides);
    bool is_grid = side && gm_is_evenly_grouped(&grid->symbols, side) &&
                   gm_families_that_fit(&grid->symbols, side);
    grid->side = is_grid ? side : 0;
    return is_grid;
}

/* Without a bullet, or the row's number as in "3." or "3 |". */
static gm_span without_list_mark(gm_span text, unsigned index) {
    gm_span rest = gm_trim(text), mark = gm_take_word(&rest);
    uint64_t number;
    if (gm_is_word(mark, "-") || gm_is_word(mark, "•"))
        return rest;
    mark.end -= gm_length(mark) && gm_is_one_of(mark.end[-1], ".)");
    return gm_read_count(mark, &number) && number == index + 1 ? rest : text;
}

/* Whether a stretch is the row with this index from 0, perhaps after its number or a bullet. */
static bool read_row(const stretch *from, unsigned side, unsigned index, gm_symbols *row) {
    gm_span text = side > 9 ? from->text : from->digits;
    gm_scan_symbols(text, row);
    if (row->count - row->spare > side)
        gm_scan_symbols(text = without_list_mark(text, index), row);
    if (row->count == side + 1 && !row->spare && row->per_word == 1 &&
        (row->symbol[0] == gm_symbol_of_number(index + 1) || row->symbol[0] == '-'))
        memmove(row->symbol, row->symbol + 1, row->words = --row->count);
    if (index + 1 == side && !gm_symbols_fit(row, side))
        gm_scan_symbols(without_markup(text), row);
    return gm_is_row_of_any_board(row, side);
}

/* The gaps so far. Rows have equally many words between them, as in "Row 2:", and rules or empty
 * lines only between bands. So a grid that lacks a row cannot borrow one from the next. */
typedef struct rhythm {
    gap last;
    unsigned band; /* in rows; 0 until one has ended */
} rhythm;

static bool keeps_rhythm(rhythm *seen, gap next, unsigned side, unsigned rows) {
    if (rows > 1 && next.words != seen->last.words)
        return false;
    seen->last = next;
    if (next.line_ends > 1 && !seen->band)
        seen->band = rows;
    return next.line_ends <= 1 || (side % seen->band == 0 && rows % seen->band == 0);
}

/* Takes `first` and the rows that belong with it, and returns how many they are, up to side + 1. */
static unsigned take_rows(gm_span *text, stretch first, unsigned side, gm_prose_grid *grid) {
    gm_symbols row;
    rhythm seen = {0};
    stretch next = first;
    unsigned rows = 0;
    for (gm_span ahead = *text; read_row(&next, side, rows, &row);) {
        *text = ahead;
        grid->text.end = next.text.end;
        if (rows == side)
            return rows + 1;
        memcpy(grid->symbols.symbol + (size_t)rows++ * side, row.symbol, side);
        if (!take_stretch(&ahead, &next, &row) ||
            (rows == side && next.before.line_ends > seen.last.line_ends) ||
            !keeps_rhythm(&seen, next.before, side, rows))
            break;
    }
    return rows;
}

static bool is_sought(const gm_prose_grid *grid, size_t side) {
    return gm_side(gm_shape_of_side(side)) || grid->boxless_sides >> side & 1;
}

/* Takes a square of rows whose side has no boxes, so that no part of it passes for a smaller grid.
 */
static bool take_odd_square(gm_span *text, gm_prose_grid *grid) {
    size_t side = grid->symbols.count, rows = 1;
    if (side > GM_MAX_SIDE || is_sought(grid, side) || grid->symbols.per_word != 1)
        return false;
    gm_span ahead = *text, after = ahead;
    gm_symbols row;
    for (stretch next; rows <= side && take_stretch(&ahead, &next, &row) && row.count == side &&
                       !next.before.words;
         rows++)
        after = ahead;
    if (rows != side)
        return false;
    *text = after;
    grid->text.end = text->at;
    return true;
}

/* Takes the grid whose first row is `first`, if there is one; it may be damaged. */
static bool take_block(gm_span *text, stretch first, gm_prose_grid *grid) {
    gm_symbols *symbols = &grid->symbols;
    size_t longest = symbols->count < GM_MAX_SIDE ? symbols->count : GM_MAX_SIDE;
    /* A label, a letter or an empty cell may be no part of the row. */
    unsigned most = 0, shortest = longest > SHORTEST_ROW + 2 ? (unsigned)longest - 2 : SHORTEST_ROW;
    gm_span after_most = *text;
    for (unsigned side = shortest; side <= longest; side++) {
        if (!is_sought(grid, side))
            continue;
        gm_span rest = *text;
        unsigned rows = take_rows(&rest, first, side, grid);
        if (rows > side && gm_are_labels(symbols->symbol, side))
            return false; /* the grid starts at the next stretch */
        if (rows == side) {
            grid->side = side;
            gm_set_cells(symbols, (size_t)side * side);
            *text = rest;
            return true;
        }
        after_most = rows > most ? rest : after_most;
        most = rows > most ? rows : most;
    }
    if (most >= DAMAGED_ROWS)
        *text = after_most;
    grid->text.end = text->at;
    return most >= DAMAGED_ROWS;
}

bool gm_next_grid_in_prose(gm_span *text, gm_prose_grid *grid) {
    for (stretch found; take_stretch(text, &found, &grid->symbols);) {
        bool is_long = grid->symbols.count >= DAMAGED_CELLS && has_digit_or_letter(&grid->symbols);
        grid->text = found.text;
        grid->side = 0;
        if ((grid->has_no_boxes = take_odd_square(text, grid)))
            return true;
        /* Rows come first, since one of a 16x16 may pass for a 4x4. */
        if (!is_long && take_block(text, found, grid))
            return true;
        if (read_whole(found.digits, grid) || read_whole(found.text, grid) ||
            read_whole(without_markup(found.digits), grid) || is_long)
            return true;
    }
    return false;
}
