/* Partial credit for a wrong answer, which guessing does not earn. docs/training.md has the
 * formula.
 */
#pragma once

#include "grid/shape.h"

/* From -1 to below 1, for an answer that differs from the solution. It may have blanks. */
double gm_partial_credit(gm_shape shape, const uint8_t *puzzle, const uint8_t *solution,
                         const uint8_t *answer);
