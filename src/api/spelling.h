/* The public gm_spelling is a gm_board inside. */
#pragma once

#include <string.h>

#include "grid/alphabet.h"
#include "gridmill/text.h"

_Static_assert(sizeof(gm_board) <= sizeof(gm_spelling) && offsetof(gm_board, shape) == 0,
               "a board must fit, with its shape first");

static inline gm_spelling gm_spelling_of(const gm_board *board) {
    gm_spelling spelling = {0};
    memcpy(&spelling, board, sizeof *board);
    return spelling;
}
