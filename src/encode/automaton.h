/* Clauses for a condition that can be checked by reading its cells in turn.
 *
 * There is a helper variable for each state that lies, after so many cells, on a way from the start
 * to the goal. It is true just if the cells' digits lead there. */
#pragma once

#include "encode/formula.h"

/* The most that (count + 1) * states may be: enough for the sets of digits in nine cells. */
enum { GM_AUTOMATON_ROOM = 10 << 9 };

typedef struct gm_automaton {
    const uint16_t *cells;
    int count;  /* at least 1 */
    int states; /* it starts in 0 */
    /* The state after the cell at `index`, or any number that is no state. A digit must not lead
     * from two states to the same one. */
    int (*step)(const void *context, int index, int state, int digit);
    bool (*is_goal)(const void *context, int state);
    const void *context;
} gm_automaton;

void gm_add_automaton(gm_formula *formula, const gm_automaton *automaton);
