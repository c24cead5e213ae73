/* Making puzzles with rules. Only the solver's verdicts steer any of this, and never which solution
 * it meets first. So a seed names the same puzzles however the solver changes; all else here must
 * never change. */
#pragma once

#include "generate/thin.h"
#include "solver/variant/variant.h"

/* solving.c */

/* Answers questions about one variant. After an error, which a search that runs out of guesses is
 * too, it finds no solutions. */
typedef struct gm_variant_solver {
    gm_options options;
    gm_variant *variant;
    gm_error error;
    uint8_t solution[GM_MAX_CELLS]; /* the first of the latest question, or zeros */
} gm_variant_solver;

gm_variant_solver gm_variant_solver_for(const gm_options *options, gm_variant *variant);

/* How many solutions a puzzle has, up to the limit. */
uint64_t gm_count_variant_solutions(gm_variant_solver *solver, const uint8_t *puzzle,
                                    uint64_t limit);

/* Gives each cell a random order of the digits, and finds the solved grid that comes first in
 * reading order by those. Returns false if there is none. */
bool gm_fill_variant(gm_variant_solver *solver, gm_random *random, uint8_t *grid);

/* As gm_thin, for one puzzle. */
void gm_thin_variant(gm_variant_solver *solver, gm_symmetry symmetry, gm_thinning *task);

/* regions.c: reshapes connected regions into others, which keep the grid solved. */
void gm_reshape_regions(gm_shape shape, const uint8_t *solution, gm_random *random,
                        uint16_t *regions);

/* cages.c: adds cages to the rules, which make the solution unique without a given. It remakes the
 * solver's variant. Returns how many of the cages are lone cells. */
unsigned gm_draw_cages(gm_variant_solver *solver, const uint8_t *solution, gm_random *random,
                       gm_rules *rules);

/* variants.c: one puzzle of a checked order. `store` gets its rules: the given ones, and those that
 * are made up for the random_kinds of grid/rules/reading.h. It may end with GM_ERROR_GAVE_UP. */
gm_error gm_make_variant_puzzle(const gm_options *options, const gm_order *order,
                                const gm_rules *given, unsigned random_kinds, uint64_t id,
                                uint8_t *puzzle, uint8_t *solution, gm_rule_store *store);

/* The cell beside this one in one of four ways, or this one at the board's edge. */
static inline unsigned gm_cell_beside(unsigned side, unsigned cell, unsigned way) {
    unsigned other = (unsigned[]){cell + 1, cell + side, cell - 1, cell - side}[way];
    return other < side * side && gm_are_adjacent(side, cell, other) ? other : cell;
}
