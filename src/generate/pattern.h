/* Unique puzzles whose clues stand just where a pattern says, on boards up to 9x9.
 *
 * A walk starts from the digits that a random solved grid has there, and changes one clue at a
 * time, mostly towards fewer solutions. Only the counts steer it. Seeds name its puzzles, so it
 * must never change. */
#pragma once

#include "base/random.h"
#include "grid/units.h"
#include "gridmill/gridmill.h"

/* A pattern is a grid whose cells are not 0 where a clue is to stand. Returns why no unique puzzle
 * can have it, if that is plain; otherwise NULL. */
const char *gm_flaw_of_pattern(gm_shape shape, const uint8_t *pattern);

/* Walks to a unique puzzle, and takes what that cost from `*budget`. Returns GM_ERROR_OUT_OF_REACH
 * when that runs out. */
gm_error gm_fill_pattern(const gm_options *options, const gm_units *units, const uint8_t *pattern,
                         gm_random *random, uint64_t *budget, uint8_t *puzzle, uint8_t *solution);

/* For one puzzle: a few seconds. Raising it changes no puzzle. */
#define GM_PATTERN_BUDGET 100000000
