/* Automata and choices, as tables.
 *
 * An automaton is unrolled along its cells into a `diagram`: a graph with a layer of edges for each
 * cell, whose paths from the start to the goal spell the digits that it accepts. A choice
 * is a tree of `gates` over diagrams, for within it every condition becomes one or more of those.
 */
#pragma once

#include "grid/rules/rules.h"

enum { GM_MOST_GATES = 4096, GM_MOST_BLOCKS = 6144 };

/* A node is a bit of a `word`, and each layer has words of its own. The start is the lowest bit of
 * word 0. */
enum { GM_WORD_NODES = 16, GM_BLOCK_LANES = 8 };

/* Edges from one word to another, side by side so that a vector follows them all at once. In each
 * lane, any of the digits leads from any of the sources to the target. A spare lane is zeros. */
typedef struct gm_edge_block {
    uint16_t sources[GM_BLOCK_LANES], digits[GM_BLOCK_LANES], target[GM_BLOCK_LANES];
    uint16_t from, to;
    uint8_t cell;
    bool starts_layer;
} gm_edge_block;

/* A gate's inputs follow it, each with its own, up to the gate at `end`. */
typedef struct gm_gate {
    enum { GM_DIAGRAM, GM_ANY_OF, GM_ALL_OF } sort;
    uint16_t end;
    uint16_t first_block, block_count, goal_word; /* of a diagram, whose goal is a lowest bit */
} gm_gate;

typedef struct gm_diagrams {
    size_t gate_count, block_count;
    gm_gate gates[GM_MOST_GATES];
    gm_edge_block blocks[GM_MOST_BLOCKS];
} gm_diagrams;

static inline void gm_clear_diagrams(gm_diagrams *all) {
    all->gate_count = all->block_count = 0;
}

#define FOR_EACH_INPUT(input, all, gate)                                                           \
    for (unsigned(input) = (gate) + 1; (input) < (all)->gates[gate].end;                           \
         (input) = (all)->gates[input].end)

/* Adds an automaton or a choice, and returns its gate. All those of one puzzle have room. */
unsigned gm_add_diagrams(gm_diagrams *to, const gm_condition *condition);

/* A puzzle's sums, automata and choices, and the cells in them. */
enum { GM_MOST_GENERAL = 448, GM_MOST_GENERAL_CELLS = 6144 };

/* The first rule with which a puzzle's conditions have no room in a solver, or NULL. */
const gm_rule *gm_find_excess(const gm_rules *rules);

/* Removes candidates with which the gate cannot hold. Returns false if it cannot hold at all; that
 * is exact once each cell has one candidate. */
bool gm_narrow_by_gate(const gm_diagrams *all, unsigned gate, uint16_t candidates[81]);
