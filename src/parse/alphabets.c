#include "parse/alphabets.h"

#include <stdio.h>

#include "parse/plain.h"

static size_t count_between(const gm_symbols *grid, uint8_t first, uint8_t last) {
    size_t count = 0;
    for (size_t i = 0; i < grid->count; i++)
        count += grid->symbol[i] >= first && grid->symbol[i] <= last;
    return count;
}

/* An x may be a blank. */
static size_t count_letters(const gm_symbols *grid, uint8_t a) {
    return count_between(grid, a, (uint8_t)(a + 'w' - 'a')) +
           count_between(grid, (uint8_t)(a + 'y' - 'a'), (uint8_t)(a + 'z' - 'a'));
}

bool gm_is_in_lower_case(const gm_symbols *grid) {
    return count_letters(grid, 'a') > count_letters(grid, 'A');
}

unsigned gm_likely_families(const gm_symbols *grid, unsigned side) {
    unsigned families = gm_families_that_fit(grid, side);
    bool is_all_letters = families >> GM_LETTERS & 1 && !count_between(grid, '1', '9') &&
                          count_letters(grid, 'a') + count_letters(grid, 'A');
    return is_all_letters ? 1U << GM_LETTERS : families;
}

gm_zeros gm_role_of_zeros(const gm_symbols *grid, unsigned side) {
    size_t zeros = count_between(grid, '0', '0');
    bool has_top = memchr(grid->symbol, (int)('0' + side), grid->count), has_blank = false;
    for (size_t i = 0; zeros && i < grid->count && !has_blank; i++)
        has_blank = grid->symbol[i] != '0' && gm_may_be_blank(grid->symbol[i]);
    if (has_top || zeros > side)
        return has_blank ? GM_ZEROS_AMONG_BLANKS : GM_DIGITS_FROM_ONE;
    return has_blank && gm_families_that_fit(grid, side) ? GM_ZEROS_ARE_DIGITS : GM_ZEROS_UNTOLD;
}

static bool refuse_symbol(const gm_board *board, uint8_t symbol, size_t cell, const char *why,
                          char *detail) {
    char name[16] = "character", alphabet[GM_MAX_ALPHABET_NAME];
    size_t side = gm_side(board->shape);
    if (symbol == GM_EMPTY_SYMBOL)
        snprintf(name, sizeof name, "empty cell");
    else if (symbol < GM_NUMBER)
        snprintf(name, sizeof name, "'%c'", symbol);
    else if (symbol != GM_ODD_SYMBOL)
        snprintf(name, sizeof name, "%d", symbol - GM_NUMBER);
    gm_name_alphabet(board, alphabet);
    bool may_be_digit = gm_is_letter(symbol) || gm_is_digit(symbol) || side > 9;
    return gm_refuse(detail, "unexpected %s at r%zuc%zu: %s %s%s", name, cell / side + 1,
                     cell % side + 1, why, alphabet, may_be_digit ? " (see --alphabet)" : "");
}

/* A grid has one kind of blank, so that a stray `x` cannot pass for one. Up to 9x9, dots and zeros
 * may mix, since the zero can be nothing else there. */
static uint8_t kind_of_blank(uint8_t symbol, unsigned side) {
    return symbol == '0' && side <= 9 ? '.' : symbol == 'X' ? 'x' : symbol;
}

static uint8_t commonest_blank(const gm_symbols *symbols, const uint8_t *digit, unsigned side) {
    uint16_t uses[256] = {0};
    uint8_t commonest = '.';
    for (size_t i = 0; i < symbols->count; i++) {
        uint8_t kind = kind_of_blank(symbols->symbol[i], side);
        if (digit[symbols->symbol[i]] == 0 && ++uses[kind] > uses[commonest])
            commonest = kind;
    }
    return commonest;
}

/* The usual grid, of digits and dots, needs no count of its kinds of blank. */
static bool decode_dotted(const uint8_t *digit, const gm_symbols *symbols,
                          uint8_t *restrict cells) {
    for (size_t i = 0; i < symbols->count; i++)
        cells[i] = digit[symbols->symbol[i]];
    uint8_t odd = 0;
    for (size_t i = 0; i < symbols->count; i++)
        odd |= (cells[i] == GM_NO_DIGIT) | ((cells[i] == 0) & (symbols->symbol[i] != '.'));
    return !odd;
}

bool gm_decode_symbols(const gm_board *board, const gm_symbols *symbols, uint8_t *cells,
                       char detail[GM_DETAIL_SIZE]) {
    unsigned side = gm_side(board->shape);
    if (board->alphabet.is_plain && side > GM_MIN_SIDE &&
        gm_decode_plain((const char *)symbols->symbol, side, cells))
        return true;
    uint8_t digit[256];
    gm_digits_of_symbols(board, digit);
    if (decode_dotted(digit, symbols, cells))
        return true;
    uint8_t blank = commonest_blank(symbols, digit, side);
    for (size_t i = 0; i < symbols->count; i++) {
        uint8_t symbol = symbols->symbol[i];
        cells[i] = digit[symbol];
        if (cells[i] == GM_NO_DIGIT)
            return refuse_symbol(board, symbol, i, "it is no blank and not in", detail);
        if (cells[i] == 0 && kind_of_blank(symbol, side) != blank)
            return refuse_symbol(board, symbol, i, "it is not this grid's blank, nor in", detail);
    }
    return true;
}

static void choose_small(const gm_layout *layout, const gm_symbols *grid, gm_board *board) {
    unsigned side = gm_side(board->shape);
    if (board->alphabet.is_plain &&
        (layout->mixes_blanks || !memchr(grid->symbol, '0', grid->count)))
        return;
    gm_zeros zeros = gm_role_of_zeros(grid, side);
    if (zeros == GM_ZEROS_ARE_DIGITS || zeros == GM_DIGITS_FROM_ONE)
        board->alphabet = gm_usual_alphabet(
            zeros == GM_ZEROS_ARE_DIGITS ? GM_FROM_ZERO : GM_FROM_ONE, side, false);
}

bool gm_decode_grid(const gm_layout *layout, const gm_symbols *grid, gm_board *board,
                    uint8_t *cells, char detail[GM_DETAIL_SIZE]) {
    unsigned side = gm_side(board->shape);
    bool is_open = gm_hinted_side(layout->hints) != side;
    if (is_open && side <= 9)
        choose_small(layout, grid, board);
    bool is_decoded = gm_decode_symbols(board, grid, cells, detail);
    bool has_too_many_zeros =
        board->alphabet.symbol[1] == '0' && count_between(grid, '0', '0') > side;
    unsigned families = is_open && side > 9 && (!is_decoded || has_too_many_zeros)
                            ? gm_likely_families(grid, side)
                            : 0;
    if (!families)
        return is_decoded;
    bool is_separated = grid->per_word == 1 && families >> GM_NUMBERS_FROM_ONE;
    int family = __builtin_ctz(is_separated ? families >> GM_NUMBERS_FROM_ONE << GM_NUMBERS_FROM_ONE
                                            : families);
    board->alphabet = gm_usual_alphabet((gm_family)family, side, gm_is_in_lower_case(grid));
    return gm_decode_symbols(board, grid, cells, detail);
}
