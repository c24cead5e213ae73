/* A puzzle's conditions as tables. Strategies know a variant by these alone. */
#pragma once

#include "grid/rules/diagrams.h"
#include "grid/units.h"

enum { GM_PEER_WORDS = (GM_MAX_CELLS + 63) / 64 };

/* A list for each cell: items[first[cell]] up to items[first[cell + 1]]. */
typedef struct gm_cell_lists {
    uint32_t *first, *items;
} gm_cell_lists;

typedef struct gm_lab_network {
    const gm_rules *rules; /* NULL for plain Sudoku */
    unsigned side, cells;
    /* The houses come first, then the other groups of distinct cells, then what narrowing.c
     * handles. Those that a setter's rules only imply are left out. */
    gm_condition *condition;
    uint32_t houses, groups, count; /* where each of the three ends */
    gm_cell_lists conditions_of, peers_of;
    uint64_t (*peer_bits)[GM_PEER_WORDS];
    uint32_t *house_cells; /* `side` for each */
    uint32_t *allowed;     /* by cell */
    bool is_overfull;      /* a group has more cells than there are digits */
    gm_diagrams *diagrams; /* the `number` of an automaton or a choice is its gate in these */
    uint64_t *weight;      /* room for a search's number for each condition */
    gm_arena arena;
} gm_lab_network;

/* Makes the tables for these rules, which may be NULL, unless it has them already. It starts as
 * zeros, and needs gm_free_lab_network. Returns false if memory ran out. */
GM_MUST_CHECK bool gm_make_lab_network(gm_lab_network *network, gm_shape shape,
                                       const gm_rules *rules);

static inline void gm_free_lab_network(gm_lab_network *network) {
    gm_arena_free(&network->arena);
}

#define FOR_EACH_LISTED(item, lists, cell)                                                         \
    for (const uint32_t *(item) = (lists).items + (lists).first[cell],                             \
                        *item##_end = (lists).items + (lists).first[(cell) + 1];                   \
         (item) < item##_end; (item)++)
