/* Tries all the sets of one size, each in a trial of its own, before the next size. */
#include "analysis/backdoors.h"

#include <string.h>

#include "solver/search.h"

typedef struct search {
    gm_network network;
    gm_batch_of_trials trials;
    gm_sweeper *sweep;
    uint16_t truths[81]; /* the nodes of the solution */
    unsigned count;
    uint8_t sets[GM_TRIALS][GM_LARGEST_BACKDOOR]; /* of each trial: indices in `truths` */
} search;

/* Steps to the next set of indices below `count`. Returns false after the last. */
static bool next_set(uint8_t *set, unsigned size, unsigned count) {
    unsigned at = size;
    while (at && set[at - 1] == count - size + at - 1)
        at--;
    if (!at)
        return false;
    for (set[at - 1]++; at < size && at < GM_LARGEST_BACKDOOR; at++)
        set[at] = set[at - 1] + 1;
    return true;
}

static void run_trials(search *in, gm_analysis *found) {
    while (in->sweep(&in->network, &in->trials, true))
        continue;
    gm_trials solved = ~(gm_trials){0};
    for (size_t i = 0; i < in->count; i++)
        solved &= in->trials.node[in->truths[i]].on;
    for (unsigned word = 0; word < GM_TRIAL_WORDS; word++) {
        FOR_EACH_BIT (bit, solved[word]) {
            const uint8_t *set = in->sets[64 * word + (unsigned)bit];
            for (size_t i = 0; i < found->backdoor_size && !found->backdoors; i++)
                found->backdoor[i] = (uint8_t)(in->network.candidate[in->truths[set[i]]] / 9);
            found->backdoors++;
        }
    }
}

static void try_size(const gm_options *options, search *in, gm_analysis *found) {
    uint8_t set[GM_LARGEST_BACKDOOR];
    for (size_t i = 0; i < GM_LARGEST_BACKDOOR; i++)
        set[i] = (uint8_t)i;
    for (bool has_more = true; has_more && !gm_is_cancelled(options);) {
        memset(&in->trials, 0, gm_bytes_of_trials(&in->network));
        for (unsigned trial = 0; trial < GM_TRIALS && has_more; trial++) {
            memcpy(in->sets[trial], set, sizeof set);
            for (size_t i = 0; i < found->backdoor_size; i++)
                gm_add_trial(&in->trials.node[in->truths[set[i]]].on, trial);
            has_more = next_set(set, found->backdoor_size, in->count);
        }
        run_trials(in, found);
    }
}

gm_error gm_find_backdoors(const gm_options *options, const gm_candidate_grid *grid,
                           const uint8_t *solution, gm_analysis *found) {
    found->backdoor_size = 0;
    found->backdoors = !grid->open; /* the empty set */
    if (found->backdoors)
        return GM_SUCCESS;
    search in;
    in.sweep = gm_sweeper_for((gm_isa)options->isa);
    in.count = 0;
    gm_make_network(&in.network, grid);
    for (unsigned node = 0; node < in.network.count; node++)
        if (solution[in.network.candidate[node] / 9] == in.network.candidate[node] % 9 + 1)
            in.truths[in.count++] = (uint16_t)node;
    while (!found->backdoors && !gm_is_cancelled(options)) {
        if (found->backdoor_size++ == GM_LARGEST_BACKDOOR)
            return GM_ERROR_OUT_OF_REACH;
        try_size(options, &in, found);
    }
    return gm_is_cancelled(options) ? GM_ERROR_CANCELLED : GM_SUCCESS;
}
