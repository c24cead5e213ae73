/* The cells that a text spells (parse/scan.h), and what they show of its board before anything is
 * known of size or alphabet. */
#pragma once

#include "base/span.h"
#include "grid/alphabet.h"

enum {
    GM_MAX_SYMBOLS = 729,
    GM_EMPTY_SYMBOL = ' ', /* a cell with nothing in it */
    GM_ODD_SYMBOL = 0xff   /* a character or word that can be no cell */
};

typedef struct gm_symbols {
    size_t count;    /* may exceed GM_MAX_SYMBOLS; only that many are kept */
    size_t spare;    /* how many of the last are empty, and so may be trailing separators */
    size_t words;    /* how many words the cells stood in */
    size_t per_word; /* their common length in cells, or 0 if they differ */
    size_t per_row;  /* cells in each inner bracket: 0 if there are none, SIZE_MAX if they differ */
    gm_shape box;    /* if the text states it. Only gm_scan_field and gm_record_symbols set this. */
    uint8_t symbol[GM_MAX_SYMBOLS];
} gm_symbols;

/* Says that the first `count` symbols are all there is, each a word of its own. */
static inline void gm_set_cells(gm_symbols *symbols, size_t count) {
    symbols->count = symbols->words = count;
    symbols->spare = symbols->per_row = 0;
    symbols->per_word = 1;
}

/* For a number up to 99. */
static inline uint8_t gm_symbol_of_number(unsigned number) {
    return (uint8_t)(number < 10 ? '0' + number : GM_NUMBER + number);
}

/* Whether a symbol is a dot or a digit up to the last. It is a test of one bit, since a branch
 * between digit and dot would be mispredicted. */
static inline bool gm_is_plain_up_to(uint8_t symbol, unsigned last_digit) {
    uint64_t plain = (uint64_t)1 << '.' | (((uint64_t)2 << last_digit) - 1) << '0';
    return symbol < 64 && plain >> symbol & 1;
}

/* Whether these could be `count` cells, given that trailing separators may be dropped. */
static inline bool gm_symbols_fit(const gm_symbols *symbols, size_t count) {
    return count <= symbols->count && count + symbols->spare >= symbols->count;
}

/* The side of the board that has this many cells, or 0. It drops trailing separators to fit. */
unsigned gm_settle_side(gm_symbols *symbols);

/* The same, but it may also be one of these sides without boxes, which have a bit each. */
unsigned gm_settle_side_among(gm_symbols *symbols, uint32_t boxless_sides);

/* Whether the words and brackets divide the cells as those of a grid with this side would. */
bool gm_is_evenly_grouped(const gm_symbols *symbols, unsigned side);

/* A bit for each gm_family in which all the symbols are digits or blanks at this side. */
unsigned gm_families_that_fit(const gm_symbols *symbols, unsigned side);

/* Whether these symbols are a sound row of a grid with this side. */
bool gm_is_row(const gm_symbols *symbols, unsigned side);

/* The same, for a side that need not have boxes. */
bool gm_is_row_of_any_board(const gm_symbols *symbols, unsigned side);

/* Whether these `count` symbols run on like `012`, `123` or `ABC`, as far as the ninth. */
static inline bool gm_are_labels(const uint8_t *symbol, size_t count) {
    for (size_t i = 1; i < count && i < 9; i++)
        if (symbol[i] != symbol[0] + i)
            return false;
    return true;
}

/* Whether a grid has no blank. Zeros are digits if a full grid from 0 would have as many. */
bool gm_is_full(const gm_symbols *symbols, unsigned side);

/* Whether a symbol of this grid may be a blank. */
bool gm_is_blank(const gm_symbols *symbols, uint8_t symbol);

static inline bool gm_is_mark(uint8_t symbol, size_t index) {
    return symbol == '1' + index % 9 || symbol == '.' || symbol == '0';
}

/* Whether these are pencilmarks: nine a cell, the digit if it is possible and else a blank. */
bool gm_are_marks(const gm_symbols *symbols);

/* Gives the symbols digits in the order of their coming, whatever they stand for. Returns false if
 * there are too many kinds. */
bool gm_number_symbols(const gm_symbols *symbols, gm_shape shape, uint8_t *cells);
bool gm_symbols_clash(const gm_symbols *symbols, gm_shape shape);
