#include "encode/automaton.h"

/* A layer has an entry for each state: its variable, or 0 if no way leads through it. Before the
 * variables are given out, an entry is 1 if the start leads to it. */

/* Returns -1 if there is none. */
static int next_state(const gm_automaton *it, int index, int state, int digit) {
    int next = it->step(it->context, index, state, digit);
    return next >= 0 && next < it->states ? next : -1;
}

static int next_entry(const gm_automaton *it, const int *layer, int index, int state, int digit) {
    int next = next_state(it, index, state, digit);
    return next < 0 ? 0 : layer[it->states + next];
}

static void mark_reached(const gm_automaton *it, int side, int *layer, int index) {
    for (int state = 0; state < it->states; state++) {
        for (int digit = 1; digit <= side && layer[state]; digit++) {
            int next = next_state(it, index, state, digit);
            if (next >= 0)
                layer[it->states + next] = 1;
        }
    }
}

static void name_states(gm_formula *formula, const gm_automaton *it, int *layer, int index) {
    for (int state = 0; state < it->states; state++) {
        bool leads_on = index == it->count && layer[state] && it->is_goal(it->context, state);
        for (int digit = 1; digit <= formula->side && index < it->count && layer[state]; digit++)
            leads_on |= next_entry(it, layer, index, state, digit) != 0;
        layer[state] = leads_on ? gm_new_variable(formula) : 0;
    }
}

/* With this digit, each state goes with the one that it leads to; and it needs such a pair. */
static void add_steps(gm_formula *formula, const gm_automaton *it, const int *layer, int index,
                      int digit) {
    int has_digit = gm_has_digit(formula, it->cells[index], digit);
    const int *after = layer + it->states;
    int before[GM_AUTOMATON_ROOM / 2];
    memset(before, 0, (size_t)it->states * sizeof *before);
    for (int state = 0; state < it->states; state++) {
        if (!layer[state])
            continue;
        int next = next_state(it, index, state, digit);
        gm_add_clause(formula, -has_digit, -layer[state], next < 0 ? 0 : after[next]);
        if (next >= 0)
            before[next] = layer[state];
    }
    for (int state = 0; state < it->states; state++)
        if (after[state])
            gm_add_clause(formula, -has_digit, -after[state], before[state]);
    gm_add_literal(formula, -has_digit);
    for (int state = 0; state < it->states; state++)
        gm_add_literal(formula, after[state] ? before[state] : 0);
    gm_end_clause(formula);
}

/* These follow from the steps, and let a solver drop a state before the digit is known. */
static void add_successors(gm_formula *formula, const gm_automaton *it, const int *layer,
                           int index) {
    for (int state = 0; state < it->states; state++) {
        if (!layer[state])
            continue;
        gm_add_literal(formula, -layer[state]);
        for (int digit = 1; digit <= formula->side; digit++)
            gm_add_literal(formula, next_entry(it, layer, index, state, digit));
        gm_end_clause(formula);
    }
}

void gm_add_automaton(gm_formula *formula, const gm_automaton *automaton) {
    int layers[GM_AUTOMATON_ROOM] = {1}, *layer = layers;
    for (int i = 0; i < automaton->count; i++, layer += automaton->states)
        mark_reached(automaton, formula->side, layer, i);
    name_states(formula, automaton, layer, automaton->count);
    for (int i = automaton->count; i--;)
        name_states(formula, automaton, layer -= automaton->states, i);
    if (!layers[0]) {
        gm_add_contradiction(formula);
        return;
    }
    gm_add_clause(formula, layers[0], 0, 0);
    for (int i = 0; i < automaton->count; i++, layer += automaton->states) {
        for (int digit = 1; digit <= formula->side; digit++)
            add_steps(formula, automaton, layer, i, digit);
        add_successors(formula, automaton, layer, i);
    }
}
