#include "grid/rules/diagrams.h"

#include <stdlib.h>

typedef struct builder {
    gm_diagrams *to; /* NULL only counts */
    int side;
    size_t gates, blocks;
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

/* Unrolling. */

typedef struct unrolling {
    builder *in;
    gm_edge_block header; /* of the next block, but for its `to` */
    bool is_last;         /* its layer */
    size_t next_word;     /* the first of the next layer */
    size_t reached;
    uint16_t *states; /* those reached in this layer */
    uint16_t digit;
    size_t target_count;
    uint16_t targets[GM_MOST_STATES]; /* the states that the current node leads to */
    struct target {
        uint16_t node_after; /* one past its place in the layer, or 0 if it is not reached */
        uint16_t digits;     /* that lead there from the current node */
        uint16_t lane, lane_from, lane_digits; /* the latest lane into it */
    } of[GM_MOST_STATES];
    uint16_t next_lane[GM_MOST_STATES / GM_WORD_NODES]; /* for each word of the next layer */
} unrolling;

static void note_target(void *context, int state) {
    unrolling *it = context;
    state = it->is_last ? 0 : state;
    it->in->is_full |= state >= GM_MOST_STATES;
    if (it->in->is_full)
        return;
    struct target *target = &it->of[state];
    if (!target->node_after) {
        it->states[it->reached++] = (uint16_t)state;
        *target = (struct target){.node_after = (uint16_t)it->reached};
    }
    if (!target->digits)
        it->targets[it->target_count++] = (uint16_t)state;
    target->digits |= it->digit;
}

/* Lanes are numbered through all the blocks. */
static uint16_t take_lane(unrolling *it, unsigned word) {
    builder *in = it->in;
    uint16_t *next = &it->next_lane[word];
    if (*next % GM_BLOCK_LANES == 0) {
        in->is_full |= in->blocks == GM_MOST_BLOCKS;
        it->header.to = (uint16_t)(it->next_word + word);
        if (in->to && !in->is_full)
            in->to->blocks[in->blocks] = it->header;
        it->header.starts_layer = false;
        *next = (uint16_t)(in->blocks++ * GM_BLOCK_LANES);
    }
    return (*next)++;
}

static void add_edges(unrolling *it, size_t source) {
    for (; it->target_count && !it->in->is_full; it->target_count--) {
        struct target *target = &it->of[it->targets[it->target_count - 1]];
        unsigned node = target->node_after - 1U;
        if (target->lane_from != it->header.from || target->lane_digits != target->digits)
            target->lane = take_lane(it, node / GM_WORD_NODES);
        target->lane_from = it->header.from;
        target->lane_digits = target->digits;
        target->digits = 0;
        if (!it->in->to || it->in->is_full)
            continue;
        gm_edge_block *block = &it->in->to->blocks[target->lane / GM_BLOCK_LANES];
        unsigned lane = target->lane % GM_BLOCK_LANES;
        block->sources[lane] |= (uint16_t)(1 << source % GM_WORD_NODES);
        block->target[lane] = (uint16_t)(1 << node % GM_WORD_NODES);
        block->digits[lane] = target->lane_digits;
    }
}

static size_t words_for(size_t nodes) {
    return (nodes + GM_WORD_NODES - 1) / GM_WORD_NODES;
}

static void add_diagram(builder *in, const gm_condition *of) {
    uint16_t states[2][GM_MOST_STATES];
    unrolling it = {.in = in};
    size_t gate = open_gate(in), first_block = in->blocks, count = 1;
    states[0][0] = 0;
    for (size_t index = 0; index < of->count; index++) {
        size_t first_word = it.next_word;
        it.next_word += words_for(count);
        it.header = (gm_edge_block){.cell = (uint8_t)of->cells[index], .starts_layer = true};
        it.is_last = index + 1 == of->count;
        it.states = states[(index + 1) % 2];
        it.reached = 0;
        for (size_t i = 0; i < count && !in->is_full; i++) {
            it.header.from = (uint16_t)(first_word + i / GM_WORD_NODES);
            if (i % GM_WORD_NODES == 0)
                memset(it.next_lane, 0, sizeof it.next_lane);
            for (int digit = 1; digit <= in->side; digit++) {
                it.digit = (uint16_t)(1 << (digit - 1));
                gm_follow(of, index, states[index % 2][i], digit, &(gm_arrival){note_target, &it});
            }
            add_edges(&it, i);
        }
        for (count = 0; count < it.reached; count++)
            it.of[it.states[count]].node_after = 0;
    }
    close_gate(in, gate,
               (gm_gate){GM_DIAGRAM, 0, (uint16_t)first_block, (uint16_t)(in->blocks - first_block),
                         (uint16_t)it.next_word});
}

/* The other conditions, as automata. */

static int step_allowed(const gm_condition *of, size_t index, int state, int digit) {
    (void)index;
    return of->number >> (digit - 1) & 1 ? state : -1;
}

static int step_related(const gm_condition *of, size_t index, int state, int digit) {
    return !index || gm_relates(of->relation, state, digit) ? digit : -1;
}

static int step_different(const gm_condition *of, size_t index, int state, int digit) {
    (void)of;
    return !index || digit != state ? digit : -1;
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

static void add_distinct(builder *it, const gm_condition *of) {
    for (size_t i = 0; i < of->count; i++)
        for (size_t k = 0; k < i && !it->is_full; k++)
            add_steps(it,
                      (gm_condition){GM_ACCEPTED, 0, 2,
                                     .cells = (uint16_t[]){of->cells[k], of->cells[i]}},
                      step_different);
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
    if (it->is_full || condition->part == GM_IMPLIED)
        return;
    switch (condition->demand) {
    case GM_DISTINCT:
        add_distinct(it, condition);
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
    builder it = {to, side, to->gate_count, to->block_count, false};
    unsigned gate = (unsigned)to->gate_count;
    add_condition(&it, condition);
    to->gate_count = it.gates;
    to->block_count = it.blocks;
    return gate;
}

/* These leave room in a solver's tables for the cages that a generator may add. */
enum { MOST_SUMS = 200, MOST_SUM_CELLS = 2048 };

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
        ++it->conditions > GM_MOST_GENERAL || it->cells > GM_MOST_GENERAL_CELLS)
        it->excess = condition->rule;
}

const gm_rule *gm_find_excess(const gm_rules *rules) {
    measure it = {.diagrams.side = (int)gm_side(rules->shape)};
    gm_each_condition(rules, measure_condition, &it);
    return it.excess;
}
