#include "rating/technique.h"

#define ONE_FITS "In %u, %d fits only in %c"
#define SOME_FIT "In %u, %d fit only in %c"
#define SOME_HOLD "In %u, %c can hold only %d"
#define LOCK ONE_FITS ", and that rules it out elsewhere in the unit that they also share"
#define DIRECT_LOCK ONE_FITS ", which leaves it one place in a neighbouring unit"
#define DIRECT_SUBSET SOME_FIT ", which leaves another digit one place there"
#define FISH ONE_FITS ", which use it up in as many crossing lines"
#define WING "However they are filled, one of %c is %d"
#define LOOP "A loop among %c cannot be left with only %d, which could swap for a second solution"
#define GRAVE                                                                                      \
    "Without extra candidates among %c, all would come in pairs, and no solution be unique"
#define EXCLUSION "Some candidates are in no combination that leaves a digit for each of %c"

const gm_technique gm_techniques[] = {
    {"last cell", 10, 0, gm_find_last_cell, "The last open cell of %u is %c", NULL},
    {"hidden single in a box", 12, GM_BOXES, gm_find_hidden_single, ONE_FITS, NULL},
    {"hidden single in a line", 15, GM_ROWS, gm_find_hidden_single, ONE_FITS, NULL},
    {"direct pointing", 17, GM_BOXES, gm_find_direct_locked, DIRECT_LOCK, NULL},
    {"direct claiming", 19, GM_ROWS, gm_find_direct_locked, DIRECT_LOCK, NULL},
    {"direct hidden pair", 20, 2, gm_find_direct_subset, DIRECT_SUBSET, NULL},
    {"naked single", 23, 0, gm_find_naked_single, "The only candidate of %c is %d", NULL},
    {"direct hidden triple", 25, 3, gm_find_direct_subset, DIRECT_SUBSET, NULL},
    {"pointing", 26, GM_BOXES, gm_find_locked, LOCK, NULL},
    {"claiming", 28, GM_ROWS, gm_find_locked, LOCK, NULL},
    {"naked pair", 30, 2, gm_find_naked_subset, SOME_HOLD, NULL},
    {"X-wing", 32, 2, gm_find_fish, FISH, NULL},
    {"hidden pair", 34, 2, gm_find_hidden_subset, SOME_FIT, NULL},
    {"naked triple", 36, 3, gm_find_naked_subset, SOME_HOLD, NULL},
    {"swordfish", 38, 3, gm_find_fish, FISH, NULL},
    {"hidden triple", 40, 3, gm_find_hidden_subset, SOME_FIT, NULL},
    {"XY-wing", 42, 2, gm_find_wing, WING, NULL},
    {"XYZ-wing", 44, 3, gm_find_wing, WING, NULL},
    {"unique rectangle", 45, 0, gm_find_unique_loop, LOOP, gm_loop_names},
    {"naked quad", 50, 4, gm_find_naked_subset, SOME_HOLD, NULL},
    {"jellyfish", 52, 4, gm_find_fish, FISH, NULL},
    {"hidden quad", 54, 4, gm_find_hidden_subset, SOME_FIT, NULL},
    {"bivalue universal grave", 56, 0, gm_find_grave, GRAVE, NULL},
    {"aligned pair exclusion", 62, 2, gm_find_exclusion, EXCLUSION, NULL},
    {"chain", GM_CHAIN_VALUE, 0, gm_find_chain, NULL, gm_chain_names},
    {"aligned triplet exclusion", 75, 3, gm_find_exclusion, EXCLUSION, NULL},
    {"Nishio", 75, GM_NISHIO, gm_find_forcing, NULL, NULL},
    {"multiple forcing chains", 80, GM_MULTIPLE_CHAINS, gm_find_forcing, NULL, NULL},
    {"dynamic forcing chains", 85, GM_DYNAMIC, gm_find_forcing, NULL, NULL},
    {"dynamic forcing chains plus", 90, GM_DYNAMIC_PLUS, gm_find_forcing, NULL, NULL},
    {"nested forcing chains", GM_NESTED_VALUE, GM_NESTED_CHAINS, gm_find_forcing, NULL, NULL},
    {"nested multiple forcing chains", 100, GM_NESTED_MULTIPLE, gm_find_forcing, NULL, NULL},
    {"nested dynamic forcing chains", 105, GM_NESTED_DYNAMIC, gm_find_forcing, NULL, NULL},
    {"twice nested forcing chains", 110, GM_TWICE_NESTED_CHAINS, gm_find_forcing, NULL, NULL},
    {"twice nested multiple forcing chains", 115, GM_TWICE_NESTED_MULTIPLE, gm_find_forcing, NULL,
     NULL},
    {"twice nested dynamic forcing chains", 120, GM_TWICE_NESTED_DYNAMIC, gm_find_forcing, NULL,
     NULL},
    {0},
};
