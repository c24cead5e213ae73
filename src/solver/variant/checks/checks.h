/* Reasoning that costs as much as many guesses, for searches that have proved long.
 *
 * A check looks at one node. It may narrow the candidates, and returns false if they have no
 * solution. A node is checked when the search comes back to it from a branch that was dear, and
 * each check learns how dear that must be from how often it has helped. */
#pragma once

#include "solver/variant/checks/relaxation.h"

/* Those that run only when they are due. */
enum { GM_CHECKS = 3 };

/* The most is for listing templates. */
enum { GM_CHECK_STACK_BYTES = 176 << 10 };

/* What one search's checks keep between nodes. */
typedef struct gm_checks {
    const gm_model *model;
    unsigned stage; /* the latest that this search has taken; the model may have more */
    uint32_t least_effort[GM_CHECKS]; /* in dead ends */
    gm_multipliers multipliers;
} gm_checks;

/* At the start of each stage from GM_DIFFERENCES on. */
void gm_start_checks(gm_checks *checks, const gm_model *model, unsigned stage);

/* Runs those that are due at a node whose last branch took `effort` dead ends. No cell may be
 * without a candidate. */
bool gm_check_node(gm_checks *checks, uint16_t *candidates, uint64_t effort);

/* templates.c: each digit must lie on one of the model's templates. Listing them fails, and
 * changes nothing, if they are too many or take too many steps. */
void gm_list_templates(gm_model *model, size_t most_steps);
bool gm_fit_templates(const gm_model *model, uint16_t *candidates);

/* partial_sums.c: each equation by itself must be able to reach its total exactly. */
bool gm_reach_totals(const gm_model *model, uint16_t *candidates);

/* congruences.c: all the sums and houses together must have a solution in whole numbers. */
bool gm_solve_congruences(const gm_model *model, const uint16_t *candidates);
