/* The questions that generating and minimizing ask about a puzzle with rules. */
#pragma once

#include "generate/thin.h"
#include "rating/strength/grader.h"
#include "solver/variant/variant.h"

/* Answers questions about one variant. After an error, which a search that runs out of guesses is
 * too, it finds no solutions. */
typedef struct gm_variant_solver {
    gm_options options;
    gm_variant *variant;
    gm_error error;
    uint8_t solution[GM_MAX_CELLS]; /* the first of the latest question, or zeros */
    /* A rough measure of what the questions have cost. It decides only when to give up. */
    uint64_t work;

    /* Below GM_EXTREME_GRADE, a puzzle is sound only if this strength solves it. */
    gm_strength strength;
    gm_grader *grader;
    const gm_rules *ungraded; /* the variant's, until the grader has been prepared for them */
} gm_variant_solver;

gm_variant_solver gm_variant_solver_for(const gm_options *options, gm_variant *variant);

/* How many solutions a puzzle has, up to the limit. */
uint64_t gm_count_variant_solutions(gm_variant_solver *solver, const uint8_t *puzzle,
                                    uint64_t limit);

/* The strength that a sound puzzle needs. */
gm_strength gm_grade_variant(gm_variant_solver *solver, const uint8_t *puzzle);

/* Whether a puzzle is unique, and within the solver's strength. */
bool gm_is_sound(gm_variant_solver *solver, const uint8_t *puzzle);

/* Gives each cell a random order of the digits, and finds the solved grid that comes first in
 * reading order by those. Returns false if there is none. */
bool gm_fill_variant(gm_variant_solver *solver, gm_random *random, uint8_t *grid);

/* As gm_thin, for one puzzle, which stays sound. */
void gm_thin_variant(gm_variant_solver *solver, gm_symmetry symmetry, gm_thinning *task);
