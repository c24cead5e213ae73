/* How workers get chunks: whoever needs one reads it, one at a time. */
#include <sched.h>
#include <stdlib.h>

#include "base/clock.h"
#include "pipeline/crew.h"

enum {
    /* How much finished work each thread may leave waiting behind a slow chunk. */
    WAITING_BYTES = 16 << 20,
    EAGER_NS = 500 * 1000
};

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
        wanted = GM_MAX_CHUNK_RECORDS;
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
gm_chunk *gm_take_chunk(gm_worker *worker) {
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
            if (!reader->has_ended && !gm_is_stopping(pipeline))
                read_chunk(pipeline);
        has_ended = reader->has_ended || gm_is_stopping(pipeline);
        pthread_mutex_unlock(&pipeline->reading);
    }
    return chunk;
}
