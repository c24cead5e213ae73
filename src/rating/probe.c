#include "rating/probe.h"

#include <string.h>

#include "solver/isa.h"

gm_sweeper *gm_sweeper_for(gm_isa isa) {
    const gm_isa_entry *entry = gm_isa_find(isa);
#ifdef __x86_64__
    if (entry && entry->isa != GM_ISA_BASELINE)
        return entry->isa == GM_ISA_AVX2 ? gm_sweep_avx2 : gm_sweep_avx512;
#endif
    (void)entry;
    return gm_sweep_baseline;
}

/* Sorts the groups by size: first each gets its room, and then each candidate joins its four. */
void gm_make_network(gm_network *network, const gm_candidate_grid *grid) {
    uint16_t next[GM_GROUPS], filled[10] = {0};
    uint8_t size[GM_GROUPS];
    for (size_t cell = 0; cell < 81; cell++)
        size[cell] = (uint8_t)gm_count_nine(grid->marks[cell]);
    for (size_t unit = 0; unit < GM_UNITS; unit++)
        for (size_t digit = 0; digit < 9; digit++)
            size[81 + 9 * unit + digit] = (uint8_t)gm_count_nine(grid->places[unit][digit]);
    for (size_t group = 0; group < GM_GROUPS; group++) {
        next[group] = filled[size[group]];
        filled[size[group]] += size[group];
    }
    network->start[0] = 0;
    for (size_t i = 0; i < 10; i++)
        network->start[i + 1] = network->start[i] + filled[i];
    for (size_t group = 0; group < GM_GROUPS; group++)
        next[group] += network->start[size[group]];

    unsigned count = 0;
    FOR_EACH_CELL (cell, grid->open) {
        const uint8_t *unit = gm_spots[cell].unit;
        FOR_EACH_BIT (digit, size[cell] > 1 ? grid->marks[cell] : 0) {
            network->members[next[cell]++] = (uint16_t)count;
            for (size_t kind = 0; kind < 3; kind++)
                network->members[next[81 + 9U * unit[kind] + digit]++] = (uint16_t)count;
            network->candidate[count++] = (uint16_t)(9 * cell + digit);
        }
    }
    network->count = count;
}

void gm_try_each(const gm_network *network, unsigned first, gm_batch_of_trials *trials) {
    memset(trials, 0, gm_bytes_of_trials(network));
    for (unsigned trial = 0; trial < GM_TRIALS && first + trial < network->count; trial++)
        gm_add_trial(&trials->node[first + trial].on, trial);
}

/* The trials are those of the nodes from `first` on. */
static void take_failures(const gm_network *network, const gm_batch_of_trials *trials,
                          unsigned first, gm_refutation way, gm_refuted *refuted) {
    for (unsigned word = 0; word < GM_TRIAL_WORDS; word++) {
        FOR_EACH_BIT (bit,
                      trials->clashed[word] | (way == GM_BY_CHAIN ? 0 : trials->emptied[word])) {
            refuted->count = way < refuted->way ? 0 : refuted->count;
            refuted->way = way;
            refuted->candidates[refuted->count++] = network->candidate[first + 64 * word + bit];
        }
    }
}

enum { CANDIDATE_WORDS = (GM_CANDIDATES + 63) / 64 };

/* By candidate: the set of those that it turns off. */
typedef uint64_t effects[GM_CANDIDATES][CANDIDATE_WORDS];

static void take_effects(const gm_network *network, const gm_batch_of_trials *trials,
                         unsigned first, effects off) {
    for (unsigned node = first; node < first + GM_TRIALS && node < network->count; node++)
        memset(off[network->candidate[node]], 0, sizeof *off);
    for (unsigned node = 0; node < network->count; node++) {
        unsigned candidate = network->candidate[node];
        for (unsigned word = 0; word < GM_TRIAL_WORDS; word++)
            FOR_EACH_BIT (bit, trials->node[node].off[word])
                off[network->candidate[first + 64 * word + bit]][candidate / 64] |=
                    (uint64_t)1 << candidate % 64;
    }
}

static void take_common_effects(const gm_candidate_grid *grid, effects off, gm_refuted *refuted) {
    for (unsigned group = 0; group < GM_GROUPS; group++) {
        uint16_t members[9];
        size_t count = gm_members_of(grid, group, members);
        if (count < 2)
            continue;
        uint64_t common[CANDIDATE_WORDS];
        memcpy(common, off[members[0]], sizeof common);
        for (size_t i = 1; i < count; i++)
            for (size_t word = 0; word < CANDIDATE_WORDS; word++)
                common[word] &= off[members[i]][word];
        for (size_t word = 0; word < CANDIDATE_WORDS; word++) {
            FOR_EACH_BIT (bit, common[word]) {
                if (refuted->count == GM_CANDIDATES)
                    return;
                refuted->groups[refuted->count] = (uint16_t)group;
                refuted->candidates[refuted->count++] = (uint16_t)(64 * word + bit);
            }
        }
    }
}

void gm_probe(gm_sweeper *sweep, const gm_candidate_grid *grid, gm_refutation last,
              gm_refuted *refuted) {
    gm_network network;
    gm_batch_of_trials trials;
    effects off;
    gm_make_network(&network, grid);
    refuted->count = 0;
    refuted->way = last;
    for (unsigned node = 0; node < network.count; node += GM_TRIALS) {
        gm_try_each(&network, node, &trials);
        /* Each way of refuting continues from the trials in which the simpler one has stalled. */
        for (gm_refutation way = GM_BY_CHAIN; way <= refuted->way && way != GM_BY_A_GROUP; way++) {
            while (way != GM_BY_CHAINS && sweep(&network, &trials, way == GM_BY_SINGLES))
                continue;
            take_failures(&network, &trials, node, way, refuted);
        }
        if (refuted->way == GM_BY_A_GROUP)
            take_effects(&network, &trials, node, off);
    }
    if (refuted->way == GM_BY_A_GROUP)
        take_common_effects(grid, off, refuted);
}

static void add_start(gm_cell_set starts[9], unsigned candidate) {
    starts[candidate % 9] |= gm_only(candidate / 9);
}

/* A forcing chain starts at a refuted candidate, or with a partner of one supposed off. A cycle
 * is of use only if both members of each of its pairs turn some refuted candidate off. */
bool gm_find_chain_starts(gm_sweeper *sweep, const gm_candidate_grid *grid,
                          gm_cell_set starts[2][9]) {
    gm_network network;
    gm_batch_of_trials trials;
    gm_make_network(&network, grid);
    memset(starts, 0, 2 * sizeof *starts);
    if (network.count > GM_TRIALS) {
        memcpy(starts[0], grid->where, sizeof *starts);
        memcpy(starts[1], grid->where, sizeof *starts);
        return true;
    }
    gm_try_each(&network, 0, &trials);
    while (sweep(&network, &trials, false))
        continue;
    if (!gm_any_trial(&trials.clashed))
        return false;
    uint16_t refuted[GM_TRIALS];
    size_t count = 0;
    for (unsigned word = 0; word < GM_TRIAL_WORDS; word++)
        FOR_EACH_BIT (bit, trials.clashed[word]) {
            refuted[count++] = (uint16_t)(64 * word + bit);
            add_start(starts[1], network.candidate[64 * word + bit]);
        }
    for (size_t i = network.start[2]; i < network.start[3]; i++) {
        unsigned node = network.members[i],
                 partner = network.members[network.start[2] + ((i - network.start[2]) ^ 1)];
        bool is_forced = gm_has_trial(&trials.clashed, partner), is_of_use = is_forced;
        for (size_t k = 0; k < count && !is_of_use; k++)
            is_of_use = gm_has_trial(&trials.node[refuted[k]].off, node) &&
                        gm_has_trial(&trials.node[refuted[k]].off, partner);
        if (is_forced)
            add_start(starts[0], network.candidate[node]);
        if (is_of_use)
            add_start(starts[1], network.candidate[node]);
    }
    return true;
}
