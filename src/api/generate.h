/* Generating in two steps, for the command and Python: an order is checked once, and then met. */
#pragma once

#include "api/call.h"
#include "api/hints.h"
#include "grid/rules/rules.h"

/* A checked order. It must not move. */
typedef struct gm_plan {
    gm_shape shape;
    gm_order order;
    const gm_rules *rules; /* that all the puzzles have; NULL for plain Sudoku */
    unsigned random_kinds; /* for rules that are made up for each: see grid/rules/reading.h */
    uint64_t count;        /* how many the user wants, for advice */
    gm_rule_store store;
} gm_plan;

/* What a user asks for, besides the call's board and rules. */
typedef struct gm_request {
    gm_order order;
    const gm_pattern *pattern; /* in place of the order's */
    uint64_t count;
    bool has_seed; /* a few seeds give a rare puzzle, so a chosen one gets its attempts */
    bool is_rated; /* the puzzles will be, whatever the order */
} gm_request;

bool gm_plan_request(gm_call *call, const gm_request *request, gm_plan *plan);

/* That a pattern is for the call's board, and does not plainly lack a unique puzzle. */
bool gm_check_pattern(gm_call *call, const gm_pattern *pattern);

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
