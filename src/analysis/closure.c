#include "analysis/closure.h"

#include <string.h>

void gm_start_closure(gm_prober *prober, gm_isa isa, const gm_candidate_grid *grid,
                      gm_closure *at) {
    prober->sweep = gm_sweeper_for(isa);
    gm_make_network(&prober->network, grid);
    prober->batches = (prober->network.count + GM_TRIALS - 1) / GM_TRIALS;
    at->alive = (gm_node_set){0};
    for (unsigned i = 0; i < prober->batches; i++)
        gm_try_each(&prober->network, i * GM_TRIALS, &at->batch[i]);
    for (unsigned node = 0; node < prober->network.count; node++)
        gm_add_trial(&at->alive.batch[node / GM_TRIALS], node % GM_TRIALS);
}

void gm_eliminate(const gm_prober *prober, gm_closure *at, unsigned node) {
    at->alive.batch[node / GM_TRIALS][node % GM_TRIALS / 64] &= ~((uint64_t)1 << node % 64);
    for (size_t i = 0; i < prober->batches; i++)
        at->batch[i].node[node].off = ~(gm_trials){0};
}

unsigned gm_settle(const gm_prober *prober, gm_closure *at, unsigned most) {
    unsigned sweeps = 0;
    for (bool has_changed = true; has_changed && !gm_is_dead(at) && sweeps < most; sweeps++) {
        has_changed = false;
        for (unsigned i = 0; i < prober->batches; i++) {
            gm_batch_of_trials *batch = &at->batch[i];
            has_changed |= prober->sweep(&prober->network, batch, true);
            gm_trials failed = (batch->clashed | batch->emptied) & at->alive.batch[i];
            has_changed |= gm_any_trial(&failed);
            for (unsigned word = 0; word < GM_TRIAL_WORDS; word++)
                FOR_EACH_BIT (bit, failed[word])
                    gm_eliminate(prober, at, i * GM_TRIALS + 64 * word + (unsigned)bit);
        }
    }
    return sweeps;
}

void gm_suppose_node(const gm_prober *prober, const gm_closure *from, unsigned node,
                     gm_closure *to) {
    to->alive = from->alive;
    for (size_t i = 0; i < prober->batches; i++) {
        memcpy(&to->batch[i], &from->batch[i], gm_bytes_of_trials(&prober->network));
        to->batch[i].node[node].on = ~(gm_trials){0};
    }
}

bool gm_is_placed(const gm_prober *prober, const gm_closure *at, unsigned node) {
    gm_trials without = {0};
    for (size_t i = 0; i < prober->batches; i++)
        without |= at->alive.batch[i] & ~at->batch[i].node[node].on;
    return !gm_any_trial(&without);
}

unsigned gm_count_alive(const gm_closure *at) {
    unsigned count = 0;
    for (size_t i = 0; i < (size_t)GM_MOST_BATCHES * GM_TRIAL_WORDS; i++)
        count += gm_count_cells(at->alive.batch[i / GM_TRIAL_WORDS][i % GM_TRIAL_WORDS]);
    return count;
}
