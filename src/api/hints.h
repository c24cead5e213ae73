/* What a user knows of the input, from each face's words. */
#pragma once

#include "api/call.h"
#include "gridmill/text.h"
#include "parse/layout.h"

/* Each reads a setting as users write it. It returns NULL, or what the text should have been. */
const char *gm_read_box(const char *text, gm_shape *box);              /* 2x3 */
const char *gm_read_alphabet(const char *text, gm_alphabet *alphabet); /* 0-9A-F */

typedef struct gm_pattern {
    unsigned side; /* 0 unless one was given */
    uint8_t cells[GM_MAX_CELLS];
} gm_pattern;

const char *gm_read_pattern(const char *text, gm_pattern *pattern);

/* Begins a call, which has the caller's message and cancel flag. The hints point to its texts. */
bool gm_begin_parsing(gm_call *call, const gm_parsing *known, gm_hints *hints);

/* That the box suits the alphabet, and that the fields are well named. */
bool gm_check_hints(gm_call *call, const gm_hints *hints);

/* That the rules are well formed, on the board that the hints suggest. */
bool gm_check_hinted_rules(gm_call *call, const gm_hints *hints);

/* The board for puzzles that are to be made: the one that the hints name, else the pattern's, else
 * 9x9. */
gm_board gm_choose_board(const gm_hints *hints, const gm_pattern *pattern);
