/* Quick forecasts of a unique 9x9's rating, from how long trial and error takes to bite. They count
 * sweeps, and so differ a little between equivalent forms. Seeded searches depend on them, so they
 * must never change. */
#pragma once

#include <stdbool.h>

#include "gridmill/gridmill.h"

/* Hardness is below this just if trials of depth 1 and the techniques below chains solve a puzzle.
 */
enum { GM_DEEP = 100 };

/* Below GM_DEEP, the sweeps that solve the puzzle. From there, it is the higher the fewer false
 * candidates are soon refuted by trials within their own. That takes a millisecond or two. */
unsigned gm_hardness(const gm_options *options, const uint8_t *puzzle, const uint8_t *solution);

/* Whether so many sweeps of trials at depth 1 solve the puzzle. */
bool gm_yields_within(const gm_options *options, const uint8_t *puzzle, unsigned sweeps);
