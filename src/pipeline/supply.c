/* How workers get chunks. No thread is the reader: a worker that needs a chunk takes the reader's
 * lock and reads one. It reads a second in reserve, so that a worker that comes while the reader is
 * busy need not wait.
 *
 * A chunk joins the queue before it is read, which fixes its place in the output. */
#include <sched.h>
#include <stdlib.h>

#include "base/clock.h"
#include "pipeline/crew.h"

enum {
    /* How much finished work each thread may leave waiting behind a slow chunk. */
    WAITING_BYTES = 16 << 20,
    /* How long to try for the reader before sleeping, which costs more than the usual wait. */
    EAGER_NS = 500 * 1000
};

/* Waits for room in the queue, and puts an empty chunk at its end. */
static gm_chunk *enqueue(gm_crew *crew, size_t *wanted) {
    pthread_mutex_lock(&crew->lock);
    while (crew->waiting_bytes > (size_t)WAITING_BYTES * crew->pipeline->threads)
        pthread_cond_wait(&crew->moved, &crew->lock);
    gm_chunk *chunk = crew->spare ? crew->spare : calloc(1, sizeof *chunk);
    if (chunk) {
        crew->spare = chunk->next;
        gm_chunk_clear(chunk);
        if (crew->oldest)
            crew->newest->next = chunk;
        else
            crew->oldest = chunk;
        crew->newest = chunk;
        if (!crew->unplaced)
            crew->unplaced = chunk;
    }
    *wanted = crew->chunk_records;
    pthread_mutex_unlock(&crew->lock);
    return chunk;
}

/* Reads a chunk, for any worker to take. Call with the reader's lock held. */
static void read_chunk(gm_crew *crew) {
    gm_reader *reader = &crew->reader;
    size_t wanted;
    gm_chunk *chunk = enqueue(crew, &wanted);
    if (!chunk) {
        gm_fail_memory(&reader->failure);
        reader->has_ended = true;
        return;
    }
    uint64_t resumed = crew->outcome->resumed_records, start = gm_now_ns();
    chunk->is_replayed = reader->records < resumed;
    if (gm_is_skipped(crew, chunk))
        wanted = GM_MAX_CHUNK_RECORDS;
    /* No chunk may straddle the point at which the earlier run stopped. */
    if (chunk->is_replayed && wanted > resumed - reader->records)
        wanted = (size_t)(resumed - reader->records);
    gm_reader_fill(reader, chunk, wanted);
    crew->outcome->reading_ns += gm_now_ns() - start;

    pthread_mutex_lock(&crew->lock);
    if (!crew->untaken)
        crew->untaken = chunk;
    __atomic_add_fetch(&crew->untaken_count, 1, __ATOMIC_RELAXED);
    pthread_mutex_unlock(&crew->lock);
}

static size_t untaken_count(const gm_crew *crew) {
    return __atomic_load_n(&crew->untaken_count, __ATOMIC_RELAXED);
}

static gm_chunk *take_untaken(gm_crew *crew) {
    pthread_mutex_lock(&crew->lock);
    gm_chunk *chunk = crew->untaken;
    if (chunk) {
        size_t left = __atomic_sub_fetch(&crew->untaken_count, 1, __ATOMIC_RELAXED);
        crew->untaken = left ? chunk->next : NULL; /* the next may be still being read */
    }
    pthread_mutex_unlock(&crew->lock);
    return chunk;
}

/* Takes the reader's lock; or returns false without it, if a chunk turns up meanwhile. */
static bool lock_reader(gm_crew *crew) {
    for (uint64_t start = gm_now_ns(); gm_now_ns() - start < EAGER_NS; sched_yield()) {
        if (pthread_mutex_trylock(&crew->reading) == 0)
            return true;
        if (untaken_count(crew))
            return false;
    }
    return pthread_mutex_lock(&crew->reading) == 0;
}

/* Returns whether the input has ended. Call with the reader's lock held. */
static bool restock(gm_crew *crew) {
    const gm_reader *reader = &crew->reader;
    /* Waiting on a slow pipe for the reserve would hold up the chunk that is there already. */
    size_t enough = crew->pipeline->threads > 1 && gm_reader_is_prompt(reader) ? 2 : 1;
    for (size_t i = 0; i < enough && untaken_count(crew) < enough; i++)
        if (!reader->has_ended && !gm_is_stopping(crew))
            read_chunk(crew);
    return reader->has_ended || gm_is_stopping(crew);
}

gm_chunk *gm_take_chunk(gm_worker *worker) {
    gm_crew *crew = worker->crew;
    if (crew->reader.ahead)
        gm_lookahead_help(crew->reader.ahead, &worker->inflater);
    gm_chunk *chunk = NULL;
    for (bool has_ended = false; !chunk && !has_ended;) {
        if (lock_reader(crew)) {
            has_ended = restock(crew);
            pthread_mutex_unlock(&crew->reading);
        }
        chunk = take_untaken(crew); /* another worker may have been quicker */
    }
    return chunk;
}
