#include "generate/mining/miner.h"

#include <stdlib.h>

#include "generate/mining/job.h"
#include "solver/solve.h"
#include "threads/parallel.h"

enum {
    JOBS = 64,        /* in a round */
    NEAR_JOBS = 62,   /* of those, at most */
    ORIGIN_QUOTA = 8, /* of parents in a round, so that no one early success takes over */
    STARTS_A_JOB = 16,
    FRESH_A_JOB = 64,
    /* Filling a sparse pattern takes up to seconds. */
    PATTERN_JOBS = 8
};

typedef struct plan {
    const gm_miner *miner;
    size_t count;
    gm_mining_job jobs[JOBS];
} plan;

gm_error gm_start_miner(gm_miner *miner, const gm_options *options, gm_mining_task task) {
    *miner = (gm_miner){.options = *options,
                        .task = task,
                        .pool.capacity = task.count > GM_LEAST_POOL ? task.count : GM_LEAST_POOL,
                        .met = calloc(GM_MET_SLOTS, sizeof *miner->met)};
    miner->options.limit = 1;
    miner->options.max_guesses = GM_UNLIMITED;
    return miner->met ? GM_SUCCESS : GM_ERROR_MEMORY;
}

void gm_free_miner(gm_miner *miner) {
    gm_pool_free(&miner->pool);
    free(miner->met);
}

static gm_mining_job *add_job(plan *round, gm_job_kind kind) {
    const gm_miner *miner = round->miner;
    gm_mining_job *job = &round->jobs[round->count];
    *job = (gm_mining_job){
        .kind = kind,
        .random = gm_stream_for(~miner->options.seed, miner->rounds * JOBS + round->count)};
    round->count++;
    return job;
}

/* The first rounds take in the user's puzzles. */
static void plan_starts(plan *round) {
    size_t total = round->miner->task.start_count;
    for (size_t first = round->miner->rounds * JOBS * STARTS_A_JOB;
         first < total && round->count < JOBS; first += STARTS_A_JOB) {
        gm_mining_job *job = add_job(round, GM_STARTS);
        job->first = first;
        job->count = total - first < STARTS_A_JOB ? total - first : STARTS_A_JOB;
    }
}

static void plan_fresh(plan *round) {
    bool has_pattern = round->miner->task.pattern;
    while (round->count < (has_pattern ? PATTERN_JOBS : JOBS)) {
        gm_mining_job *job = add_job(round, GM_FRESH);
        job->count = has_pattern ? 1 : FRESH_A_JOB;
        job->first = round->count * job->count;
    }
}

/* The best that have not been parents yet. Those of one origin exceed their quota only if others
 * run out. */
static gm_error plan_near(plan *round, const gm_pool *pool) {
    gm_quotas origins = gm_quotas_for(JOBS);
    if (!origins.table)
        return GM_ERROR_MEMORY;
    gm_pool_entry *passed_over[NEAR_JOBS];
    size_t passed = 0;
    for (size_t i = 0; i < pool->count && round->count < NEAR_JOBS; i++) {
        gm_pool_entry *it = &pool->entries[i];
        if (it->is_expanded)
            continue;
        if (gm_take_quota(&origins, it->origin, ORIGIN_QUOTA))
            add_job(round, GM_NEAR)->parent = it;
        else if (passed < NEAR_JOBS)
            passed_over[passed++] = it;
    }
    for (size_t i = 0; i < passed && round->count < NEAR_JOBS; i++)
        add_job(round, GM_NEAR)->parent = passed_over[i];
    free(origins.table);
    return GM_SUCCESS;
}

/* Random parents, which keep a search going when all have been expanded. Each draw of a rank is at
 * most the one before, which favours the best. */
static void plan_far(plan *round, const gm_pool *pool) {
    while (round->count < JOBS) {
        gm_mining_job *job = add_job(round, GM_FAR);
        uint32_t rank = (uint32_t)pool->count - 1;
        for (int i = 0; i < 3; i++)
            rank = gm_random_below(&job->random, rank + 1);
        job->parent = &pool->entries[rank];
    }
}

static gm_error make_plan(plan *round) {
    const gm_pool *pool = &round->miner->pool;
    plan_starts(round);
    if (round->count)
        return GM_SUCCESS;
    if (!pool->count) {
        plan_fresh(round);
        return GM_SUCCESS;
    }
    gm_error error = plan_near(round, pool);
    plan_far(round, pool);
    return error;
}

static gm_error job_slice(void *context, size_t first, size_t count) {
    plan *round = context;
    gm_error error = GM_SUCCESS;
    for (size_t i = first; i < first + count && !error; i++)
        error = gm_run_mining_job(round->miner, &round->jobs[i]);
    return error;
}

static void mark_parents(plan *round, bool is_expanded) {
    for (gm_mining_job *job = round->jobs; job < round->jobs + round->count; job++)
        if (job->kind == GM_NEAR)
            job->parent->is_expanded = is_expanded;
}

static gm_error merge_results(gm_miner *miner, plan *round) {
    gm_buffer found = {0};
    for (size_t i = 0; i < round->count; i++)
        gm_put_span(&found, gm_contents(&round->jobs[i].entries));
    size_t count = found.length / sizeof(gm_pool_entry);
    mark_parents(round, true);
    bool is_admitted =
        !found.failed && gm_pool_admit(&miner->pool, (gm_pool_entry *)found.data, count);
    gm_buffer_free(&found);
    if (!is_admitted) {
        mark_parents(round, false);
        return GM_ERROR_MEMORY;
    }
    if (!miner->pool.count)
        return GM_ERROR_OUT_OF_REACH;
    for (const gm_mining_job *job = round->jobs; job < round->jobs + round->count; job++)
        for (size_t i = 0; i < job->met.length / sizeof(uint64_t); i++)
            gm_note_met(miner, ((const uint64_t *)job->met.data)[i]);
    miner->scored += count;
    miner->rounds++;
    return GM_SUCCESS;
}

gm_error gm_mine_round(gm_miner *miner) {
    plan round = {.miner = miner};
    gm_error error = make_plan(&round);
    error = error ? error : gm_in_parallel(&miner->options, round.count, 1, job_slice, &round);
    error = error ? error : merge_results(miner, &round);
    for (size_t i = 0; i < round.count; i++) {
        gm_buffer_free(&round.jobs[i].entries);
        gm_buffer_free(&round.jobs[i].met);
    }
    return error;
}

static gm_error solve_finds(gm_options options, gm_mined *finds, size_t count) {
    enum { AT_ONCE = 128 };
    uint8_t puzzles[AT_ONCE][81], solutions[AT_ONCE][81];
    gm_result results[AT_ONCE];
    gm_batch batch = {&options, 0, *puzzles, *solutions, .results = results};
    options.cancel = NULL;
    for (size_t first = 0; first < count; first += AT_ONCE) {
        batch.count = count - first < AT_ONCE ? count - first : AT_ONCE;
        for (size_t i = 0; i < batch.count; i++)
            memcpy(puzzles[i], finds[first + i].puzzle, 81);
        gm_error error = gm_run_batch(&batch);
        if (error)
            return error;
        for (size_t i = 0; i < batch.count; i++)
            memcpy(finds[first + i].solution, solutions[i], 81);
    }
    return GM_SUCCESS;
}

gm_error gm_list_finds(const gm_miner *miner, gm_mined *finds, size_t *count) {
    *count = 0;
    for (size_t i = 0; i < miner->pool.count && *count < miner->task.count; i++) {
        const gm_pool_entry *it = &miner->pool.entries[i];
        if (it->is_known)
            continue;
        gm_mined *find = &finds[(*count)++];
        *find = (gm_mined){.score = it->score};
        memcpy(find->puzzle, it->puzzle, sizeof find->puzzle);
    }
    return solve_finds(miner->options, finds, *count);
}
