/* How the digits of a board are spelled.
 *
 * A cell's spelling is a "symbol": its ASCII character, or GM_NUMBER + n for a number n from 10 up
 * in a grid whose cells are separated. */
#pragma once

#include "grid/shape.h"

enum {
    GM_NUMBER = 128,
    GM_NO_DIGIT = 0xff,
    GM_MAX_GRID_TEXT = 3 * GM_MAX_CELLS,
    GM_MAX_ALPHABET_NAME = GM_MAX_SIDE + 16
};

/* The usual alphabets, in order of preference where several fit. */
typedef enum gm_family {
    GM_FROM_ONE,          /* 1-9A-G */
    GM_FROM_ZERO,         /* 0-9A-F */
    GM_LETTERS,           /* A-P */
    GM_NUMBERS_FROM_ONE,  /* 1 to 16 */
    GM_NUMBERS_FROM_ZERO, /* 0 to 15 */
    GM_FAMILIES
} gm_family;

typedef struct gm_alphabet {
    uint8_t symbol[GM_MAX_SIDE + 1]; /* by digit; the blank, '.', comes first */
    bool numbers;                    /* cells are written with spaces between them */
    bool is_plain; /* it is the digits from 1 up to at most 9, which have fast paths */
} gm_alphabet;

/* A shape and its spelling. */
typedef struct gm_board {
    gm_shape shape;
    gm_alphabet alphabet;
} gm_board;

gm_alphabet gm_usual_alphabet(gm_family family, unsigned side, bool lower_case);

/* An alphabet of a user's own. Returns NULL, or why `symbols` cannot be one. */
const char *gm_own_alphabet(const char *symbols, gm_alphabet *alphabet);

/* Whether a symbol stands for a blank where the alphabet has no other use for it. */
bool gm_may_be_blank(uint8_t symbol);

/* The digit of each symbol, in either case: 0 for a blank, else GM_NO_DIGIT if it has none. */
void gm_digits_of_symbols(const gm_board *board, uint8_t digit[256]);

/* These write no terminator, and return the end. A digit takes at most 2 bytes. */
char *gm_spell_digit(const gm_alphabet *alphabet, uint8_t digit, char *to);
char *gm_spell_grid(const gm_board *board, const uint8_t *cells, char *to);

/* "1-9A-G", "numbers 1 to 25". */
void gm_name_alphabet(const gm_board *board, char name[GM_MAX_ALPHABET_NAME]);
