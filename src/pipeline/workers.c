/* What a worker does with a chunk: works on it, and writes it and its followers if it is the
 * oldest. */
#include "api/stack.h"
#include "base/clock.h"
#include "base/hash.h"
#include "pipeline/crew.h"
#include "pipeline/shard.h"

enum {
    /* Chunks grow until they take about this long: short enough to balance the threads, and long
     * enough that lanes are rarely idle. */
    CHUNK_NS = 8 * 1000 * 1000,
    CHUNK_GROWTH = 4,
    SMALLEST_STACK = 256 << 10,
    LARGE_ROWS = 1 << 20
};

/* Call with the lock held. */
static void stop(gm_pipeline *pipeline) {
    int running = 0;
    pipeline->has_stopped = true;
    __atomic_compare_exchange_n(pipeline->plan->cancel, &running, -1, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
}

/* Counts and hashes all of a chunk's records, and keeps those of this shard. */
static void account_for_records(const gm_pipeline *pipeline, gm_chunk *chunk) {
    const gm_plan *plan = pipeline->plan;
    chunk->tally.records = chunk->count;
    if (gm_keeps_state(&pipeline->reducer) && chunk->input) {
        uint64_t layout = gm_layout_fingerprint(&chunk->layout, plan->hints), sum = 0;
        for (const gm_record *r = chunk->records; r < chunk->records + chunk->count; r++)
            sum += gm_hash(gm_hash_word(gm_hash_word(layout, r->id), r->line), r->text.at,
                           gm_length(r->text));
        chunk->tally.input_hash = sum;
    }
    if (plan->shard.count > 1) {
        size_t kept = 0;
        for (size_t i = 0; i < chunk->count; i++)
            if (gm_shard_of(chunk->records[i].id, plan->shard.count) == plan->shard.index)
                chunk->records[kept++] = chunk->records[i];
        chunk->count = kept;
    }
}

static void work(gm_worker *worker) {
    const gm_pipeline *pipeline = worker->pipeline;
    const gm_job *job = pipeline->job;
    gm_chunk *chunk = worker->chunk;
    account_for_records(pipeline, chunk);
    if (chunk->count && (!chunk->is_replayed || job->in_order))
        job->work(job->context, worker);
    chunk->is_abandoned = gm_is_stopping(pipeline);
    if (!job->in_order && !chunk->is_abandoned)
        gm_reducer_pack(&pipeline->reducer, worker);
}

bool gm_deliver(gm_worker *worker) {
    gm_pipeline *pipeline = worker->pipeline;
    gm_chunk *chunk = worker->chunk;
    if (!gm_reducer_write(&pipeline->reducer, chunk))
        return false;
    if (gm_has_failed(&chunk->failure))
        return gm_fail(&pipeline->outcome->failure, "%s", chunk->failure.message);
    return gm_reducer_commit(&pipeline->reducer, chunk);
}

static bool reduce(gm_worker *worker) {
    gm_pipeline *pipeline = worker->pipeline;
    const gm_plan *plan = pipeline->plan;
    const gm_job *job = pipeline->job;
    gm_chunk *chunk = worker->chunk;
    if (chunk->is_abandoned)
        return false;
    if (!chunk->tally.records)
        return true;
    if (job->in_order) {
        if (chunk->notes.failed)
            gm_fail_memory(&chunk->failure);
        else if (chunk->count)
            job->in_order(job->context, worker);
        gm_reducer_pack(&pipeline->reducer, worker);
    }
    if (!gm_deliver(worker))
        return false;
    if (plan->progress && !chunk->is_replayed)
        plan->progress(plan->progress_context, pipeline->reducer.state.tally.records,
                       chunk->progress);
    pipeline->has_enough = chunk->is_last;
    return !chunk->is_last;
}

/* Writes the finished chunks at the head of the queue. Call with the lock held. */
static void drain(gm_worker *worker) {
    gm_pipeline *pipeline = worker->pipeline;
    pipeline->is_draining = true;
    while (pipeline->oldest && pipeline->oldest->is_done) {
        gm_chunk *chunk = worker->chunk = pipeline->oldest;
        size_t bytes = gm_chunk_bytes(chunk);
        if (!pipeline->has_stopped) {
            pthread_mutex_unlock(&pipeline->lock);
            uint64_t start = gm_now_ns();
            bool goes_on = reduce(worker);
            pipeline->outcome->writing_ns += gm_now_ns() - start;
            pthread_mutex_lock(&pipeline->lock);
            if (!goes_on)
                stop(pipeline);
        }
        pipeline->waiting_bytes -= bytes;
        pipeline->oldest = chunk->next;
        chunk->next = pipeline->spare;
        pipeline->spare = chunk;
        pthread_cond_broadcast(&pipeline->moved);
    }
    pipeline->is_draining = false;
}

static size_t next_chunk_records(const gm_pipeline *pipeline, uint64_t records, uint64_t took_ns) {
    uint64_t fitting = records * CHUNK_NS / (took_ns + 1) + 1;
    uint64_t most = CHUNK_GROWTH * (uint64_t)pipeline->chunk_records;
    uint64_t limit = (uint64_t)GM_MAX_CHUNK_RECORDS * (pipeline->plan->shard.count > 1 ? 8 : 1);
    most = most < limit ? most : limit;
    return (size_t)(fitting < most ? fitting : most);
}

/* Starts with `chunk`, which it has taken. */
static void run_worker(gm_worker *worker, gm_chunk *chunk) {
    gm_pipeline *pipeline = worker->pipeline;
    for (; chunk; chunk = gm_take_chunk(worker)) {
        worker->chunk = chunk;
        uint64_t start = gm_now_ns();
        work(worker);
        uint64_t took_ns = gm_now_ns() - start;
        pthread_mutex_lock(&pipeline->lock);
        if (!pipeline->plan->chunk_records && (!chunk->is_replayed || pipeline->job->in_order))
            pipeline->chunk_records = next_chunk_records(pipeline, chunk->tally.records, took_ns);
        chunk->is_done = true;
        pipeline->waiting_bytes += gm_chunk_bytes(chunk);
        if (!pipeline->is_draining)
            drain(worker);
        pthread_mutex_unlock(&pipeline->lock);
    }
}

bool gm_flush_if_large(gm_worker *worker) {
    gm_pipeline *pipeline = worker->pipeline;
    gm_chunk *chunk = worker->chunk;
    size_t length = 0;
    for (size_t i = 0; i < GM_CHANNELS; i++)
        length += chunk->rows[i].length;
    if (length < LARGE_ROWS)
        return !gm_is_stopping(pipeline);
    gm_reducer_pack(&pipeline->reducer, worker);
    pthread_mutex_lock(&pipeline->lock);
    while (pipeline->oldest != chunk && !pipeline->has_stopped)
        pthread_cond_wait(&pipeline->moved, &pipeline->lock);
    bool goes_on = !pipeline->has_stopped && !gm_has_failed(&chunk->failure);
    pthread_mutex_unlock(&pipeline->lock);
    if (!goes_on || gm_reducer_write(&pipeline->reducer, chunk))
        return goes_on;
    pthread_mutex_lock(&pipeline->lock);
    stop(pipeline);
    pthread_mutex_unlock(&pipeline->lock);
    return false;
}

void gm_worker_free(gm_worker *worker) {
    for (size_t i = 0; i < GM_SCRATCH_BUFFERS; i++)
        gm_buffer_free(&worker->scratch[i]);
    gm_buffer_free(&worker->packed);
    gm_inflater_free(worker->inflater);
    gm_deflater_free(worker->deflater);
}

bool gm_run_team(gm_pipeline *pipeline) {
    if (gm_stack_left() < SMALLEST_STACK)
        return false;
    /* Starting a team takes milliseconds, which a single record should not pay. */
    gm_chunk *first = gm_take_chunk(&(gm_worker){.pipeline = pipeline});
    bool has_stack = true;
#pragma omp parallel num_threads(gm_reader_is_drained(&pipeline->reader) ? 1 : pipeline->plan->threads) reduction(&& : has_stack)
    {
        gm_worker worker = {.pipeline = pipeline};
        has_stack = gm_stack_left() >= SMALLEST_STACK / 2;
        if (has_stack) {
            bool is_first =
                __atomic_fetch_add(&pipeline->outcome->threads, 1, __ATOMIC_RELAXED) == 0;
            run_worker(&worker, is_first ? first : gm_take_chunk(&worker));
        } else {
            pthread_mutex_lock(&pipeline->lock);
            stop(pipeline);
            pthread_mutex_unlock(&pipeline->lock);
        }
        gm_worker_free(&worker);
    }
    return has_stack;
}
