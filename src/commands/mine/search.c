#include "commands/mine/search.h"

#include <unistd.h>

#include "api/mine.h"
#include "base/clock.h"
#include "base/hash.h"

/* A save takes a tenth of a second, so the gap between saves doubles, up to LONGEST_GAP_NS. */
#define FIRST_GAP_NS 1000000000U
#define LONGEST_GAP_NS (30 * (uint64_t)FIRST_GAP_NS)

static gm_error open_miner(gm_run *run) {
    gm_mine_run *own = run->own;
    gm_options options = run->solver;
    options.threads = run->pipeline.threads;
    options.progress = NULL;
    if (run->pipeline.shard.count)
        options.seed = gm_stream_for(options.seed, run->pipeline.shard.index).state;
    run->outcome.threads = options.threads;
    own->file.identity = gm_hash(gm_hash_word(own->input_hash, options.seed),
                                 run->pipeline.options.data, run->pipeline.options.length);
    return gm_open_miner(&own->miner, &options,
                         (gm_mining_task){.goal = (gm_goal)own->goal,
                                          .count = own->count,
                                          .pattern = own->mask.side ? own->mask.cells : NULL,
                                          .starts = (const uint8_t *)own->starts.data,
                                          .start_count = own->starts.length / 81,
                                          .known = &run->seen});
}

static void show_progress(const gm_run *run) {
    gm_mine_run *own = run->own;
    const gm_pool_entry *best = own->miner.pool.entries, *end = best + own->miner.pool.count;
    while (best < end && best->is_known)
        best++;
    own->best_score = best < end ? best->score : 0;
    own->best_clues = best < end ? gm_count_clues((gm_shape){3, 3}, best->puzzle) : 0;
    double by_rounds = own->rounds ? (double)own->miner.rounds / (double)own->rounds : 0;
    double by_time = own->seconds ? (double)own->file.elapsed_ns / 1e9 / (double)own->seconds : 0;
    if (run->pipeline.progress)
        run->pipeline.progress(own->records + own->miner.scored,
                               by_rounds > by_time ? by_rounds : by_time);
}

/* Returns the error that stopped it, if any. */
static gm_error take_rounds(const gm_run *run, gm_failure *failure) {
    gm_mine_run *own = run->own;
    gm_search_file *file = &own->file;
    uint64_t start = gm_now_ns(), before = file->elapsed_ns, due = FIRST_GAP_NS;
    while (
        !gm_has_reached_limit(&own->miner, own->rounds, (double)own->seconds, file->elapsed_ns)) {
        gm_error error = gm_mine_round(&own->miner);
        if (error)
            return error;
        uint64_t elapsed = gm_now_ns() - start;
        file->elapsed_ns = before + elapsed;
        show_progress(run);
        if (!file->path || elapsed < due)
            continue;
        if (!gm_save_search(file, &own->miner, true, failure))
            break;
        due = elapsed + (elapsed < LONGEST_GAP_NS ? elapsed : LONGEST_GAP_NS);
    }
    return GM_SUCCESS;
}

void gm_run_search(gm_worker *worker) {
    gm_run *run = worker->run;
    gm_mine_run *own = run->own;
    gm_failure *failure = &worker->chunk->failure;
    if (own->starts.failed)
        gm_fail_memory(failure);
    else if (run->operand_count && !own->starts.length)
        gm_fail(failure, "the input has no unique 9x9 puzzle%s to start from%s",
                own->mask.side ? " within the pattern" : "",
                gm_is_given(run, "max-guesses") ? ", as far as --max-guesses lets the searches go"
                                                : "");
    if (gm_has_failed(failure) || !gm_succeeded(worker, open_miner(run)))
        return;
    if (own->file.path && !run->pipeline.resume)
        unlink(own->file.path);
    if (own->file.path && access(own->file.path, F_OK) == 0 &&
        !gm_load_search(&own->file, &own->miner, failure))
        return;
    own->resumed_rounds = own->miner.rounds;
    gm_error error = take_rounds(run, failure);
    if (error == GM_ERROR_OUT_OF_REACH)
        gm_fail(failure,
                "the target is out of reach: no attempt filled the pattern, which may have "
                "no unique puzzle; if you know one, start from it");
    /* A signal leaves too little time to wait for the disk. */
    if (error && own->file.path && own->miner.rounds)
        (void)!gm_save_search(&own->file, &own->miner, false, failure);
    gm_succeeded(worker, error);
}
