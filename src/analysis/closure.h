/* Trial and error at depth 1, for all the candidates of a grid at once.
 *
 * Each candidate has a trial of its own. When that fails, the candidate is turned off in all the
 * others, which go on from where they are. So the whole is a single run of sweeps. */
#pragma once

#include "rating/probe.h"

enum { GM_MOST_BATCHES = (GM_CANDIDATES + GM_TRIALS - 1) / GM_TRIALS };

#define GM_UNTIL_STALLED UINT32_MAX

/* A bit for each node of a network. */
typedef struct gm_node_set {
    gm_trials batch[GM_MOST_BATCHES];
} gm_node_set;

/* What all the closures of one grid share. */
typedef struct gm_prober {
    gm_sweeper *sweep;
    gm_network network;
    unsigned batches;
} gm_prober;

typedef struct gm_closure {
    gm_node_set alive; /* the candidates whose trials have not failed */
    gm_batch_of_trials batch[GM_MOST_BATCHES];
} gm_closure;

/* Singles must have done their work on the grid. */
void gm_start_closure(gm_prober *prober, gm_isa isa, const gm_candidate_grid *grid, gm_closure *at);

/* Sweeps until nothing changes or no candidate is left, but at most `most` times. Returns how many
 * times. */
unsigned gm_settle(const gm_prober *prober, gm_closure *at, unsigned most);

/* After either of these two, call gm_settle to draw the consequences. */
void gm_eliminate(const gm_prober *prober, gm_closure *at, unsigned node);
void gm_suppose_node(const gm_prober *prober, const gm_closure *from, unsigned node,
                     gm_closure *to);

/* Whether the node is on in every trial that is left. */
bool gm_is_placed(const gm_prober *prober, const gm_closure *at, unsigned node);

unsigned gm_count_alive(const gm_closure *at);

static inline bool gm_is_alive(const gm_closure *at, unsigned node) {
    return gm_has_trial(&at->alive.batch[node / GM_TRIALS], node % GM_TRIALS);
}

static inline bool gm_is_within(const gm_node_set *part, const gm_node_set *whole) {
    gm_trials outside = {0};
    for (size_t i = 0; i < GM_MOST_BATCHES; i++)
        outside |= part->batch[i] & ~whole->batch[i];
    return !gm_any_trial(&outside);
}

static inline bool gm_is_dead(const gm_closure *at) {
    return gm_is_within(&at->alive, &(gm_node_set){0});
}
