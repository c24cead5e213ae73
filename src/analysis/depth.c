/* Each candidate has a trial of its own. When that fails, the candidate is turned off in all the
 * others, which go on from where they are. So depth 1 is a single run of sweeps, and a deeper level
 * starts each of its candidates from a copy of that run. */
#include "analysis/depth.h"

#include <stdlib.h>
#include <string.h>

#include "solver/search.h"

enum { MOST_BATCHES = (GM_CANDIDATES + GM_TRIALS - 1) / GM_TRIALS };

/* A bit for each node. */
typedef struct node_set {
    gm_trials batch[MOST_BATCHES];
} node_set;

typedef struct position {
    node_set alive;
    gm_batch_of_trials batch[MOST_BATCHES];
} position;

typedef struct search {
    const gm_options *options;
    gm_sweeper *sweep;
    gm_network network;
    unsigned batches;
    bool is_out_of_memory;
} search;

static bool has(const node_set *set, unsigned node) {
    return gm_has_trial(&set->batch[node / GM_TRIALS], node % GM_TRIALS);
}

static bool is_within(const node_set *part, const node_set *whole) {
    gm_trials outside = {0};
    for (size_t i = 0; i < MOST_BATCHES; i++)
        outside |= part->batch[i] & ~whole->batch[i];
    return !gm_any_trial(&outside);
}

static bool is_dead(const position *at) {
    return is_within(&at->alive, &(node_set){0});
}

static unsigned count_alive(const position *at) {
    unsigned count = 0;
    for (size_t i = 0; i < (size_t)MOST_BATCHES * GM_TRIAL_WORDS; i++)
        count += gm_count_cells(at->alive.batch[i / GM_TRIAL_WORDS][i % GM_TRIAL_WORDS]);
    return count;
}

static void eliminate(const search *in, position *at, unsigned node) {
    at->alive.batch[node / GM_TRIALS][node % GM_TRIALS / 64] &= ~((uint64_t)1 << node % 64);
    for (size_t i = 0; i < in->batches; i++)
        at->batch[i].node[node].off = ~(gm_trials){0};
}

/* Depth 1. */
static void settle(const search *in, position *at) {
    for (bool has_changed = true; has_changed && !is_dead(at);) {
        has_changed = false;
        for (unsigned i = 0; i < in->batches; i++) {
            gm_batch_of_trials *batch = &at->batch[i];
            has_changed |= in->sweep(&in->network, batch, true);
            gm_trials failed = (batch->clashed | batch->emptied) & at->alive.batch[i];
            has_changed |= gm_any_trial(&failed);
            for (unsigned word = 0; word < GM_TRIAL_WORDS; word++)
                FOR_EACH_BIT (bit, failed[word])
                    eliminate(in, at, i * GM_TRIALS + 64 * word + (unsigned)bit);
        }
    }
}

static void suppose(const search *in, const position *from, unsigned node, position *to) {
    to->alive = from->alive;
    for (size_t i = 0; i < in->batches; i++) {
        memcpy(&to->batch[i], &from->batch[i], gm_bytes_of_trials(&in->network));
        to->batch[i].node[node].on = ~(gm_trials){0};
    }
    settle(in, to);
}

static bool is_placed(const search *in, const position *at, unsigned node) {
    gm_trials without = {0};
    for (size_t i = 0; i < in->batches; i++)
        without |= at->alive.batch[i] & ~at->batch[i].node[node].on;
    return !gm_any_trial(&without);
}

/* A supposition that has stalled is a witness for all that it has placed: none of those can fail
 * either, for as long as the candidates that it has left are all there. */
typedef struct level {
    position trial;
    node_set witness[GM_CANDIDATES];
    bool has_witness[GM_CANDIDATES];
} level;

/* Takes a settled position as far as this depth goes. */
static void deepen(search *in, position *at, unsigned depth) {
    if (depth < 2 || is_dead(at))
        return;
    level *own = aligned_alloc(_Alignof(level), sizeof *own);
    in->is_out_of_memory |= !own;
    if (!own)
        return;
    memset(own->has_witness, 0, sizeof own->has_witness);
    unsigned count = in->network.count;
    for (unsigned node = 0, quiet = 0; quiet++ < count && !gm_is_cancelled(in->options);
         node = (node + 1) % count) {
        if (!has(&at->alive, node) || is_placed(in, at, node) ||
            (own->has_witness[node] && is_within(&own->witness[node], &at->alive)))
            continue;
        suppose(in, at, node, &own->trial);
        deepen(in, &own->trial, depth - 1);
        if (is_dead(&own->trial)) {
            eliminate(in, at, node);
            settle(in, at);
            quiet = 0;
            continue;
        }
        for (unsigned other = 0; other < count; other++) {
            if (is_placed(in, &own->trial, other)) {
                own->witness[other] = own->trial.alive;
                own->has_witness[other] = true;
            }
        }
    }
    free(own);
}

gm_error gm_trial_depth(const gm_options *options, const gm_sheet *sheet, uint32_t *depth) {
    *depth = 0;
    if (!sheet->open)
        return GM_SUCCESS;
    search in;
    in.options = options;
    in.sweep = gm_sweeper_for((gm_isa)options->isa);
    in.is_out_of_memory = false;
    gm_make_network(&in.network, sheet);
    in.batches = (in.network.count + GM_TRIALS - 1) / GM_TRIALS;
    position at;
    at.alive = (node_set){0};
    for (unsigned i = 0; i < in.batches; i++)
        gm_try_each(&in.network, i * GM_TRIALS, &at.batch[i]);
    for (unsigned node = 0; node < in.network.count; node++)
        gm_add_trial(&at.alive.batch[node / GM_TRIALS], node % GM_TRIALS);
    settle(&in, &at);
    for (*depth = 1; count_alive(&at) > gm_count_cells(sheet->open);) {
        deepen(&in, &at, ++*depth);
        if (in.is_out_of_memory || gm_is_cancelled(options))
            return in.is_out_of_memory ? GM_ERROR_MEMORY : GM_ERROR_CANCELLED;
    }
    return GM_SUCCESS;
}
