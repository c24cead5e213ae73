/* Moves from text, such as "r1c4=7, R2C2 = 3". */
#pragma once

#include "base/span.h"
#include "grid/alphabet.h"

typedef struct gm_move {
    gm_span text;
    bool is_readable;
    unsigned row, column, digit; /* from 1; each is 0 if the board has no such */
} gm_move;

/* Takes the next move off `text`, or else the next word. Returns false at the end. */
bool gm_next_move(const gm_board *board, gm_span *text, gm_move *move);
