/* Timing our own strategies, so that neither the machine's other work nor the other strategies show
 * in the figures. A thread that loses the processor for one time slice would swamp hundreds of
 * runs. So runs are timed in short stints, whose length depends on the strategy alone, and the
 * clock is compared with the processor time that the thread got. */
#include "base/clock.h"
#include "commands/bench/heat.h"

/* Lanes need many puzzles at once. */
enum { LANE_STINT = 256, PLAIN_STINT = 8, WARM_UP_GUESSES = 100 };

enum { MOST_TRIES = 3, SHORTEST_STALL_NS = 50 * 1000, LONG_STINT_NS = 40 * 1000 * 1000 };

typedef struct stint {
    size_t first, count; /* its runs */
    uint8_t *solutions;
    uint64_t worked_ns, lost_ns;
} stint;

static gm_options options_for(const gm_heat *heat, size_t strategy) {
    gm_options options = heat->batch->options;
    options.engine = heat->study->strategy[strategy].engine;
    options.branch = heat->study->strategy[strategy].branch;
    return options;
}

static bool try_stint(const gm_heat *heat, size_t strategy, stint *it) {
    gm_worker *worker = heat->batch->worker;
    gm_options options = options_for(heat, strategy);
    uint64_t started = gm_now_ns(), worked = gm_thread_ns();
    gm_error error =
        gm_solve_batch(&options, it->count, heat->forms + it->first * heat->batch->cells,
                       it->solutions, heat->results + strategy * heat->runs + it->first);
    it->worked_ns = gm_thread_ns() - worked;
    uint64_t elapsed = gm_now_ns() - started;
    it->lost_ns = elapsed > it->worked_ns + SHORTEST_STALL_NS ? elapsed - it->worked_ns : 0;
    worker->chunk->tally.counter[GM_WORKED_NS] += it->worked_ns;
    worker->chunk->tally.counter[GM_LOST_NS] += it->lost_ns;
    return gm_succeeded(worker, error);
}

static bool has_stalled(const stint *it) {
    return it->lost_ns > it->worked_ns / 64;
}

/* A stint that stalled is timed again, and run by run if its runs are apart. One that is long, or
 * keeps stalling, is scaled down to its processor time. */
static bool time_stint(const gm_heat *heat, size_t strategy, stint it) {
    bool is_split = it.count > 1 && !heat->study->strategy[strategy].has_lanes;
    for (int tries = 1;; tries++) {
        if (!try_stint(heat, strategy, &it))
            return false;
        if (!has_stalled(&it))
            return true;
        if (is_split || tries == MOST_TRIES || it.worked_ns > LONG_STINT_NS)
            break;
    }
    gm_result *results = heat->results + strategy * heat->runs + it.first;
    double share = (double)it.worked_ns / (double)(it.worked_ns + it.lost_ns);
    for (size_t i = 0; i < it.count; i++) {
        results[i].time_ns = (uint64_t)((double)results[i].time_ns * share);
        if (is_split && !time_stint(heat, strategy,
                                    (stint){it.first + i, 1,
                                            .solutions = it.solutions + i * heat->batch->cells}))
            return false;
    }
    return true;
}

bool gm_time_engine(const gm_heat *heat, size_t strategy, size_t first, size_t count) {
    size_t length = heat->study->strategy[strategy].has_lanes ? LANE_STINT : PLAIN_STINT;
    for (size_t done = 0; done < count; done += length)
        if (!time_stint(heat, strategy,
                        (stint){first + done, count - done < length ? count - done : length,
                                .solutions = heat->solutions + done * heat->batch->cells}))
            return false;
    return true;
}

bool gm_warm_up_engine(const gm_heat *heat, size_t strategy) {
    gm_options options = options_for(heat, strategy);
    options.max_guesses = WARM_UP_GUESSES;
    return gm_succeeded(heat->batch->worker,
                        gm_solve(&options, heat->forms + (heat->runs - 1) * heat->batch->cells,
                                 heat->solutions, &(gm_result){0}));
}
