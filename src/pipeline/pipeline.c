#include "pipeline/pipeline.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

#include "api/stack.h"
#include "grid/clock.h"
#include "gridmill/gridmill.h"
#include "io/hash.h"
#include "pipeline/reader.h"
#include "pipeline/reducer.h"
#include "pipeline/shard.h"

enum {
    /* Chunks grow until they take about this long: short enough to balance the threads, and long
     * enough that lanes are rarely idle. */
    CHUNK_NS = 8 * 1000 * 1000,
    CHUNK_GROWTH = 4,
    MAX_CHUNK_RECORDS = 2048,
    /* How much finished work each thread may leave waiting behind a slow chunk. */
    WAITING_BYTES = 16 << 20,
    EAGER_NS = 500 * 1000,
    SMALLEST_STACK = 256 << 10,
    LARGE_ROWS = 1 << 20
};

typedef struct gm_pipeline {
    const gm_plan *plan;
    const gm_job *job;
    gm_outcome *outcome;

    pthread_mutex_t reading; /* guards the reader; taken before `lock` */
    gm_reader reader;
    gm_reducer reducer; /* belongs to whoever has the oldest chunk */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t moved; /* the oldest chunk has left */
    gm_chunk *oldest, *newest, *spare;
    gm_chunk *untaken; /* the oldest that has been read, and has no worker yet */
    size_t untaken_count, waiting_bytes, chunk_records;
    bool is_draining; /* a worker is writing chunks */
    bool has_stopped; /* nothing more will be written */
    bool has_enough;  /* because the job said so */
} gm_pipeline;

static bool is_cancelled(const gm_pipeline *pipeline) {
    return __atomic_load_n(pipeline->plan->cancel, __ATOMIC_RELAXED);
}

/* Call with the lock held. */
static void stop(gm_pipeline *pipeline) {
    int running = 0;
    pipeline->has_stopped = true;
    __atomic_compare_exchange_n(pipeline->plan->cancel, &running, -1, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
}

/* Waits for room in the queue, and puts an empty chunk at its end. */
static gm_chunk *enqueue(gm_pipeline *pipeline, size_t *wanted) {
    pthread_mutex_lock(&pipeline->lock);
    while (pipeline->waiting_bytes > (size_t)WAITING_BYTES * pipeline->plan->threads)
        pthread_cond_wait(&pipeline->moved, &pipeline->lock);
    gm_chunk *chunk = pipeline->spare ? pipeline->spare : calloc(1, sizeof *chunk);
    if (chunk) {
        pipeline->spare = chunk->next;
        gm_chunk_clear(chunk);
        *(pipeline->oldest ? &pipeline->newest->next : &pipeline->oldest) = chunk;
        pipeline->newest = chunk;
    }
    *wanted = pipeline->chunk_records;
    pthread_mutex_unlock(&pipeline->lock);
    return chunk;
}

/* Reads a chunk, for any worker to take. Call with the reader's lock held. */
static void read_chunk(gm_pipeline *pipeline) {
    gm_reader *reader = &pipeline->reader;
    size_t wanted;
    gm_chunk *chunk = enqueue(pipeline, &wanted);
    if (!chunk) {
        reader->has_ended = !gm_fail_memory(&reader->failure);
        return;
    }
    uint64_t resumed = pipeline->outcome->resumed_records, start = gm_now_ns();
    chunk->is_replayed = reader->records < resumed;
    if (chunk->is_replayed && !pipeline->job->in_order)
        wanted = MAX_CHUNK_RECORDS;
    if (chunk->is_replayed && wanted > resumed - reader->records)
        wanted = (size_t)(resumed - reader->records);
    gm_reader_fill(reader, chunk, wanted);
    pipeline->outcome->reading_ns += gm_now_ns() - start;

    pthread_mutex_lock(&pipeline->lock);
    pipeline->untaken = pipeline->untaken ? pipeline->untaken : chunk;
    __atomic_add_fetch(&pipeline->untaken_count, 1, __ATOMIC_RELAXED);
    pthread_mutex_unlock(&pipeline->lock);
}

static size_t untaken_count(const gm_pipeline *pipeline) {
    return __atomic_load_n(&pipeline->untaken_count, __ATOMIC_RELAXED);
}

static gm_chunk *take_untaken(gm_pipeline *pipeline) {
    pthread_mutex_lock(&pipeline->lock);
    gm_chunk *chunk = pipeline->untaken;
    if (chunk)
        pipeline->untaken =
            __atomic_sub_fetch(&pipeline->untaken_count, 1, __ATOMIC_RELAXED) ? chunk->next : NULL;
    pthread_mutex_unlock(&pipeline->lock);
    return chunk;
}

/* Returns false, without the reader, if a chunk turns up meanwhile. The wait is usually shorter
 * than being put to sleep and woken. */
static bool get_reader(gm_pipeline *pipeline) {
    for (uint64_t start = gm_now_ns(); gm_now_ns() - start < EAGER_NS; sched_yield()) {
        if (pthread_mutex_trylock(&pipeline->reading) == 0)
            return true;
        if (untaken_count(pipeline))
            return false;
    }
    return pthread_mutex_lock(&pipeline->reading) == 0;
}

/* A worker that finds the reader free leaves a chunk in reserve, for one that finds it busy. */
static gm_chunk *take_chunk(gm_worker *worker) {
    gm_pipeline *pipeline = worker->pipeline;
    gm_reader *reader = &pipeline->reader;
    gm_chunk *chunk = NULL;
    if (reader->ahead)
        gm_lookahead_help(reader->ahead, &worker->inflater);
    for (bool has_ended = false; !chunk && !has_ended; chunk = take_untaken(pipeline)) {
        if (!get_reader(pipeline))
            continue;
        size_t enough = pipeline->plan->threads > 1 && gm_reader_is_prompt(reader) ? 2 : 1;
        for (size_t i = 0; i < enough && untaken_count(pipeline) < enough; i++)
            if (!reader->has_ended && !is_cancelled(pipeline))
                read_chunk(pipeline);
        has_ended = reader->has_ended || is_cancelled(pipeline);
        pthread_mutex_unlock(&pipeline->reading);
    }
    return chunk;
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
    chunk->is_abandoned = is_cancelled(pipeline);
    if (!job->in_order && !chunk->is_abandoned)
        gm_reducer_pack(&pipeline->reducer, worker);
}

/* Writes the rows of the worker's chunk and counts it as done, unless it failed. */
static bool deliver(gm_worker *worker) {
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
    if (!deliver(worker))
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
    uint64_t limit = (uint64_t)MAX_CHUNK_RECORDS * (pipeline->plan->shard.count > 1 ? 8 : 1);
    most = most < limit ? most : limit;
    return (size_t)(fitting < most ? fitting : most);
}

/* Starts with `chunk`, which it has taken. */
static void run_worker(gm_worker *worker, gm_chunk *chunk) {
    gm_pipeline *pipeline = worker->pipeline;
    for (; chunk; chunk = take_chunk(worker)) {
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
        return !is_cancelled(pipeline);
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

static void free_worker(gm_worker *worker) {
    for (size_t i = 0; i < GM_SCRATCH_BUFFERS; i++)
        gm_buffer_free(&worker->scratch[i]);
    gm_buffer_free(&worker->packed);
    gm_inflater_free(worker->inflater);
    gm_deflater_free(worker->deflater);
}

static void put_headers(const gm_job *job, gm_worker *worker) {
    for (size_t i = 0; i < GM_CHANNELS; i++)
        gm_put_span(&worker->chunk->rows[i], job->header[i]);
}

static void put_conclusion(const gm_job *job, gm_worker *worker) {
    job->conclude(job->context, worker);
}

/* Writes rows that come from no record, while no worker runs. */
static bool write_alone(gm_pipeline *pipeline, void (*put)(const gm_job *, gm_worker *)) {
    gm_worker worker = {.pipeline = pipeline, .chunk = calloc(1, sizeof(gm_chunk))};
    if (!worker.chunk)
        return gm_fail_memory(&pipeline->outcome->failure);
    put(pipeline->job, &worker);
    gm_reducer_pack(&pipeline->reducer, &worker);
    bool written = deliver(&worker);
    gm_chunk_free(worker.chunk);
    free_worker(&worker);
    return written;
}

/* Returns false if a thread's stack is too small even for reading. */
static bool run_team(gm_pipeline *pipeline) {
    if (gm_stack_left() < SMALLEST_STACK)
        return false;
    /* Starting a team takes milliseconds, which a single record should not pay. */
    gm_chunk *first = take_chunk(&(gm_worker){.pipeline = pipeline});
    bool has_stack = true;
#pragma omp parallel num_threads(gm_reader_is_drained(&pipeline->reader) ? 1 : pipeline->plan->threads) reduction(&& : has_stack)
    {
        gm_worker worker = {.pipeline = pipeline};
        has_stack = gm_stack_left() >= SMALLEST_STACK / 2;
        if (has_stack) {
            bool is_first =
                __atomic_fetch_add(&pipeline->outcome->threads, 1, __ATOMIC_RELAXED) == 0;
            run_worker(&worker, is_first ? first : take_chunk(&worker));
        } else {
            pthread_mutex_lock(&pipeline->lock);
            stop(pipeline);
            pthread_mutex_unlock(&pipeline->lock);
        }
        free_worker(&worker);
    }
    return has_stack;
}

static bool run_all(gm_pipeline *pipeline) {
    gm_outcome *outcome = pipeline->outcome;
    if (!outcome->resumed_records && !write_alone(pipeline, put_headers))
        return false;
    pipeline->reducer.has_rows = false;
    if (!run_team(pipeline))
        return gm_fail(&outcome->failure, "%s", gm_error_text(GM_ERROR_STACK));
    if (!pipeline->has_enough && gm_has_failed(&pipeline->reader.failure))
        return gm_fail(&outcome->failure, "%s", pipeline->reader.failure.message);
    if (!pipeline->has_enough && is_cancelled(pipeline))
        return gm_fail(&outcome->failure, "interrupted");
    if (pipeline->plan->progress)
        pipeline->plan->progress(pipeline->plan->progress_context, GM_NO_MORE_PROGRESS, 1);
    if (pipeline->job->conclude && pipeline->reducer.is_writing &&
        !write_alone(pipeline, put_conclusion))
        return false;
    return gm_reducer_finish(&pipeline->reducer);
}

static bool open_and_run(gm_pipeline *pipeline) {
    gm_reducer *reducer = &pipeline->reducer;
    bool finished = gm_reducer_open(reducer, pipeline->plan, pipeline->outcome) &&
                    (reducer->state.is_finished || run_all(pipeline));
    if (!finished)
        gm_reducer_suspend(reducer);
    pipeline->outcome->tally = reducer->state.tally;
    gm_reducer_close(reducer);
    return finished;
}

bool gm_run(const gm_plan *plan, const gm_job *job, gm_outcome *outcome) {
    uint64_t start = gm_now_ns();
    memset(outcome, 0, sizeof *outcome);
    gm_pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline)
        return gm_fail_memory(&outcome->failure);
    pipeline->plan = plan;
    pipeline->job = job;
    pipeline->outcome = outcome;
    pipeline->chunk_records = plan->chunk_records ? plan->chunk_records : 1;
    pthread_mutex_init(&pipeline->reading, NULL);
    pthread_mutex_init(&pipeline->lock, NULL);
    pthread_cond_init(&pipeline->moved, NULL);

    bool finished = gm_reader_open(&pipeline->reader, plan, outcome) && open_and_run(pipeline);
    gm_reader_close(&pipeline->reader);

    for (gm_chunk *chunk; (chunk = pipeline->spare) != NULL; gm_chunk_free(chunk))
        pipeline->spare = chunk->next;
    pthread_cond_destroy(&pipeline->moved);
    pthread_mutex_destroy(&pipeline->lock);
    pthread_mutex_destroy(&pipeline->reading);
    free(pipeline);
    /* The flag is free for the caller's next run, unless it was the caller who raised it. */
    int stopped = -1;
    __atomic_compare_exchange_n(plan->cancel, &stopped, 0, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
    outcome->elapsed_ns = gm_now_ns() - start;
    return finished;
}

void gm_outcome_free(gm_outcome *outcome) {
    for (size_t i = 0; i < outcome->input_count; i++)
        gm_buffer_free(&outcome->inputs[i].layout);
    free(outcome->inputs);
}
