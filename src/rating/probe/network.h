/* Hundreds of trials on one 9x9 at once, each in one bit of a vector.
 *
 * A `group` is the candidates of a cell, or the places of a digit in a unit: exactly one of its
 * members is true. Each candidate has two vectors, which say in which trials it is known to be on,
 * and in which off. A sweep visits each group and applies two rules to all trials: a member that is
 * on turns the others off, and the last that is not off turns on. Those are just naked and hidden
 * singles. A sweep costs the same for one trial as for 256, and keeps no reasons. */
#pragma once

#include "gridmill/gridmill.h"
#include "rating/candidate_grid.h"

enum { GM_TRIALS = 256, GM_TRIAL_WORDS = GM_TRIALS / 64 };

/* A bit for each trial. */
typedef uint64_t gm_trials __attribute__((vector_size(GM_TRIALS / 8)));

typedef struct gm_node {
    _Alignas(GM_TRIALS / 4) gm_trials on;
    gm_trials off;
} gm_node;

typedef struct gm_network {
    unsigned count;
    uint16_t candidate[GM_CANDIDATES];   /* of each node */
    uint16_t members[4 * GM_CANDIDATES]; /* the groups' nodes, smaller groups first */
    uint16_t start[11];                  /* in `members`, of the groups of each size */
} gm_network;

/* All zeros is 256 trials in which nothing is supposed. */
typedef struct gm_batch_of_trials {
    gm_trials clashed; /* those in which two members of a group are on */
    gm_trials emptied; /* and those in which all of one are off */
    gm_node node[GM_CANDIDATES];
} gm_batch_of_trials;

static inline bool gm_any_trial(const gm_trials *of) {
    return (*of)[0] | (*of)[1] | (*of)[2] | (*of)[3];
}

/* Returns whether a trial that has not failed has changed. Unless `adds_up`, only groups of two
 * turn a member on, so that each fact follows from one other, as in a chain; and only a clash
 * counts as failing. */
typedef bool gm_sweeper(const gm_network *network, gm_batch_of_trials *trials, bool adds_up);
gm_sweeper gm_sweep_baseline, gm_sweep_avx2, gm_sweep_avx512;
