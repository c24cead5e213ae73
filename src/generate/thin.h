/* Taking clues out of puzzles while they stay unique. Many go in step, so that their checks share
 * the lanes. Only the verdicts are used, so the result does not depend on how the solver branches.
 */
#pragma once

#include "base/random.h"
#include "grid/units.h"
#include "gridmill/gridmill.h"

/* Above this side, a clue goes only if singles alone still solve the puzzle. */
enum { GM_LARGEST_MINIMAL = 16, GM_MAX_ORBIT = 8 };

/* The cells that a symmetry ties together. */
typedef struct gm_orbits {
    unsigned count;
    uint16_t start[GM_MAX_CELLS + 1], cell[GM_MAX_CELLS];
} gm_orbits;

void gm_make_orbits(gm_orbits *orbits, unsigned side, gm_symmetry symmetry);

/* The task of thinning one puzzle. */
typedef struct gm_thinning {
    uint8_t *puzzle;         /* unique, and changed in place */
    const uint8_t *solution; /* for all puzzles or none; it saves searches on 9x9 */
    gm_random random;        /* for the order of the orbits */
    unsigned target;         /* it stops at this many clues or fewer, */
    unsigned fewest;         /* never goes below this, which is at most the target, */
    unsigned most;           /* and is given up if this is out of reach */
    unsigned clues;          /* on return */
    bool gave_up;            /* set when a search runs out; the puzzle then stays as it is */
} gm_thinning;

gm_error gm_thin(const gm_options *options, const gm_units *units, const gm_orbits *orbits,
                 gm_thinning *puzzles, size_t count);
