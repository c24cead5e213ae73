#include "parse/syntax/rows.h"

#include "base/unicode.h"

enum { LONGEST_ROW = 512 }; /* in bytes: far more than a 25x25's in a frame */

/* Which of a stack's `cells` has the column `at`, of the `width` between its bars. The cells share
 * the width evenly, unless they are side by side with a space at each end. */
static size_t cell_at(size_t at, size_t width, size_t cells) {
    if (width == cells + 2 && cells > 3)
        return at == 0 ? 0 : at > cells ? cells - 1 : at - 1;
    return (2 * at + 1) * cells / (2 * width);
}

/* A second character in a cell must make a number with the first. */
static uint8_t extended(uint8_t symbol, int previous, int c) {
    if (symbol == GM_EMPTY_SYMBOL)
        return c > '~' ? GM_ODD_SYMBOL : (uint8_t)c;
    return symbol == previous && gm_is_digit(symbol) && gm_is_digit(c)
               ? gm_symbol_of_number((unsigned)(10 * (symbol - '0') + c - '0'))
               : GM_ODD_SYMBOL;
}

bool gm_scan_framed_row(const gm_frame *frame, unsigned side, gm_span line, gm_symbols *row) {
    size_t cells = side / frame->stacks, bars = 0;
    int pitch = (int)frame->pitch, right = pitch * (int)frame->stacks;
    if (gm_length(line) > LONGEST_ROW)
        return false;
    memset(row->symbol, GM_EMPTY_SYMBOL, side);
    for (int at = -frame->left, c, previous = ' '; line.at < line.end; at++, previous = c) {
        if (gm_is_space(c = gm_take_folded(&line)))
            continue;
        if (at < 0 || at > right || (c == '|') != (at % pitch == 0))
            return false;
        if (c == '|') {
            bars += at && at < right;
            continue;
        }
        uint8_t *symbol = row->symbol + (size_t)(at / pitch) * cells +
                          cell_at((size_t)(at % pitch - 1), frame->pitch - 1, cells);
        *symbol = extended(*symbol, previous, c);
    }
    gm_set_cells(row, side);
    return bars + 1 == frame->stacks;
}

static bool parts_cells(int c) {
    return gm_is_space(c) || gm_is_one_of(c, "|,;:!");
}

/* Takes the next word off a row. It is empty at the row's end. */
static gm_span take_word(gm_span *line) {
    gm_span word = {line->at, line->at};
    while (line->at < line->end) {
        if (!parts_cells(gm_take_folded(line)))
            word.end = line->at;
        else if (gm_length(word))
            break;
        else
            word.at = word.end = line->at;
    }
    return word;
}

bool gm_scan_touching_row(gm_span line, gm_symbols *row) {
    uint8_t symbol[GM_MAX_SIDE];
    size_t count = 0, words = 0;
    for (gm_span word; gm_length(word = take_word(&line)); words++) {
        for (size_t width = 2 - gm_length(word) % 2; word.at < word.end; width = 2) {
            uint64_t number = 0;
            if (count == GM_MAX_SIDE ||
                (width == 2 &&
                 (!gm_read_count((gm_span){word.at, word.at + 2}, &number) || number < 10)))
                return false;
            symbol[count++] = number ? gm_symbol_of_number((unsigned)number) : (uint8_t)*word.at;
            word.at += width;
        }
    }
    gm_symbols found;
    memcpy(found.symbol, symbol, count);
    gm_set_cells(&found, count);
    if (count == words || count <= 9 || !gm_is_row(&found, (unsigned)count))
        return false;
    memcpy(row->symbol, symbol, count);
    gm_set_cells(row, count);
    return true;
}

gm_candidates gm_scan_candidates(gm_span line) {
    gm_candidates row = {0};
    for (gm_span word; gm_length(word = take_word(&line)); row.count++) {
        unsigned digits = 0;
        bool is_odd = false;
        /* The forum marks cells with signs or a letter, and SudoCue puts a u before a placed digit.
         */
        for (unsigned letters = 0; word.at < word.end;) {
            int c = gm_take_folded(&word);
            unsigned digit = c >= '1' && c <= '9' ? 1U << (c - '1') : 0;
            is_odd |= digit             ? digits & digit
                      : gm_is_letter(c) ? letters++
                                        : !gm_is_one_of(c, "*#^@%$&+-()[]");
            digits |= digit;
        }
        is_odd |= !digits;
        row.odd += is_odd;
        row.open += !is_odd && digits & (digits - 1);
        if (row.count < GM_COUNT(row.cell))
            row.cell[row.count] = (uint16_t)digits;
    }
    return row;
}

/* A lone letter or a number is more likely a cell too many. */
static bool starts_note(gm_span text) {
    return gm_is_one_of(*text.at, "[(<") || gm_starts_with(text, "//") ||
           (gm_length(text) > 1 && gm_is_letter(text.at[0]) && gm_is_letter(text.at[1]) &&
            (text.at[1] | 0x20) != 'x');
}

gm_span gm_without_note(unsigned side, gm_span line) {
    gm_symbols symbols;
    for (gm_span row = {line.at, line.at}; row.end + 1 < line.end && gm_length(row) < LONGEST_ROW;
         row.end++) {
        if (!parts_cells(*row.end) || !starts_note((gm_span){row.end + 1, line.end}))
            continue;
        gm_scan_symbols(row, &symbols);
        if (gm_is_row_of_any_board(&symbols, side))
            return row;
    }
    return line;
}
