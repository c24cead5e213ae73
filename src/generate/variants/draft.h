/* A puzzle with rules while it is being made, and what is drawn on it. */
#pragma once

#include "generate/recipe.h"
#include "generate/variants/solving.h"
#include "grid/rules/reading.h"

enum { GM_LONGEST_MARK = 6, GM_MOST_MARKS = 81 };

/* A line or a dot. */
typedef struct gm_mark {
    unsigned random_kind; /* 0 once it is erased */
    gm_rule_kind rule;
    unsigned count;
    uint16_t cells[GM_LONGEST_MARK];
} gm_mark;

typedef struct gm_draft {
    gm_variant_solver solver;
    const gm_options *options;
    const gm_recipe *recipe;
    gm_rule_store *store;
    gm_miss *miss;
    unsigned side;
    gm_random random;
    uint8_t *puzzle, *solution;

    unsigned drawn; /* those of the random kinds that are there so far */
    uint16_t regions[GM_MAX_CELLS];
    size_t mark_count;
    gm_mark marks[GM_MOST_MARKS];
    gm_cell_set cage_of[81];
} gm_draft;

/* draft.c */

/* Gives the store and the solver the draft's rules, but for these random kinds. */
void gm_state_rules(gm_draft *it, unsigned omitted);

/* After a change to what is drawn: states the rules, and returns whether the change may stay. */
bool gm_is_still_sound(gm_draft *it);

/* The random kinds without which the puzzle would be unique too. */
unsigned gm_needless_kinds(gm_draft *it);

/* regions.c: reshapes the boxes into connected regions, which keep the grid solved. On a board
 * without boxes it changes the solution too. */
void gm_draw_regions(gm_draft *it);

/* marks.c: draws lines and dots that the solution obeys. Returns false if some kind has no room. */
bool gm_place_marks(gm_draft *it);

/* cages.c */

/* Draws cages that make the solution unique without a given. Returns how many are lone cells. */
unsigned gm_draw_cages(gm_draft *it);

/* Joins a cell's cage to one beside it, if the puzzle stays sound. */
bool gm_enlarge_cage(gm_draft *it, unsigned cell);

/* The cell beside this one in one of four ways, or this one at the board's edge. */
static inline unsigned gm_cell_beside(unsigned side, unsigned cell, unsigned way) {
    unsigned other = (unsigned[]){cell + 1, cell + side, cell - 1, cell - side}[way];
    return other < side * side && gm_are_adjacent(side, cell, other) ? other : cell;
}
