/* How worked chunks leave the queue. Each is placed, stored and committed, by whichever worker
 * comes by. Placing and committing are brief, and go in order, on one thread at a time. Storing is
 * the actual writing, and takes any number. So a state never counts rows that are still on their
 * way. */
#include "base/clock.h"
#include "pipeline/crew.h"

enum { LARGE_ROWS = 1 << 20 };

void gm_stop(gm_crew *crew) {
    int running = 0;
    crew->has_stopped = true;
    __atomic_compare_exchange_n(crew->pipeline->cancel, &running, -1, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
}

bool gm_place_rows(gm_crew *crew, gm_chunk *chunk) {
    void (*hold)(bool) = crew->pipeline->hold_progress;
    if (hold)
        hold(true);
    bool has_rest = gm_reducer_place(&crew->reducer, chunk);
    if (hold)
        hold(false);
    return has_rest;
}

/* Returns whether the chunk has rows to store. */
static bool place(gm_worker *worker) {
    gm_crew *crew = worker->crew;
    gm_chunk *chunk = worker->chunk;
    if (crew->pipeline->steps.ordered && chunk->count && !gm_is_skipped(crew, chunk))
        crew->pipeline->steps.ordered(worker);
    if (gm_packs_in_order(&crew->reducer))
        gm_reducer_pack(&crew->reducer, worker);
    return gm_place_rows(crew, chunk);
}

static bool commit(gm_crew *crew, gm_chunk *chunk) {
    bool goes_on = gm_reducer_commit(&crew->reducer, chunk);
    if (!goes_on || chunk->is_abandoned)
        return goes_on;
    if (crew->pipeline->progress && !chunk->is_replayed)
        crew->pipeline->progress(crew->reducer.state.tally.records, chunk->progress);
    crew->has_enough = chunk->is_last;
    return true;
}

/* From here to gm_hand_in, functions are called with the lock held, and release it while they work.
 */

static void place_next(gm_worker *worker) {
    gm_crew *crew = worker->crew;
    gm_chunk *chunk = worker->chunk = crew->unplaced;
    /* After a chunk that was cut short, later rows would leave a gap. */
    if (chunk->is_abandoned && chunk->tally.records)
        gm_stop(crew);
    chunk->is_abandoned |= crew->has_stopped;
    pthread_mutex_unlock(&crew->lock);
    bool has_rest = !chunk->is_abandoned && place(worker);
    pthread_mutex_lock(&crew->lock);
    if (chunk->is_last || gm_has_failed(&chunk->failure))
        gm_stop(crew);
    chunk->stage = has_rest ? GM_PLACED : GM_STORED;
    crew->unplaced = chunk->next;
}

static void commit_oldest(gm_crew *crew) {
    gm_chunk *chunk = crew->oldest;
    pthread_mutex_unlock(&crew->lock);
    bool goes_on = commit(crew, chunk);
    pthread_mutex_lock(&crew->lock);
    if (!goes_on)
        gm_stop(crew);
    crew->waiting_bytes -= chunk->waiting_bytes;
    crew->oldest = chunk->next;
    chunk->next = crew->spare;
    crew->spare = chunk;
    pthread_cond_broadcast(&crew->moved);
}

/* Committing goes first: that of a resumed run's last replayed chunk decides where rows go on. */
static void keep_order(gm_worker *worker) {
    gm_crew *crew = worker->crew;
    uint64_t start = gm_now_ns();
    for (crew->is_ordering = true; crew->is_ordering;) {
        if (crew->oldest && crew->oldest->stage == GM_STORED)
            commit_oldest(crew);
        else if (crew->unplaced && crew->unplaced->stage == GM_WORKED)
            place_next(worker);
        else
            crew->is_ordering = false;
    }
    crew->outcome->writing_ns += gm_now_ns() - start;
}

/* Returns false if no chunk waits for that. */
static bool store_one(gm_crew *crew) {
    gm_chunk *chunk = crew->oldest;
    while (chunk != crew->unplaced && chunk->stage != GM_PLACED)
        chunk = chunk->next;
    if (chunk == crew->unplaced)
        return false;
    chunk->stage = GM_STORING;
    pthread_mutex_unlock(&crew->lock);
    uint64_t start = gm_now_ns();
    gm_reducer_store(&crew->reducer, chunk);
    uint64_t took_ns = gm_now_ns() - start;
    pthread_mutex_lock(&crew->lock);
    crew->outcome->storing_ns += took_ns;
    chunk->stage = GM_STORED;
    return true;
}

void gm_hand_in(gm_worker *worker) {
    gm_crew *crew = worker->crew;
    gm_chunk *chunk = worker->chunk;
    chunk->stage = GM_WORKED;
    chunk->waiting_bytes = gm_chunk_bytes(chunk);
    crew->waiting_bytes += chunk->waiting_bytes;
    do {
        if (!crew->is_ordering)
            keep_order(worker);
    } while (store_one(crew));
}

/* Returns false if the run stops first. An ordered step has its turn already. */
static bool wait_for_turn(gm_crew *crew, const gm_chunk *chunk) {
    pthread_mutex_lock(&crew->lock);
    while (chunk->stage == GM_UNWORKED && crew->oldest != chunk && !crew->has_stopped)
        pthread_cond_wait(&crew->moved, &crew->lock);
    bool goes_on = !crew->has_stopped;
    pthread_mutex_unlock(&crew->lock);
    return goes_on;
}

bool gm_flush_if_large(gm_worker *worker) {
    gm_crew *crew = worker->crew;
    gm_chunk *chunk = worker->chunk;
    size_t length = 0;
    for (size_t i = 0; i < GM_CHANNELS; i++)
        length += chunk->rows[i].length;
    if (length < LARGE_ROWS)
        return !gm_is_stopping(crew);
    if (gm_packs_in_order(&crew->reducer) && !wait_for_turn(crew, chunk))
        return false;
    gm_reducer_pack(&crew->reducer, worker);
    if (!wait_for_turn(crew, chunk) || gm_has_failed(&chunk->failure))
        return false;
    if (gm_place_rows(crew, chunk))
        gm_reducer_store(&crew->reducer, chunk);
    if (!gm_has_failed(&chunk->write_failure))
        return true;
    pthread_mutex_lock(&crew->lock);
    gm_stop(crew);
    pthread_mutex_unlock(&crew->lock);
    return false;
}
