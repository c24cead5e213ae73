/* A clash in words: "9 twice in row 1: r1c1 r1c2". */
#pragma once

#include "grid/alphabet.h"
#include "gridmill/text.h"

typedef struct gm_clash_words {
    const char *unit;
    unsigned index; /* from 1 */
    char digit[3], cells[GM_MAX_SIDE * sizeof " r25c25"], whole[GM_REASON_SIZE];
} gm_clash_words;

extern const char *const gm_unit_names[3];

/* Makes the whole from the other words, for a digit that stands so many times. */
void gm_word_repeat(gm_clash_words *words, unsigned count);

gm_clash_words gm_word_clash(const gm_board *board, const gm_clash *clash);

/* The words are empty if the puzzle has no clash. */
void gm_describe_first_clash(const gm_board *board, const uint8_t *puzzle,
                             char words[GM_REASON_SIZE]);
