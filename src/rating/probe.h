/* Which candidates of a grid fail when they are tried, all found at once. */
#pragma once

#include "rating/probe/network.h"

/* The sweeper for an instruction set that this processor has. All give the same results. */
gm_sweeper *gm_sweeper_for(gm_isa isa);

/* Singles must have done their work on the grid: a cell with one candidate is left out. */
void gm_make_network(gm_network *network, const gm_candidate_grid *grid);

/* How much of a batch is in use. */
static inline size_t gm_bytes_of_trials(const gm_network *network) {
    return offsetof(gm_batch_of_trials, node) + network->count * sizeof(gm_node);
}

/* Starts a trial for each node from `first` on, in which that node is on. */
void gm_try_each(const gm_network *network, unsigned first, gm_batch_of_trials *trials);

static inline void gm_add_trial(gm_trials *to, unsigned trial) {
    (*to)[trial / 64] |= (uint64_t)1 << trial % 64;
}

static inline bool gm_has_trial(const gm_trials *set, unsigned trial) {
    return (*set)[trial / 64] >> trial % 64 & 1;
}

/* Ways to refute a candidate, from the simplest. */
typedef enum gm_refutation {
    GM_BY_CHAIN,   /* one chain leads from it to its own opposite */
    GM_BY_CHAINS,  /* chains from it empty a group */
    GM_BY_SINGLES, /* singles lead from it to a clash */
    GM_BY_A_GROUP  /* singles turn it off, whichever member of some group is on */
} gm_refutation;

/* A candidate comes once for each group that refutes it, as far as there is room. */
typedef struct gm_refuted {
    gm_refutation way;
    unsigned count;
    uint16_t candidates[GM_CANDIDATES];
    uint16_t groups[GM_CANDIDATES]; /* for GM_BY_A_GROUP */
} gm_refuted;

/* Finds the first way, up to `last`, that refutes any candidate, and all that it does. */
void gm_probe(gm_sweeper *sweep, const gm_candidate_grid *grid, gm_refutation last,
              gm_refuted *refuted);

/* Finds the candidates from which, supposed off and on, a chain without branches may lead to
 * anything. Those for off are among those for on. Returns whether there are any. */
bool gm_find_chain_starts(gm_sweeper *sweep, const gm_candidate_grid *grid,
                          gm_cell_set starts[2][9]);
