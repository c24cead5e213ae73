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

/* The edges into a node lie in one layer. Returns the next from `edge` on, or the end. */
static unsigned next_into(const gm_edge *edges, unsigned edge, unsigned end, unsigned node) {
    while (edge < end && edges[edge].to != node)
        edge++;
    return edge;
}

/* Returns the variable of the goal. An edge's is true if the digits take it. */
static int add_diagram(gm_formula *formula, const gm_edge *edges, const gm_gate *gate) {
    int nodes = formula->variables + 1, taken = nodes + gate->node_count;
    unsigned count = gate->edge_count;
    formula->variables += gate->node_count + gate->edge_count;
    gm_add_clause(formula, nodes + GM_START_NODE, 0, 0);
    for (int i = 0; i < (int)count; i++) {
        const gm_edge *edge = &edges[i];
        gm_add_clause(formula, -(taken + i), nodes + edge->from, 0);
        gm_add_clause(formula, -(taken + i), nodes + edge->to, 0);
        FOR_EACH_BIT (bit, edge->digits)
            gm_add_clause(formula, taken + i, -(nodes + edge->from),
                          -gm_has_digit(formula, edge->cell, (int)bit + 1));
        gm_add_literal(formula, -(taken + i));
        FOR_EACH_BIT (bit, edge->digits)
            gm_add_literal(formula, gm_has_digit(formula, edge->cell, (int)bit + 1));
        gm_end_clause(formula);
    }
    for (unsigned node = GM_GOAL_NODE; node < gate->node_count; node++) {
        gm_add_literal(formula, -(nodes + (int)node));
        for (unsigned i = 0; (i = next_into(edges, i, count, node)) < count; i++)
            gm_add_literal(formula, taken + (int)i);
        gm_end_clause(formula);
    }
    return nodes + GM_GOAL_NODE;
}

/* The variable of gate i is `first` + i. */
static void add_gate(gm_formula *formula, const gm_diagrams *all, unsigned index, int first) {
    const gm_gate *gate = &all->gates[index];
    int own = first + (int)index, sign = gate->sort == GM_ANY_OF ? 1 : -1;
    if (gate->sort == GM_DIAGRAM) {
        int goal = add_diagram(formula, all->edges + gate->first_edge, gate);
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

static void put_node(gm_buffer *to, const gm_edge *edges, unsigned count, unsigned node) {
    gm_put_format(to, "    var bool: n%u = false", node);
    for (unsigned i = 0; (i = next_into(edges, i, count, node)) < count; i++) {
        gm_put_format(to, " \\/ (n%d /\\ cell[%d] in {", edges[i].from, edges[i].cell);
        FOR_EACH_BIT (bit, edges[i].digits)
            gm_put_format(to, "%d%s", (int)bit + 1, edges[i].digits >> bit > 1 ? ", " : "})");
    }
    gm_put_string(to, ";\n");
}

static void put_gate(gm_buffer *to, const gm_diagrams *all, unsigned index) {
    const gm_gate *gate = &all->gates[index];
    if (gate->sort == GM_DIAGRAM) {
        gm_put_format(to, "(let {\n    bool: n%d = true;\n", GM_START_NODE);
        for (unsigned node = GM_GOAL_NODE + 1; node <= gate->node_count; node++)
            put_node(to, all->edges + gate->first_edge, gate->edge_count,
                     node < gate->node_count ? node : GM_GOAL_NODE);
        gm_put_format(to, "} in n%d)", GM_GOAL_NODE);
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
