#include "grid/rules/diagrams.h"

#include <stdlib.h>

typedef struct builder {
    gm_diagrams *to; /* NULL only counts */
    int side;
    size_t gates, edges;
    bool is_full;
} builder;

static size_t open_gate(builder *it) {
    it->is_full |= it->gates >= GM_MOST_GATES;
    return it->gates++;
}

static void close_gate(const builder *it, size_t index, gm_gate gate) {
    gate.end = (uint16_t)it->gates;
    if (it->to && !it->is_full)
        it->to->gates[index] = gate;
}

/* Unrolling. Nodes are numbered layer by layer. */

typedef struct unrolling {
    builder *in;
    gm_edge edge;     /* the next, but for its end */
    bool is_last;     /* its layer */
    size_t nodes;     /* so far */
    size_t own_edges; /* where those of its start begin */
    size_t reached;
    uint16_t *states; /* those reached in this layer */
    struct {
        uint16_t node, edge_after; /* 0 if it is not reached; and one past its latest edge */
    } of[GM_MOST_STATES];
} unrolling;

static void add_edge(void *context, int state) {
    unrolling *it = context;
    builder *in = it->in;
    state = it->is_last ? 0 : state;
    in->is_full |= state >= GM_MOST_STATES || in->edges == GM_MOST_EDGES;
    if (in->is_full)
        return;
    if (!it->of[state].node) {
        it->of[state].node = (uint16_t)(it->is_last ? GM_GOAL_NODE : it->nodes++);
        it->of[state].edge_after = 0;
        it->states[it->reached++] = (uint16_t)state;
    }
    if (it->of[state].edge_after <= it->own_edges) {
        it->edge.to = it->of[state].node;
        if (in->to)
            in->to->edges[in->edges] = it->edge;
        it->of[state].edge_after = (uint16_t)++in->edges;
        it->edge.starts_layer = false;
    } else if (in->to) {
        in->to->edges[it->of[state].edge_after - 1].digits |= it->edge.digits;
    }
}

static void add_diagram(builder *in, const gm_condition *of) {
    uint16_t states[2][GM_MOST_STATES];
    unrolling it = {.in = in, .nodes = GM_GOAL_NODE + 1};
    size_t gate = open_gate(in), first_edge = in->edges, first_node = GM_START_NODE, count = 1;
    states[0][0] = 0;
    for (size_t index = 0; index < of->count; index++) {
        size_t next_node = it.nodes;
        it.edge = (gm_edge){.cell = (uint8_t)of->cells[index], .starts_layer = true};
        it.is_last = index + 1 == of->count;
        it.states = states[(index + 1) % 2];
        it.reached = 0;
        for (size_t i = 0; i < count && !in->is_full; i++) {
            it.edge.from = (uint16_t)(first_node + i);
            it.own_edges = in->edges;
            for (int digit = 1; digit <= in->side; digit++) {
                it.edge.digits = (uint16_t)(1 << (digit - 1));
                gm_follow(of, index, states[index % 2][i], digit, &(gm_arrival){add_edge, &it});
            }
        }
        for (count = 0; count < it.reached; count++)
            it.of[it.states[count]].node = 0;
        first_node = next_node;
    }
    close_gate(in, gate,
               (gm_gate){GM_DIAGRAM, 0, (uint16_t)first_edge, (uint16_t)(in->edges - first_edge),
                         (uint16_t)it.nodes});
}

/* The other conditions, as automata. */

static int step_allowed(const gm_condition *of, size_t index, int state, int digit) {
    (void)index;
    return of->number >> (digit - 1) & 1 ? state : -1;
}

static int step_related(const gm_condition *of, size_t index, int state, int digit) {
    return !index || gm_relates(of->relation, state, digit) ? digit : -1;
}

/* Two digits that differ, by less than `number`. */
static int step_near(const gm_condition *of, size_t index, int state, int digit) {
    return !index || (digit != state && abs(digit - state) < of->number) ? digit : -1;
}

/* The state and `number` are what a sum has above the least that it could have. The table has how
 * much more the cells after each can add. */
static int step_total(const gm_condition *of, size_t index, int state, int digit) {
    const int32_t *rest = of->automaton->table;
    int weight = of->weights ? of->weights[index] : 1;
    state += weight * (digit - (weight > 0 ? 1 : of->automaton->side));
    return state <= of->number && of->number <= state + rest[index] ? state : -1;
}

static int step_sandwich(const gm_condition *of, size_t index, int state, int digit) {
    enum { BEFORE, AFTER, INSIDE }; /* the last, plus the sum so far */
    if (digit != 1 && digit != of->automaton->side)
        state += state < INSIDE ? 0 : digit;
    else
        state = state == BEFORE ? INSIDE : state == INSIDE + of->number ? AFTER : -1;
    return state > INSIDE + of->number || (index + 1 == of->count && state != AFTER) ? -1 : state;
}

static void add_steps(builder *it, gm_condition of, gm_transition_fn *step) {
    of.automaton = &(gm_state_machine){.side = it->side, .step = step};
    add_diagram(it, &of);
}

static void add_near_pairs(builder *it, const gm_condition *of, size_t span) {
    for (size_t i = 0; i < of->count; i++)
        for (size_t k = 0; k < i && !it->is_full; k++)
            add_steps(it,
                      (gm_condition){GM_ACCEPTED, (int32_t)span, 2,
                                     .cells = (uint16_t[]){of->cells[k], of->cells[i]}},
                      step_near);
}

static void add_total(builder *it, gm_condition sum) {
    int32_t rest[GM_MOST_RULE_CELLS], range = 0;
    for (size_t i = sum.count; i--;) {
        int weight = sum.weights ? sum.weights[i] : 1;
        sum.number -= weight * (weight > 0 ? 1 : it->side);
        rest[i] = range;
        range += abs(weight) * (it->side - 1);
    }
    sum.automaton = &(gm_state_machine){.side = it->side, .step = step_total, .table = rest};
    add_diagram(it, &sum);
}

static void add_condition(void *context, const gm_condition *condition);

static void add_choice(builder *it, const gm_condition *choice) {
    size_t any = open_gate(it);
    FOR_EACH_INNER_RULE (alternative, choice->rule) {
        size_t all = open_gate(it);
        gm_each_condition_of_rule(choice->rules, alternative, add_condition, it);
        close_gate(it, all, (gm_gate){.sort = GM_ALL_OF});
    }
    close_gate(it, any, (gm_gate){.sort = GM_ANY_OF});
}

static void add_condition(void *context, const gm_condition *condition) {
    builder *it = context;
    if (it->is_full)
        return;
    switch (condition->demand) {
    case GM_DISTINCT:
    case GM_RUN:
        add_near_pairs(it, condition,
                       condition->demand == GM_RUN ? condition->count : (size_t)it->side);
        break;
    case GM_RELATED:
        add_steps(it, *condition, step_related);
        break;
    case GM_TOTAL:
        add_total(it, *condition);
        break;
    case GM_SANDWICHED:
        add_steps(it, *condition, step_sandwich);
        break;
    case GM_ALLOWED:
        add_steps(it, *condition, step_allowed);
        break;
    case GM_ACCEPTED:
        add_diagram(it, condition);
        break;
    case GM_CHOSEN:
        add_choice(it, condition);
        break;
    }
}

unsigned gm_add_diagrams(gm_diagrams *to, const gm_condition *condition) {
    int side =
        condition->automaton ? condition->automaton->side : (int)gm_side(condition->rules->shape);
    builder it = {to, side, to->gate_count, to->edge_count, false};
    unsigned gate = (unsigned)to->gate_count;
    add_condition(&it, condition);
    to->gate_count = it.gates;
    to->edge_count = it.edges;
    return gate;
}

/* These leave room in a solver's tables for the cages that a generator may add. */
enum { MOST_SUMS = 200, MOST_SUM_CELLS = 2048, MOST_CONDITIONS = 448, MOST_CELLS = 6144 };

typedef struct measure {
    builder diagrams;
    gm_relation_list relations;
    size_t pairs, sums, sum_cells, conditions, cells;
    const gm_rule *excess;
} measure;

static void measure_condition(void *context, const gm_condition *condition) {
    measure *it = context;
    gm_demand demand = condition->demand;
    if (!it->excess && demand == GM_RELATED &&
        (++it->pairs > GM_MOST_PAIRS ||
         gm_list_relation(&it->relations, condition->relation) == GM_MOST_RELATIONS))
        it->excess = condition->rule;
    if (it->excess || (demand == GM_DISTINCT && !condition->relation) || demand == GM_RELATED ||
        demand == GM_ALLOWED)
        return;
    if (demand == GM_ACCEPTED || demand == GM_CHOSEN) {
        add_condition(&it->diagrams, condition);
    } else {
        it->sums++;
        it->sum_cells += condition->count;
    }
    it->cells += condition->count;
    if (it->diagrams.is_full || it->sums > MOST_SUMS || it->sum_cells > MOST_SUM_CELLS ||
        ++it->conditions > MOST_CONDITIONS || it->cells > MOST_CELLS)
        it->excess = condition->rule;
}

const gm_rule *gm_find_excess(const gm_rules *rules) {
    measure it = {.diagrams.side = (int)gm_side(rules->shape)};
    gm_each_condition(rules, measure_condition, &it);
    return it.excess;
}

/* Marks the nodes that the start leads to, and then keeps the digits on the ways back from the
 * goal. Not inlined, lest its array lie in the frame of each gate. */
static __attribute__((noinline)) bool narrow_by_diagram(const gm_diagrams *all, const gm_gate *gate,
                                                        uint16_t *candidates) {
    enum { REACHED = 1, ON_A_PATH = 2 };
    uint8_t marks[GM_MOST_EDGES + 2];
    const gm_edge *first = all->edges + gate->first_edge, *edge = first;
    memset(marks, 0, gate->node_count);
    marks[GM_START_NODE] = REACHED;
    for (; edge < first + gate->edge_count; edge++)
        marks[edge->to] |= marks[edge->from] & ((candidates[edge->cell] & edge->digits) != 0);
    if (!marks[GM_GOAL_NODE])
        return false;
    marks[GM_GOAL_NODE] |= ON_A_PATH;
    for (unsigned kept = 0; edge > first;) {
        edge--;
        unsigned is_open = marks[edge->from] & marks[edge->to] >> 1;
        unsigned digits = candidates[edge->cell] & edge->digits & -is_open;
        marks[edge->from] |= digits ? ON_A_PATH : 0;
        kept |= digits;
        if (!edge->starts_layer)
            continue;
        if (!kept)
            return false;
        candidates[edge->cell] = (uint16_t)kept;
        kept = 0;
    }
    return true;
}

/* A candidate stays if some alternative keeps it. */
static bool narrow_by_choice(const gm_diagrams *all, unsigned gate, uint16_t *candidates) {
    uint16_t kept[81] = {0}, own[81];
    bool may_hold = false;
    FOR_EACH_INPUT (input, all, gate) {
        if (!gm_narrow_by_gate(all, input, memcpy(own, candidates, sizeof own)))
            continue;
        may_hold = true;
        for (size_t cell = 0; cell < 81; cell++)
            kept[cell] |= own[cell];
    }
    if (may_hold)
        memcpy(candidates, kept, sizeof kept);
    return may_hold;
}

bool gm_narrow_by_gate(const gm_diagrams *all, unsigned gate, uint16_t candidates[81]) {
    if (all->gates[gate].sort == GM_DIAGRAM)
        return narrow_by_diagram(all, &all->gates[gate], candidates);
    if (all->gates[gate].sort == GM_ANY_OF)
        return narrow_by_choice(all, gate, candidates);
    FOR_EACH_INPUT (input, all, gate)
        if (!gm_narrow_by_gate(all, input, candidates))
            return false;
    return true;
}
