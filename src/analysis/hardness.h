/* Quick forecasts of a unique 9x9's rating, from how many sweeps of trial and error it needs. Those
 * differ a little between equivalent forms. Seeded searches depend on the forecasts, so they must
 * never change. */
#pragma once

#include <stdbool.h>

#include "gridmill/gridmill.h"

/* Hardness is below this just if trials of depth 1 and the techniques below chains solve a puzzle.
 */
enum { GM_DEEP = 100 };

/* Below GM_DEEP, the number of sweeps that solve the puzzle. A puzzle that they do not solve gets
 * more than GM_DEEP: the fewer of its false candidates a second level of trials soon refutes, the
 * more. That takes a millisecond or two. */
unsigned gm_hardness(const gm_options *options, const uint8_t *puzzle, const uint8_t *solution);

/* Whether so many sweeps of trials at depth 1 solve the puzzle. */
bool gm_is_solved_within(const gm_options *options, const uint8_t *puzzle, unsigned sweeps);
