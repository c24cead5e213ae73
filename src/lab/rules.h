/* The parts that strategies are made of. A new one is a function and a row in its table; each
 * table ends with a NULL name. */
#pragma once

#include "base/random.h"
#include "grid/units.h"
#include "gridmill/gridmill.h"
#include "lab/trace.h"

/* One search, at one of its nodes. */
typedef struct gm_trial {
    const gm_units *units;
    /* Under rules it takes the place of the units, of which only the sizes then hold. Else NULL. */
    const gm_lab_network *network;
    const gm_lab_network *shown; /* to a plug-in, with or without rules */
    const gm_options *options;
    gm_result *result;
    uint32_t *candidates; /* no open cell has the digit of a placed peer */
    uint8_t *digits;      /* 0 while a cell is open */
    unsigned open, depth;
    uint16_t single[GM_MAX_CELLS]; /* open cells that are down to one candidate */
    unsigned single_count;
    int emptied;      /* a cell that has lost its last candidate, or -1 */
    uint64_t *weight; /* how many dead ends each unit, or each condition, has had a part in */
    gm_random random;
    gm_error error;
    gm_tracer *tracer; /* optional */
} gm_trial;

static inline unsigned gm_house_count(const gm_trial *trial) {
    return trial->network ? trial->network->houses : 3 * trial->units->side;
}

static inline const uint16_t *gm_house(const gm_trial *trial, unsigned house) {
    return trial->network ? trial->network->condition[house].cells : trial->units->cell[house];
}

/* Tells the tracer of an event for each of the digits, or of one if there are none. */
static inline void gm_trial_tell(const gm_trial *trial, gm_event_kind kind, const char *rule,
                                 unsigned cell, uint32_t digits) {
    if (__builtin_expect(!trial->tracer, true))
        return;
    do
        gm_trace_event(trial->tracer, trial->units, trial->network,
                       (gm_event){kind, trial->depth, rule, cell, digits & -digits});
    while (digits &= digits - 1);
}

/* The alternatives at a node, of which exactly one must hold. */
typedef struct gm_fork {
    unsigned count;
    bool is_first_fixed; /* ordering leaves it first */
    gm_branch branch[GM_MAX_SIDE];
} gm_fork;

/* A word of a strategy. Its table says which member it has. */
typedef struct gm_lab_rule {
    const char *name;
    int (*apply)(gm_trial *trial); /* returns how many cells it changed, or -1 at a dead end */
    void (*choose)(gm_trial *trial, gm_fork *fork); /* there is an open cell */
    uint32_t (*cost)(gm_trial *trial, gm_branch branch);
    const char *meaning; /* of a preset, in other words */
} gm_lab_rule;

/* propagation.c. Each level also applies those before it. */
extern const gm_lab_rule gm_propagations[];

void gm_trial_place(gm_trial *trial, unsigned cell, unsigned digit);

/* These return false at a dead end. The first two are parts of the third. */
bool gm_trial_deduce(gm_trial *trial, unsigned level);
bool gm_trial_check_forward(gm_trial *trial);

static inline bool gm_trial_propagate(gm_trial *trial, unsigned level) {
    return level ? gm_trial_deduce(trial, level) : !trial->network || gm_trial_check_forward(trial);
}

/* branching.c. Alternatives are tried from the lowest cost up, and in their own order where it is
 * equal. */
extern const gm_lab_rule gm_branchings[], gm_orderings[];
