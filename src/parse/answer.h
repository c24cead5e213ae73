/* What a language model gave as its answer to a puzzle.
 *
 * Which grid is the answer depends on where it stands in the text, and never on whether it is
 * right. docs/scoring.md has the rules. */
#pragma once

#include "parse/layout.h"

/* The symbols may be the board's, or the numbers from 1. */
bool gm_decode_answer(const gm_board *board, const gm_symbols *symbols, uint8_t *cells,
                      char detail[GM_DETAIL_SIZE]);

/* The text without Markdown, LaTeX and brackets, in `room`; empty if that fails. */
gm_span gm_without_markup(gm_span text, gm_buffer *room);

/* Reads a text that is nothing but a grid of the board. Returns false, and says why, if not. */
bool gm_read_bare_answer(const gm_board *board, gm_span text, uint8_t *cells,
                         char detail[GM_DETAIL_SIZE]);

/* The same for the final grid in free text. `room` is for a copy without markup. */
bool gm_extract_answer(const gm_board *board, const uint8_t *puzzle, gm_span text, gm_buffer *room,
                       uint8_t *cells, char detail[GM_DETAIL_SIZE]);

/* Whether there is a grid of any size in the text, whole or not. */
bool gm_mentions_a_grid(gm_span text);
