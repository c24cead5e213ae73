/* --pattern: a grid whose filled cells are the places of the clues. */
#pragma once

#include "commands/options/option.h"
#include "grid/shape.h"

typedef struct gm_mask {
    unsigned side; /* 0 unless it was given */
    uint8_t cells[GM_MAX_CELLS];
} gm_mask;

gm_parse_fn gm_parse_mask;

/* Fails if it is for another board, or plainly has no unique puzzle. */
GM_MUST_CHECK bool gm_check_mask(const gm_mask *mask, gm_shape shape, gm_failure *failure);
