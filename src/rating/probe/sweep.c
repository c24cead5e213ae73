/* The sweeps of a network. This file is compiled for each instruction set, which ISA names. */
#include "rating/probe/network.h"

#define JOIN(a, b) a##b
#define NAMED(a, b) JOIN(a, b)

typedef struct news {
    gm_trials changed, clashed, emptied;
} news;

/* With `size` and `forces` constant, this unrolls to straight code without a branch. */
static inline __attribute__((always_inline)) void visit(gm_node *node, const uint16_t *members,
                                                        unsigned size, bool forces, news *met) {
    gm_trials any_on = {0};
#pragma GCC unroll 9
    for (unsigned i = 0; i < size; i++) {
        met->clashed |= any_on & node[members[i]].on;
        any_on |= node[members[i]].on;
    }
    gm_trials one_left = {0}, two_left = {0};
#pragma GCC unroll 9
    for (unsigned i = 0; i < size; i++) {
        gm_node *it = &node[members[i]];
        two_left |= one_left & ~it->off;
        one_left |= ~it->off;
        it->off |= any_on & ~it->on;
    }
    met->emptied |= ~one_left;
    if (size == 2)
        met->clashed |= ~one_left; /* each has turned the other on */
    met->changed |= any_on & two_left;
    if (!forces)
        return;
    gm_trials forced = one_left & ~two_left & ~any_on;
    met->changed |= forced;
#pragma GCC unroll 9
    for (unsigned i = 0; i < size; i++)
        node[members[i]].on |= forced & ~node[members[i]].off;
}

static inline __attribute__((always_inline)) bool sweep(const gm_network *network,
                                                        gm_batch_of_trials *trials, bool adds_up) {
    news met = {.clashed = trials->clashed, .emptied = trials->emptied};
#pragma GCC unroll 9
    for (unsigned size = 9; size >= 2; size--) {
        const uint16_t *end = network->members + network->start[size + 1];
        for (const uint16_t *at = network->members + network->start[size]; at < end; at += size)
            visit(trials->node, at, size, adds_up || size == 2, &met);
    }
    trials->clashed = met.clashed;
    trials->emptied = met.emptied;
    met.changed &= ~(adds_up ? met.clashed | met.emptied : met.clashed);
    return gm_any_trial(&met.changed);
}

bool NAMED(gm_sweep_, ISA)(const gm_network *network, gm_batch_of_trials *trials, bool adds_up) {
    return adds_up ? sweep(network, trials, true) : sweep(network, trials, false);
}
