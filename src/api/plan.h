/* An order for puzzles is checked once, here, whether it comes from the command, Python or C. */
#pragma once

#include "api/call.h"
#include "api/hints.h"
#include "canon/key_set.h"
#include "generate/recipe.h"
#include "grid/puzzle.h"

/* A checked order. It must not move. Once gm_exclude_solutions has had it, it needs gm_free_plan.
 */
typedef struct gm_plan {
    gm_recipe recipe; /* first, so that its `excludes` finds the plan */
    uint64_t count;   /* how many the user wants, for advice */
    gm_rule_store store;

    /* The classes of solutions that are left out. */
    gm_key_set excluded;
    uint64_t excluded_count, excluded_digest; /* neither depends on their order */
} gm_plan;

/* What a user asks for, besides the call's board and rules. */
typedef struct gm_request {
    gm_order order;            /* its `against` is left to gm_exclude_solutions */
    const gm_pattern *pattern; /* in place of the order's */
    uint64_t count;
    bool has_seed; /* a few seeds give a rare puzzle, so a chosen one gets its attempts */
} gm_request;

/* For a caller that takes bare grids, or rules without a Shape. */
bool gm_make_plan(gm_call *call, const gm_request *request, bool takes_random_kinds, gm_plan *plan);

/* For one that writes whole puzzles, and can send its user to `mine`. */
bool gm_plan_request(gm_call *call, const gm_request *request, gm_plan *plan);

/* That a pattern is for the call's board, and does not plainly lack a unique puzzle. */
bool gm_check_pattern(gm_call *call, const gm_pattern *pattern);

bool gm_check_symmetry(gm_call *call, unsigned symmetry);

/* Fails the call with why the puzzle of this id was out of reach. */
void gm_explain_miss(gm_call *call, const gm_plan *plan, uint64_t id, gm_miss miss);

/* against.c: leaves the classes of these puzzles' solutions out of the plan. Those without rules
 * count both as they are and under the plan's, and those of another side not at all. Returns the
 * index of the first that has no one solution, and sets `why`; or else their count. */
size_t gm_exclude_solutions(gm_call *call, gm_plan *plan, const gm_puzzles *puzzles,
                            const char **why);

static inline void gm_free_plan(gm_plan *plan) {
    gm_key_set_free(&plan->excluded);
}
