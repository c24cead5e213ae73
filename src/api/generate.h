/* Meeting a checked order, for the command and Python. */
#pragma once

#include "api/plan.h"

/* Room for the puzzles of a plan. One whose guesses ran out has zeros for its solution. */
typedef struct gm_generated {
    uint8_t *puzzles, *solutions;
    gm_rating *ratings;     /* optional: those by which plain puzzles were chosen, if they were */
    const gm_rules **rules; /* each one's, if the plan has any */
    gm_arena *arena;        /* for those that are made up */
    size_t count;           /* how many of the first are done */
} gm_generated;

gm_error gm_generate_planned(gm_call *call, const gm_plan *plan, const uint64_t *ids, size_t count,
                             gm_generated *made);

/* gm_minimize, for the batch's rules or else the call's. `gave_up` takes the place of
 * GM_ERROR_GAVE_UP, and has room for each puzzle. */
gm_error gm_check_and_minimize(gm_call *call, gm_batch batch, gm_symmetry symmetry,
                               uint8_t *puzzles, bool *gave_up);
