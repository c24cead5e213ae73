/* A puzzle as a prompt: all that is needed to solve it, in plain English, and the form of the
 * answer. words/reading.h reads one back. */
#pragma once

#include "base/buffer.h"
#include "grid/puzzle.h"

/* In characters. Only the tables of automata come near it. */
enum { GM_LONGEST_PROMPT = 65536 };

/* Appends ASCII lines, the last without its end. Returns NULL; or else a sentence that says why the
 * puzzle has no prompt, and leaves the buffer as it was. */
const char *gm_put_prompt(gm_buffer *to, const gm_puzzle *puzzle);

/* The same for a puzzle whose rules are just as they were read, however long it gets. */
void gm_put_prompt_unchecked(gm_buffer *to, const gm_puzzle *puzzle);

/* The words by which a prompt is known, and by which its parts are found. */
#define GM_PROMPT_OPENING "Solve this "
#define GM_PROMPT_FIRST_MARK " below, and by no others."
#define GM_PROMPT_LAST_MARK " digits each, with spaces between the digits and nothing else."
#define GM_PROMPT_DIGITS "Each cell takes one of the digits "
#define GM_PROMPT_GRID "The grid, row by row."
#define GM_PROMPT_MARKS " Each cell lists the digits that it may take, or has - if there are none:"
#define GM_PROMPT_LINES "1. Each row and each column holds every digit exactly once."
#define GM_PROMPT_BOXES " So does each box: the grid is divided into boxes of "
