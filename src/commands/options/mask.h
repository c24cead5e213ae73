/* --pattern: a grid whose filled cells are the places of the clues. */
#pragma once

#include "api/hints.h"
#include "commands/options/option.h"

typedef gm_pattern gm_mask;

gm_parse_fn gm_parse_mask;

/* Fails if it is for another board, or plainly has no unique puzzle. */
GM_MUST_CHECK bool gm_check_mask(const gm_mask *mask, gm_shape shape, gm_failure *failure);
