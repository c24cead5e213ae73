/* Timing our own strategies, so that neither the machine's other work nor the other strategies show
 * in the figures. A thread that loses the processor for one time slice would swamp hundreds of
 * runs. So runs are timed in short segments, whose length depends on the strategy alone, and the
 * clock is compared with the processor time that the thread got. */
#include "base/clock.h"
#include "commands/bench/run_set.h"

/* Lanes need many puzzles at once. */
enum { LANE_SEGMENT = 256, PLAIN_SEGMENT = 8, WARM_UP_GUESSES = 100 };

enum { MOST_TRIES = 3, SHORTEST_STALL_NS = 50 * 1000, LONG_SEGMENT_NS = 40 * 1000 * 1000 };

typedef struct segment {
    size_t first, count; /* its runs */
    uint8_t *solutions;
    uint64_t worked_ns, lost_ns;
} segment;

static gm_options options_for(const gm_run_set *set, size_t strategy) {
    gm_options options = set->batch->options;
    options.engine = set->study->strategy[strategy].engine;
    options.branch = set->study->strategy[strategy].branch;
    return options;
}

static bool try_segment(const gm_run_set *set, size_t strategy, segment *it) {
    gm_worker *worker = set->batch->worker;
    gm_options options = options_for(set, strategy);
    gm_puzzles forms = gm_forms_from(set, it->first, it->count);
    uint64_t started = gm_now_ns(), worked = gm_thread_ns();
    gm_error error = gm_solve_puzzles(&options, &forms, it->solutions,
                                      set->results + strategy * set->runs + it->first);
    it->worked_ns = gm_thread_ns() - worked;
    uint64_t elapsed = gm_now_ns() - started;
    it->lost_ns = elapsed > it->worked_ns + SHORTEST_STALL_NS ? elapsed - it->worked_ns : 0;
    worker->chunk->tally.counter[GM_WORKED_NS] += it->worked_ns;
    worker->chunk->tally.counter[GM_LOST_NS] += it->lost_ns;
    return gm_succeeded(worker, error);
}

/* Whether it was off the processor for more than 1.6% of its time. */
static bool has_stalled(const segment *it) {
    return it->lost_ns > it->worked_ns / 64;
}

/* A segment that lost the processor is timed again: run by run, unless lanes solve its runs
 * together. If it is long, or keeps stalling, its times are scaled down to the processor time that
 * it got. */
static bool time_segment(const gm_run_set *set, size_t strategy, segment it) {
    bool is_split = it.count > 1 && !set->study->strategy[strategy].has_lanes;
    for (int tries = 1;; tries++) {
        if (!try_segment(set, strategy, &it))
            return false;
        if (!has_stalled(&it))
            return true;
        if (is_split || tries == MOST_TRIES || it.worked_ns > LONG_SEGMENT_NS)
            break;
    }
    gm_result *results = set->results + strategy * set->runs + it.first;
    double share = (double)it.worked_ns / (double)(it.worked_ns + it.lost_ns);
    for (size_t i = 0; i < it.count; i++) {
        results[i].time_ns = (uint64_t)((double)results[i].time_ns * share);
        if (is_split && !time_segment(set, strategy,
                                      (segment){it.first + i, 1,
                                                .solutions = it.solutions + i * set->batch->cells}))
            return false;
    }
    return true;
}

bool gm_time_engine(const gm_run_set *set, size_t strategy, size_t first, size_t count) {
    size_t length = set->study->strategy[strategy].has_lanes ? LANE_SEGMENT : PLAIN_SEGMENT;
    for (size_t done = 0; done < count; done += length)
        if (!time_segment(set, strategy,
                          (segment){first + done, count - done < length ? count - done : length,
                                    .solutions = set->solutions + done * set->batch->cells}))
            return false;
    return true;
}

bool gm_warm_up_engine(const gm_run_set *set, size_t strategy) {
    gm_options options = options_for(set, strategy);
    options.max_guesses = WARM_UP_GUESSES;
    gm_puzzles last = gm_forms_from(set, set->runs - 1, 1);
    return gm_succeeded(set->batch->worker,
                        gm_solve_puzzles(&options, &last, set->solutions, &(gm_result){0}));
}
