/* What a worker does with a chunk: works on it, and writes it and its followers if it is the
 * oldest. */
#include "api/stack.h"
#include "base/clock.h"
#include "base/hash.h"
#include "pipeline/crew.h"

enum {
    /* Chunks grow until they take about this long: short enough to balance the threads, and long
     * enough that lanes are rarely idle. */
    CHUNK_NS = 8 * 1000 * 1000,
    CHUNK_GROWTH = 4,
    SMALLEST_STACK = 256 << 10,
    LARGE_ROWS = 1 << 20
};

/* Call with the lock held. */
static void stop(gm_crew *crew) {
    int running = 0;
    crew->has_stopped = true;
    __atomic_compare_exchange_n(crew->pipeline->cancel, &running, -1, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
}

/* Counts and hashes all of a chunk's records, and keeps those of this shard. */
static void account_for_records(const gm_crew *crew, gm_chunk *chunk) {
    const gm_pipeline *pipeline = crew->pipeline;
    chunk->tally.records = chunk->count;
    if (gm_keeps_state(&crew->reducer) && chunk->input) {
        uint64_t layout = gm_layout_fingerprint(&chunk->layout, pipeline->hints), sum = 0;
        for (const gm_record *r = chunk->records; r < chunk->records + chunk->count; r++)
            sum += gm_hash(gm_hash_word(gm_hash_word(layout, r->id), r->line), r->text.at,
                           gm_length(r->text));
        chunk->tally.input_hash = sum;
    }
    if (pipeline->shard.count > 1) {
        size_t kept = 0;
        for (size_t i = 0; i < chunk->count; i++)
            if (gm_shard_of(chunk->records[i].id, pipeline->shard.count) == pipeline->shard.index)
                chunk->records[kept++] = chunk->records[i];
        chunk->count = kept;
    }
}

static void work(gm_worker *worker) {
    const gm_crew *crew = worker->crew;
    const gm_steps *steps = &crew->pipeline->steps;
    gm_chunk *chunk = worker->chunk;
    account_for_records(crew, chunk);
    chunk->kept = gm_allocate(&chunk->arena, chunk->count, steps->kept_size, &chunk->failure);
    if (steps->parallel && chunk->kept && chunk->count && !gm_is_skipped(crew, chunk))
        steps->parallel(worker);
    gm_arena_clear(&worker->scratch);
    chunk->is_abandoned = gm_is_stopping(crew);
    if (!steps->ordered && !chunk->is_abandoned)
        gm_reducer_pack(&crew->reducer, worker);
}

bool gm_deliver(gm_worker *worker) {
    gm_crew *crew = worker->crew;
    gm_chunk *chunk = worker->chunk;
    if (!gm_reducer_write(&crew->reducer, chunk))
        return false;
    if (gm_has_failed(&chunk->failure))
        return gm_fail(&crew->outcome->failure, "%s", chunk->failure.message);
    return gm_reducer_commit(&crew->reducer, chunk);
}

static bool reduce(gm_worker *worker) {
    gm_crew *crew = worker->crew;
    const gm_pipeline *pipeline = crew->pipeline;
    gm_chunk *chunk = worker->chunk;
    if (chunk->is_abandoned)
        return false;
    if (!chunk->tally.records)
        return true;
    if (pipeline->steps.ordered) {
        if (chunk->count && !gm_is_skipped(crew, chunk))
            pipeline->steps.ordered(worker);
        gm_reducer_pack(&crew->reducer, worker);
    }
    if (!gm_deliver(worker))
        return false;
    if (pipeline->progress && !chunk->is_replayed)
        pipeline->progress(crew->reducer.state.tally.records, chunk->progress);
    crew->has_enough = chunk->is_last;
    return !chunk->is_last;
}

/* Writes the finished chunks at the head of the queue. Call with the lock held. */
static void drain(gm_worker *worker) {
    gm_crew *crew = worker->crew;
    crew->is_draining = true;
    while (crew->oldest && crew->oldest->is_done) {
        gm_chunk *chunk = worker->chunk = crew->oldest;
        size_t bytes = gm_chunk_bytes(chunk);
        if (!crew->has_stopped) {
            pthread_mutex_unlock(&crew->lock);
            uint64_t start = gm_now_ns();
            bool goes_on = reduce(worker);
            crew->outcome->writing_ns += gm_now_ns() - start;
            pthread_mutex_lock(&crew->lock);
            if (!goes_on)
                stop(crew);
        }
        crew->waiting_bytes -= bytes;
        crew->oldest = chunk->next;
        chunk->next = crew->spare;
        crew->spare = chunk;
        pthread_cond_broadcast(&crew->moved);
    }
    crew->is_draining = false;
}

static size_t next_chunk_records(const gm_crew *crew, uint64_t records, uint64_t took_ns) {
    uint64_t fitting = records * CHUNK_NS / (took_ns + 1) + 1;
    uint64_t most = CHUNK_GROWTH * (uint64_t)crew->chunk_records;
    uint64_t limit = (uint64_t)GM_MAX_CHUNK_RECORDS * (crew->pipeline->shard.count > 1 ? 8 : 1);
    most = most < limit ? most : limit;
    return (size_t)(fitting < most ? fitting : most);
}

/* Starts with `chunk`, which it has taken. */
static void run_worker(gm_worker *worker, gm_chunk *chunk) {
    gm_crew *crew = worker->crew;
    for (; chunk; chunk = gm_take_chunk(worker)) {
        worker->chunk = chunk;
        uint64_t start = gm_now_ns();
        work(worker);
        uint64_t took_ns = gm_now_ns() - start;
        pthread_mutex_lock(&crew->lock);
        if (!crew->pipeline->chunk_records && !gm_is_skipped(crew, chunk))
            crew->chunk_records = next_chunk_records(crew, chunk->tally.records, took_ns);
        chunk->is_done = true;
        crew->waiting_bytes += gm_chunk_bytes(chunk);
        if (!crew->is_draining)
            drain(worker);
        pthread_mutex_unlock(&crew->lock);
    }
}

bool gm_flush_if_large(gm_worker *worker) {
    gm_crew *crew = worker->crew;
    gm_chunk *chunk = worker->chunk;
    size_t length = 0;
    for (size_t i = 0; i < GM_CHANNELS; i++)
        length += chunk->rows[i].length;
    if (length < LARGE_ROWS)
        return !gm_is_stopping(crew);
    gm_reducer_pack(&crew->reducer, worker);
    pthread_mutex_lock(&crew->lock);
    while (crew->oldest != chunk && !crew->has_stopped)
        pthread_cond_wait(&crew->moved, &crew->lock);
    bool goes_on = !crew->has_stopped && !gm_has_failed(&chunk->failure);
    pthread_mutex_unlock(&crew->lock);
    if (!goes_on || gm_reducer_write(&crew->reducer, chunk))
        return goes_on;
    pthread_mutex_lock(&crew->lock);
    stop(crew);
    pthread_mutex_unlock(&crew->lock);
    return false;
}

void gm_worker_free(gm_worker *worker) {
    gm_arena_free(&worker->scratch);
    gm_buffer_free(&worker->field);
    gm_buffer_free(&worker->packed);
    gm_inflater_free(worker->inflater);
    gm_deflater_free(worker->deflater);
}

bool gm_run_team(gm_crew *crew) {
    if (gm_stack_left() < SMALLEST_STACK)
        return false;
    /* Starting a team takes milliseconds, which a single record should not pay. */
    gm_chunk *first = gm_take_chunk(&(gm_worker){.crew = crew});
    bool has_stack = true;
#pragma omp parallel num_threads(gm_reader_is_drained(&crew->reader) ? 1 : crew->pipeline->threads) reduction(&& : has_stack)
    {
        gm_worker worker = gm_worker_of(crew);
        has_stack = gm_stack_left() >= SMALLEST_STACK / 2;
        if (has_stack) {
            bool is_first = __atomic_fetch_add(&crew->outcome->threads, 1, __ATOMIC_RELAXED) == 0;
            run_worker(&worker, is_first ? first : gm_take_chunk(&worker));
        } else {
            pthread_mutex_lock(&crew->lock);
            stop(crew);
            pthread_mutex_unlock(&crew->lock);
        }
        gm_worker_free(&worker);
    }
    return has_stack;
}
