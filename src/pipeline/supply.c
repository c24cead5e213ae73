/* How workers get chunks. No thread is the reader: a worker that needs a chunk takes the reader's
 * lock and reads one. It reads a second in reserve, so that a worker that comes while the reader is
 * busy need not wait.
 *
 * A chunk joins the queue before it is read, which fixes its place in the output. */
#include <sched.h>
#include <stdlib.h>

#include "base/clock.h"
#include "pipeline/team.h"

enum {
    /* How much finished work each thread may leave waiting behind a slow chunk. */
    WAITING_BYTES = 16 << 20,
    /* How long to spin for the reader's lock. The usual wait is shorter than going to sleep and
       waking. */
    SPIN_NS = 500 * 1000
};

/* Waits for room in the queue, and puts an empty chunk at its end. */
static gm_chunk *enqueue(gm_team *team, size_t *wanted) {
    pthread_mutex_lock(&team->lock);
    while (team->waiting_bytes > (size_t)WAITING_BYTES * team->pipeline->threads)
        pthread_cond_wait(&team->moved, &team->lock);
    gm_chunk *chunk = team->spare ? team->spare : calloc(1, sizeof *chunk);
    if (chunk) {
        team->spare = chunk->next;
        gm_chunk_clear(chunk);
        if (team->oldest)
            team->newest->next = chunk;
        else
            team->oldest = chunk;
        team->newest = chunk;
        if (!team->unplaced)
            team->unplaced = chunk;
    }
    *wanted = team->chunk_records;
    pthread_mutex_unlock(&team->lock);
    return chunk;
}

/* Reads a chunk, for any worker to take. Call with the reader's lock held. */
static void read_chunk(gm_team *team) {
    gm_reader *reader = &team->reader;
    size_t wanted;
    gm_chunk *chunk = enqueue(team, &wanted);
    if (!chunk) {
        gm_fail_memory(&reader->failure);
        reader->has_ended = true;
        return;
    }
    uint64_t resumed = team->outcome->resumed_records, start = gm_now_ns();
    chunk->is_replayed = reader->records < resumed;
    if (gm_is_skipped(team, chunk))
        wanted = GM_MAX_CHUNK_RECORDS;
    /* No chunk may straddle the point at which the earlier run stopped. */
    if (chunk->is_replayed && wanted > resumed - reader->records)
        wanted = (size_t)(resumed - reader->records);
    gm_reader_fill(reader, chunk, wanted);
    team->outcome->reading_ns += gm_now_ns() - start;

    pthread_mutex_lock(&team->lock);
    if (!team->untaken)
        team->untaken = chunk;
    __atomic_add_fetch(&team->untaken_count, 1, __ATOMIC_RELAXED);
    pthread_mutex_unlock(&team->lock);
}

static size_t untaken_count(const gm_team *team) {
    return __atomic_load_n(&team->untaken_count, __ATOMIC_RELAXED);
}

static gm_chunk *take_untaken(gm_team *team) {
    pthread_mutex_lock(&team->lock);
    gm_chunk *chunk = team->untaken;
    if (chunk) {
        size_t left = __atomic_sub_fetch(&team->untaken_count, 1, __ATOMIC_RELAXED);
        team->untaken = left ? chunk->next : NULL; /* the next may be still being read */
    }
    pthread_mutex_unlock(&team->lock);
    return chunk;
}

/* Takes the reader's lock; or returns false without it, if a chunk turns up meanwhile. */
static bool lock_reader(gm_team *team) {
    for (uint64_t start = gm_now_ns(); gm_now_ns() - start < SPIN_NS; sched_yield()) {
        if (pthread_mutex_trylock(&team->reading) == 0)
            return true;
        if (untaken_count(team))
            return false;
    }
    return pthread_mutex_lock(&team->reading) == 0;
}

/* Returns whether the input has ended. Call with the reader's lock held. */
static bool read_ahead(gm_team *team) {
    const gm_reader *reader = &team->reader;
    /* Waiting on a slow pipe for the reserve would hold up the chunk that is there already. */
    size_t enough = team->pipeline->threads > 1 && gm_reader_is_ready(reader) ? 2 : 1;
    for (size_t i = 0; i < enough && untaken_count(team) < enough; i++)
        if (!reader->has_ended && !gm_is_stopping(team))
            read_chunk(team);
    return reader->has_ended || gm_is_stopping(team);
}

gm_chunk *gm_take_chunk(gm_worker *worker) {
    gm_team *team = worker->team;
    if (team->reader.ahead)
        gm_lookahead_help(team->reader.ahead, &worker->inflater);
    gm_chunk *chunk = NULL;
    for (bool has_ended = false; !chunk && !has_ended;) {
        if (lock_reader(team)) {
            has_ended = read_ahead(team);
            pthread_mutex_unlock(&team->reading);
        }
        chunk = take_untaken(team); /* another worker may have been quicker */
    }
    return chunk;
}
