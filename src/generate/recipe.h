/* All that decides which puzzle an id names, besides the seed. */
#pragma once

#include "base/random.h"
#include "grid/rules/rules.h"
#include "grid/units.h"
#include "gridmill/gridmill.h"
#include "rating/grade.h"

/* It has been checked. */
typedef struct gm_recipe {
    gm_shape shape;
    gm_order order;        /* the grade of a plain 9x9 has become a range of ratings */
    const gm_rules *rules; /* that all the puzzles have; NULL for plain Sudoku */
    unsigned random_kinds; /* for rules that are made up for each: see grid/rules/reading.h */
    bool is_graded;        /* by the strength of deduction that a puzzle needs, */
    gm_strength strength;  /* which is then this */
    /* Optional: whether no puzzle may have this solution. Any thread may call it. */
    bool (*excludes)(const struct gm_recipe *recipe, const gm_rules *rules, const uint8_t *grid);
} gm_recipe;

/* What the attempts at a puzzle that was out of reach have shown. */
typedef struct gm_miss {
    bool has_no_grid;     /* the rules allow none */
    bool is_all_excluded; /* every grid that was drawn */
    unsigned strengths;   /* a bit for each with which the rest of the order was met */
} gm_miss;

/* After so many excluded grids in a row, all are taken to be. The rarest class of 6x6 grids comes
 * once in some thousand draws. Larger boards have few classes only under rules that make each draw
 * slow. Raising these changes no puzzle. */
static inline unsigned gm_most_excluded(gm_shape shape) {
    return gm_side(shape) == 6 ? 60000 : gm_side(shape) < 6 ? 10000 : 100;
}

static inline bool gm_excludes(const gm_recipe *recipe, const gm_rules *rules,
                               const uint8_t *grid) {
    return recipe->excludes && recipe->excludes(recipe, rules, grid);
}

/* A solved grid of plain Sudoku, uniform if the order says so, and not excluded. Returns false if
 * there seems to be none. */
bool gm_choose_grid(const gm_recipe *recipe, const gm_units *units, gm_random *random,
                    uint8_t *grid, gm_miss *miss);
