/* The ratios. All those of a corpus are over the same runs: the ones that its baseline finished.
 * Another strategy that gave up on one of them would have needed more than the time that it spent,
 * so its ratio is a lower bound. Leaving such runs out would compare on the easy ones alone.
 *
 * The baseline is known only at the end, so each strategy keeps what it would need as one. */
#include <math.h>

#include "commands/bench/study.h"

bool gm_find_baseline(gm_study *study, gm_failure *failure) {
    gm_buffer names = {0};
    size_t i = 0;
    for (; i < study->strategy_count && strcmp(study->strategy[i].name, study->baseline_name) != 0;
         i++)
        gm_put_format(&names, "%s'%s'", i ? ", " : "", study->strategy[i].name);
    study->baseline = i;
    if (i == study->strategy_count)
        gm_fail(failure, "--baseline: '%s' is not in this study; choose from %s",
                study->baseline_name, gm_buffer_string(&names));
    gm_buffer_free(&names);
    return i < study->strategy_count;
}

static void compare_run(const gm_study *study, gm_corpus_study *corpus, const gm_timing *timings) {
    for (size_t i = 0; i < study->strategy_count; i++) {
        gm_strategy_stats *own = &corpus->stats[i];
        gm_pool(&own->all_runs, corpus->groups - 1, timings[i].time_ns);
        for (size_t k = 0; timings[i].gave_up && k < study->strategy_count; k++) {
            gm_pool(&own->unfinished[k].time_ns, corpus->groups - 1, timings[k].time_ns);
            own->unfinished[k].gave_up += timings[k].gave_up;
        }
    }
}

/* A group is a puzzle with all its forms. A program's time is known only for a whole block, so
 * beside one a group is the puzzles of a block. */
void gm_compare_puzzle(const gm_study *study, gm_corpus_study *corpus, const gm_timing *timings) {
    corpus->groups +=
        study->own_count == study->strategy_count || corpus->has_new_block || timings->starts_block;
    corpus->has_new_block = false;
    for (size_t k = 0; k < study->forms; k++, timings += study->strategy_count) {
        corpus->has_new_block |= k && timings->starts_block;
        compare_run(study, corpus, timings);
    }
}

/* The first of the strategies that gave up least often. A program whose time cannot be told from
 * its start-up is passed over. */
static const gm_strategy_stats *choose_baseline(const gm_study *study,
                                                const gm_corpus_study *corpus) {
    const gm_strategy_stats *best = corpus->stats;
    for (const gm_strategy_stats *other = best; other < corpus->stats + study->strategy_count;
         other++)
        if (other->gave_up < best->gave_up && other->time_ns.sum)
            best = other;
    return best;
}

static gm_pools time_on_compared_runs(const gm_corpus_study *corpus, const gm_strategy_stats *own) {
    gm_pools time_ns = own->all_runs;
    gm_subtract_pools(&time_ns, &corpus->baseline->unfinished[own - corpus->stats].time_ns);
    return time_ns;
}

void gm_conclude_ratios(const gm_study *study, gm_corpus_study *corpus, uint64_t seed) {
    const gm_strategy_stats *baseline = corpus->baseline =
        study->baseline_name ? &corpus->stats[study->baseline] : choose_baseline(study, corpus);
    gm_pools theirs = time_on_compared_runs(corpus, baseline);
    for (size_t i = 0; i < study->strategy_count; i++) {
        gm_strategy_stats *own = &corpus->stats[i];
        gm_pools ours = time_on_compared_runs(corpus, own);
        own->ratio = gm_paired_ratio(&ours, &theirs, seed);
        own->ratio_is_bound = own->gave_up > baseline->unfinished[i].gave_up;
        if (own->ratio_is_bound)
            own->ratio.high = NAN;
        /* A program's time cannot be narrowed to some of the runs. */
        if (own->strategy->command && baseline->gave_up)
            own->ratio = (gm_ratio){NAN, NAN, NAN};
    }
}
