#include "encode/gates.h"

#include <stdlib.h>

#include "grid/rules/diagrams.h"
#include "grid/units.h"

/* Their first gate is the condition's. They need `free`. NULL marks the buffer as failed. */
static gm_diagrams *diagrams_of(const gm_condition *condition, gm_buffer *to) {
    gm_diagrams *all = calloc(1, sizeof *all);
    if (all)
        gm_add_diagrams(all, condition);
    to->failed |= !all;
    return all;
}

/* A diagram's edges one by one, with its nodes numbered from the start, 0, to the goal. */
typedef struct edge {
    int from, to, cell;
    unsigned digits;
} edge;

typedef struct edge_list {
    gm_buffer room;
    const edge *first, *end;
    int goal;
} edge_list;

static int by_target(const void *a, const void *b) {
    const edge *one = a, *other = b;
    return one->to != other->to ? one->to - other->to : one->from - other->from;
}

/* They are sorted by their targets. Their `room` needs freeing; a failure is marked in `to`. */
static edge_list edges_of(const gm_diagrams *all, const gm_gate *gate, gm_buffer *to) {
    const gm_edge_block *first = all->blocks + gate->first_block, *end = first + gate->block_count;
    uint16_t nodes[GM_MOST_BLOCKS + 2] = {1};
    int base[GM_MOST_BLOCKS + 2] = {0};
    for (const gm_edge_block *block = first; block < end; block++)
        for (size_t lane = 0; lane < GM_BLOCK_LANES; lane++)
            nodes[block->to] |= block->target[lane];
    for (size_t word = 0; word < gate->goal_word; word++)
        base[word + 1] = base[word] + __builtin_popcount(nodes[word]);
    edge_list list = {.goal = base[gate->goal_word]};
    for (const gm_edge_block *block = first; block < end; block++)
        for (size_t lane = 0; lane < GM_BLOCK_LANES; lane++)
            FOR_EACH_BIT (source, block->sources[lane])
                gm_put(&list.room,
                       &(edge){base[block->from] + (int)source,
                               base[block->to] + __builtin_ctz(block->target[lane]), block->cell,
                               block->digits[lane]},
                       sizeof(edge));
    size_t count = list.room.length / sizeof(edge);
    to->failed |= list.room.failed;
    if (count) {
        qsort(list.room.data, count, sizeof(edge), by_target);
        list.first = (const edge *)list.room.data;
        list.end = list.first + count;
    }
    return list;
}

/* Returns the variable of the goal. An edge's is true if the digits take it. */
static int add_diagram(gm_formula *formula, const gm_diagrams *all, const gm_gate *gate) {
    edge_list edges = edges_of(all, gate, &formula->text);
    int nodes = formula->variables + 1, taken = nodes + edges.goal + 1;
    formula->variables += edges.goal + 1;
    gm_add_clause(formula, nodes, 0, 0);
    for (const edge *it = edges.first; it != edges.end; it++) {
        int own = ++formula->variables;
        gm_add_clause(formula, -own, nodes + it->from, 0);
        gm_add_clause(formula, -own, nodes + it->to, 0);
        FOR_EACH_BIT (bit, it->digits)
            gm_add_clause(formula, own, -(nodes + it->from),
                          -gm_has_digit(formula, it->cell, (int)bit + 1));
        gm_add_literal(formula, -own);
        FOR_EACH_BIT (bit, it->digits)
            gm_add_literal(formula, gm_has_digit(formula, it->cell, (int)bit + 1));
        gm_end_clause(formula);
    }
    const edge *into = edges.first;
    for (int node = 1; node <= edges.goal; node++) {
        gm_add_literal(formula, -(nodes + node));
        for (; into != edges.end && into->to == node; into++)
            gm_add_literal(formula, taken++);
        gm_end_clause(formula);
    }
    gm_buffer_free(&edges.room);
    return nodes + edges.goal;
}

/* The variable of gate i is `first` + i. */
static void add_gate(gm_formula *formula, const gm_diagrams *all, unsigned index, int first) {
    const gm_gate *gate = &all->gates[index];
    int own = first + (int)index, sign = gate->sort == GM_ANY_OF ? 1 : -1;
    if (gate->sort == GM_DIAGRAM) {
        int goal = add_diagram(formula, all, gate);
        gm_add_clause(formula, -own, goal, 0);
        gm_add_clause(formula, own, -goal, 0);
        return;
    }
    FOR_EACH_INPUT (input, all, index)
        gm_add_clause(formula, sign * own, -sign * (first + (int)input), 0);
    gm_add_literal(formula, -sign * own);
    FOR_EACH_INPUT (input, all, index)
        gm_add_literal(formula, sign * (first + (int)input));
    gm_end_clause(formula);
}

void gm_add_gates(gm_formula *formula, const gm_condition *condition) {
    gm_diagrams *all = diagrams_of(condition, &formula->text);
    if (!all)
        return;
    int first = formula->variables + 1;
    formula->variables += (int)all->gate_count;
    gm_add_clause(formula, first, 0, 0);
    for (unsigned gate = 0; gate < all->gate_count; gate++)
        add_gate(formula, all, gate, first);
    free(all);
}

static void put_diagram(gm_buffer *to, const gm_diagrams *all, const gm_gate *gate) {
    edge_list edges = edges_of(all, gate, to);
    const edge *into = edges.first;
    gm_put_string(to, "(let {\n    bool: n0 = true;\n");
    for (int node = 1; node <= edges.goal; node++) {
        gm_put_format(to, "    var bool: n%d = false", node);
        for (; into != edges.end && into->to == node; into++) {
            gm_put_format(to, " \\/ (n%d /\\ cell[%d] in {", into->from, into->cell);
            FOR_EACH_BIT (bit, into->digits)
                gm_put_format(to, "%d%s", (int)bit + 1, into->digits >> bit > 1 ? ", " : "})");
        }
        gm_put_string(to, ";\n");
    }
    gm_put_format(to, "} in n%d)", edges.goal);
    gm_buffer_free(&edges.room);
}

static void put_gate(gm_buffer *to, const gm_diagrams *all, unsigned index) {
    const gm_gate *gate = &all->gates[index];
    if (gate->sort == GM_DIAGRAM) {
        put_diagram(to, all, gate);
        return;
    }
    gm_put_string(to, gate->sort == GM_ANY_OF ? "(false" : "(true");
    FOR_EACH_INPUT (input, all, index) {
        gm_put_string(to, gate->sort == GM_ANY_OF ? " \\/ " : " /\\ ");
        put_gate(to, all, input);
    }
    gm_put_char(to, ')');
}

void gm_put_gates(gm_buffer *to, const gm_condition *condition) {
    gm_diagrams *all = diagrams_of(condition, to);
    if (!all)
        return;
    gm_put_string(to, "constraint ");
    put_gate(to, all, 0);
    gm_put_string(to, ";\n");
    free(all);
}
