#include "parse/symbols.h"

#include "grid/units.h"
#include "grid/validate.h"

enum { SIDE_WITH_X = 24 }; /* from here up, x is a digit */

unsigned gm_settle_side(gm_symbols *symbols) {
    for (size_t dropped = 0; dropped <= 1 && dropped <= symbols->spare; dropped++) {
        unsigned side = gm_side_of_cells(symbols->count - dropped);
        if (side) {
            symbols->count -= dropped;
            symbols->spare -= dropped;
            return side;
        }
    }
    return 0;
}

unsigned gm_settle_side_among(gm_symbols *symbols, uint32_t boxless_sides) {
    FOR_EACH_BIT (side, boxless_sides) {
        size_t cells = side * side;
        if (symbols->count - cells <= 1 && gm_symbols_fit(symbols, cells)) {
            symbols->spare -= symbols->count - cells;
            symbols->count = cells;
            return (unsigned)side;
        }
    }
    return gm_settle_side(symbols);
}

bool gm_is_evenly_grouped(const gm_symbols *symbols, unsigned side) {
    bool words_fit = symbols->words == 1 || (symbols->per_word && side % symbols->per_word == 0);
    return words_fit && (!symbols->per_row || symbols->per_row == side);
}

unsigned gm_families_that_fit(const gm_symbols *symbols, unsigned side) {
    size_t count = symbols->count < GM_MAX_SYMBOLS ? symbols->count : GM_MAX_SYMBOLS;
    /* Up to 9x9 there is one usual alphabet: words and hashes would pass for the others. */
    if (side <= 9) {
        for (const uint8_t *symbol = symbols->symbol; symbol < symbols->symbol + count; symbol++)
            if (!gm_is_plain_up_to(*symbol, side) && !gm_may_be_blank(*symbol))
                return 0;
        return 1U << GM_FROM_ONE;
    }
    uint16_t uses[256] = {0};
    uint8_t used[256];
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++)
        if (!uses[symbols->symbol[i]]++)
            used[distinct++] = symbols->symbol[i];
    unsigned fits = 0;
    for (unsigned family = 0; family < GM_FAMILIES; family++) {
        gm_board board = {gm_any_shape_of_side(side), gm_usual_alphabet(family, side, false)};
        uint8_t digit[256];
        gm_digits_of_symbols(&board, digit);
        size_t odd = 0, blank_kinds = 0;
        for (size_t i = 0; i < distinct; i++) {
            odd += digit[used[i]] == GM_NO_DIGIT;
            blank_kinds += digit[used[i]] == 0 && used[i] != GM_EMPTY_SYMBOL;
        }
        /* A zero is a blank if it is the only kind, and a digit if it is rare enough for one. A
         * full grid from zero would also pass for one from one that lacks just its top digit. */
        uint8_t top = board.alphabet.symbol[side];
        bool is_full_from_zero =
            uses['0'] == side && !uses[top] && (top > GM_NUMBER || !uses[top | 0x20]);
        bool zero_fits = !uses['0'] || (digit['0'] ? uses['0'] <= side || uses['.']
                                                   : blank_kinds == 1 && !is_full_from_zero);
        fits |= (unsigned)(!odd && zero_fits) << family;
    }
    return fits;
}

bool gm_is_row(const gm_symbols *symbols, unsigned side) {
    return gm_side(gm_shape_of_side(side)) && gm_is_row_of_any_board(symbols, side);
}

bool gm_is_row_of_any_board(const gm_symbols *symbols, unsigned side) {
    return side >= GM_MIN_SIDE && side <= GM_MAX_SIDE && gm_symbols_fit(symbols, side) &&
           gm_is_evenly_grouped(symbols, side) && gm_families_that_fit(symbols, side);
}

bool gm_is_blank(const gm_symbols *symbols, uint8_t symbol) {
    return gm_may_be_blank(symbol) &&
           (symbols->count < SIDE_WITH_X * SIDE_WITH_X || (symbol | 0x20) != 'x');
}

bool gm_is_full(const gm_symbols *symbols, unsigned side) {
    size_t zeros = 0;
    for (size_t i = 0; i < symbols->count; i++) {
        zeros += symbols->symbol[i] == '0';
        if (zeros > side || (symbols->symbol[i] != '0' && gm_is_blank(symbols, symbols->symbol[i])))
            return false;
    }
    return !zeros || (zeros == side &&
                      (side > 9 || !memchr(symbols->symbol, (int)('0' + side), symbols->count)));
}

bool gm_are_marks(const gm_symbols *symbols) {
    if (symbols->count != GM_MAX_SYMBOLS)
        return false;
    for (size_t i = 0; i < GM_MAX_SYMBOLS; i++)
        if (!gm_is_mark(symbols->symbol[i], i))
            return false;
    return true;
}

bool gm_number_symbols(const gm_symbols *symbols, gm_shape shape, uint8_t *cells) {
    uint8_t digit[256] = {0}, digits = 0;
    for (size_t i = 0; i < gm_cells(shape); i++) {
        uint8_t symbol = symbols->symbol[i];
        if (!digit[symbol] && !gm_is_blank(symbols, symbol)) {
            if (digits == gm_side(shape))
                return false;
            digit[symbol] = ++digits;
        }
        cells[i] = digit[symbol];
    }
    return true;
}

bool gm_symbols_clash(const gm_symbols *symbols, gm_shape shape) {
    uint8_t cells[GM_MAX_CELLS];
    return !gm_number_symbols(symbols, shape, cells) || gm_has_clash(shape, cells);
}
