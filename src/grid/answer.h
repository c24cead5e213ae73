/* Judging a grid that is offered as a solution. */
#pragma once

#include "grid/puzzle.h"
#include "gridmill/gridmill.h"

/* Whether `grid` is full, has no clash, and keeps the puzzle's givens. */
bool gm_is_solution(gm_shape shape, const uint8_t *puzzle, const uint8_t *grid);

/* The same, within the puzzle's pencilmarks and under its rules. */
bool gm_solves(const gm_puzzle *puzzle, const uint8_t *grid);

/* Any right answer counts whole. A wrong one is compared with the givens, and elsewhere with
 * `solution`, whose blanks match nothing. The rules are optional. */
gm_score gm_score_answer(gm_shape shape, const gm_rules *rules, const uint8_t *puzzle,
                         const uint8_t *solution, const uint8_t *answer);
