/* The {-M+N} neighbourhood of a puzzle of up to 9x9: M clues leave, and N are then placed in blank
 * cells. */
#pragma once

#include "grid/cell_set.h"
#include "gridmill/gridmill.h"

#define GM_ANY_CELL (~(gm_cell_set)0)

typedef struct gm_move {
    unsigned minus, plus;
    gm_cell_set may_leave, may_enter;
} gm_move;

/* Hands each unique puzzle that the move can make to `receive`, which may stop the search. The
 * order depends on the puzzle alone. One that can be made in several ways, as the puzzle itself
 * can, comes several times. The givens must not clash. */
gm_error gm_each_neighbour(const gm_options *options, const uint8_t *puzzle, gm_move move,
                           gm_solution_fn *receive, void *context);
