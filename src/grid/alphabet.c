#include "grid/alphabet.h"

#include <stdio.h>

#include "base/span.h"

static uint8_t other_case(uint8_t symbol) {
    uint8_t lower = symbol | 0x20;
    return lower >= 'a' && lower <= 'z' ? symbol ^ 0x20 : symbol;
}

gm_alphabet gm_usual_alphabet(gm_family family, unsigned side, bool lower_case) {
    gm_alphabet alphabet = {{'.'}, family >= GM_NUMBERS_FROM_ONE, false};
    unsigned first =
        family == GM_LETTERS ? 10 : family == GM_FROM_ONE || family == GM_NUMBERS_FROM_ONE;
    unsigned ten = alphabet.numbers ? GM_NUMBER + 10 : lower_case ? 'a' : 'A';
    for (unsigned i = 0; i < side; i++) {
        unsigned value = first + i;
        alphabet.symbol[i + 1] = (uint8_t)(value < 10 ? '0' + value : ten + value - 10);
    }
    alphabet.is_plain = family == GM_FROM_ONE && side <= 9;
    return alphabet;
}

const char *gm_own_alphabet(const char *symbols, gm_alphabet *alphabet) {
    size_t side = strlen(symbols);
    if (!gm_side(gm_any_shape_of_side(side)))
        return "it needs one character for each digit: from 3 to 25 of them";
    *alphabet = (gm_alphabet){{'.'}, false, false};
    for (size_t i = 0; i < side; i++) {
        uint8_t symbol = (uint8_t)symbols[i];
        if (other_case(symbol) == symbol && (symbol < '0' || symbol > '9'))
            return "it can hold letters and digits only";
        if (memchr(symbols, symbol, i))
            return "a character stands in it twice";
        alphabet->symbol[i + 1] = symbol;
    }
    alphabet->is_plain = gm_starts_with(gm_span_of("123456789"), symbols);
    return NULL;
}

bool gm_may_be_blank(uint8_t symbol) {
    return symbol && strchr(".0-_*?xX ", symbol);
}

void gm_digits_of_symbols(const gm_board *board, uint8_t digit[256]) {
    memset(digit, GM_NO_DIGIT, 256);
    for (const char *blank = ".0-_*?xX "; *blank; blank++)
        digit[(uint8_t)*blank] = 0;
    unsigned side = gm_side(board->shape);
    /* The exact case goes in last, since an alphabet may hold both. */
    for (unsigned i = 1; i <= side; i++)
        digit[other_case(board->alphabet.symbol[i])] = (uint8_t)i;
    for (unsigned i = 1; i <= side; i++)
        digit[board->alphabet.symbol[i]] = (uint8_t)i;
}

char *gm_spell_digit(const gm_alphabet *alphabet, uint8_t digit, char *to) {
    uint8_t symbol = alphabet->symbol[digit];
    if (symbol < GM_NUMBER) {
        *to++ = (char)symbol;
    } else {
        *to++ = (char)('0' + (symbol - GM_NUMBER) / 10);
        *to++ = (char)('0' + (symbol - GM_NUMBER) % 10);
    }
    return to;
}

static void spell_sixteen(const uint8_t *cells, char *to) {
    gm_bytes digits = gm_load_bytes(cells);
    gm_store_bytes(to, digits + '0' - ((gm_bytes)(digits == 0) & ('0' - '.')));
}

static inline char *spell_plain(const uint8_t *restrict cells, size_t count, char *restrict to) {
    size_t last = count - sizeof(gm_bytes); /* overlaps the vector before it */
    for (size_t i = 0; i < last; i += sizeof(gm_bytes))
        spell_sixteen(cells + i, to + i);
    spell_sixteen(cells + last, to + last);
    return to + count;
}

char *gm_spell_grid(const gm_board *board, const uint8_t *restrict cells, char *restrict to) {
    size_t count = gm_cells(board->shape);
    if (board->alphabet.is_plain && count == 81) /* a constant count unrolls the loop */
        return spell_plain(cells, 81, to);
    if (board->alphabet.is_plain && count >= sizeof(gm_bytes))
        return spell_plain(cells, count, to);
    if (!board->alphabet.numbers) {
        for (size_t i = 0; i < count; i++)
            to[i] = (char)board->alphabet.symbol[cells[i]];
        return to + count;
    }
    for (size_t i = 0; i < count; i++) {
        if (i)
            *to++ = ' ';
        to = gm_spell_digit(&board->alphabet, cells[i], to);
    }
    return to;
}

void gm_name_alphabet(const gm_board *board, char name[GM_MAX_ALPHABET_NAME]) {
    const uint8_t *symbol = board->alphabet.symbol;
    unsigned side = gm_side(board->shape);
    if (board->alphabet.numbers) {
        snprintf(name, GM_MAX_ALPHABET_NAME, "numbers %c to %d", symbol[1],
                 symbol[1] - '1' + (int)side);
        return;
    }
    for (unsigned i = 1; i <= side; i++) {
        bool inside_run =
            i > 1 && i < side && symbol[i] == symbol[i - 1] + 1 && symbol[i + 1] == symbol[i] + 1;
        if (!inside_run)
            *name++ = (char)symbol[i];
        else if (name[-1] != '-')
            *name++ = '-';
    }
    *name = '\0';
}
