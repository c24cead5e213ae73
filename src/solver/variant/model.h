/* The rules of a board up to 9x9, as tables for the search. */
#pragma once

#include "grid/cell_set.h"
#include "grid/rules/diagrams.h"
#include "solver/search.h"

/* Cells are padded to whole vectors. A set of digits is a mask, of which there are so many. */
enum { GM_PADDED_CELLS = 96, GM_DIGIT_SETS = 512, GM_LARGEST_SUM = 45 };

typedef enum gm_propagator {
    GM_HOUSE,    /* a digit leaves the cells that see all its places */
    GM_FAMILY,   /* distinct digits, whose set is one of a list: a cage or a related group */
    GM_EQUATION, /* any other sum */
    GM_FILLING,  /* a sandwich */
    GM_GATE      /* an automaton or a choice */
} gm_propagator;

/* In an equation, terms come in `cliques`: their cells see each other, and their weights are equal.
 */
typedef struct gm_term {
    int32_t weight;
    uint8_t cell;
    uint8_t clique_size; /* in a clique's first term */
} gm_term;

typedef struct gm_constraint {
    gm_cell_set cells;
    gm_propagator propagator;
    int32_t total;
    uint16_t first_term, count;
    uint16_t first_set, set_count; /* of a family */
    uint16_t gate;
} gm_constraint;

/* Whether its terms add up to its total. A related group is a family without one. */
static inline bool gm_is_sum(const gm_constraint *it) {
    return it->propagator == GM_EQUATION || (it->propagator == GM_FAMILY && it->total);
}

/* Constraints run in tiers: a costlier tier only when the cheaper ones remove nothing more. */
enum { GM_STATED, GM_DERIVED, GM_GATES, GM_TIERS };

/* What is derived comes in stages, each dearer to work out than the one before. */
enum { GM_SHORT_SUMS, GM_LONGER_SUMS, GM_DIFFERENCES, GM_MORE_TEMPLATES, GM_STAGES };

/* A rule is at most one stated constraint, but for the general ones, which gm_find_excess bounds.
 * So all that is stated fits. Houses and derived constraints only help. */
enum {
    GM_MOST_HOUSES = 64,
    GM_MOST_CONSTRAINTS = 2 * GM_MOST_OUTER_RULES,
    GM_MOST_TERMS = 8192,
    GM_MOST_GROUP_SETS = 1024,
    GM_MOST_TEMPLATES = 2048
};

/* What a cell's candidates leave to another's. */
typedef struct gm_arc {
    uint16_t next; /* from the same cell; 0 is none */
    uint8_t to, table;
} gm_arc;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the fields are grouped by use. */
typedef struct gm_model {
    /* For each cell: all ones at the cells that must differ from it, its `peers`. */
    _Alignas(64) uint16_t sees[81][GM_PADDED_CELLS];
    /* And all ones for each house that it is in. */
    _Alignas(64) uint16_t lies_in[81][GM_MOST_HOUSES];
    gm_cell_set peers[81], houses[GM_MOST_HOUSES];
    size_t house_count;
    unsigned side, cells;
    uint16_t allowed[81];

    /* All the sets of cells that one digit may fill, if they are few. */
    unsigned template_stage; /* which listed them; GM_STAGES if none has */
    size_t template_count;
    gm_cell_set templates[GM_MOST_TEMPLATES];

    struct gm_tier {
        size_t count;
        gm_constraint item[GM_MOST_CONSTRAINTS];
        uint64_t at_cell[GM_MOST_CONSTRAINTS / 64][81]; /* a bit for each that has the cell */
    } tier[GM_TIERS];
    size_t term_count;
    gm_term terms[GM_MOST_TERMS];

    uint16_t first_arc[81];
    size_t arc_count;
    gm_arc arcs[2 * GM_MOST_PAIRS + 1];
    gm_relation_list relations;
    uint16_t supports[2 * GM_MOST_RELATIONS][GM_DIGIT_SETS]; /* by relation and direction */

    /* All sets of digits, by their size and then their sum; and then those of
     * related groups. */
    bool has_sets;
    uint16_t sets[GM_DIGIT_SETS + GM_MOST_GROUP_SETS + 8];
    uint16_t sets_end;
    uint16_t sets_from[10][GM_LARGEST_SUM + 2];
    uint8_t sum_of[GM_DIGIT_SETS];

    /* How many stages have been derived, and the size of that tier after each. */
    unsigned stages;
    size_t derived_after[GM_STAGES];

    gm_diagrams diagrams;
} gm_model;

void gm_make_model(gm_model *model, const gm_rules *rules);

/* Its terms are the cells, each with the weight 1. Returns NULL if the tier is full. */
gm_constraint *gm_add_constraint(gm_model *model, unsigned tier, gm_propagator propagator,
                                 gm_cell_set cells);

/* Adds that the cells, times their weights, make this total, unless the tier is full. */
void gm_add_equation(gm_model *model, unsigned tier, gm_cell_set cells, const int32_t weights[81],
                     int32_t total);

/* Searches from these candidates, for one puzzle of a batch. Its result must be zeros. There is one
 * for each instruction set, and all give the same. */
typedef void gm_model_search(gm_model *model, const gm_batch *batch, size_t puzzle,
                             const uint32_t *candidates);
gm_model_search gm_search_model_baseline, gm_search_model_avx2, gm_search_model_avx512;
