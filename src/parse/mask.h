/* A pattern of clues as text. Unlike in a puzzle, an x is a clue. */
#pragma once

#include "base/span.h"
#include "grid/shape.h"

/* Gives each cell 1 or 0. Returns the board's side, or 0 if the text is no pattern. */
unsigned gm_read_mask(gm_span text, uint8_t cells[GM_MAX_CELLS]);
