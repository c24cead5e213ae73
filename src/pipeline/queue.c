/* How worked chunks leave the queue. Each is placed, stored and committed, by whichever worker
 * comes by. Placing and committing are brief, and go in order, on one thread at a time. Storing is
 * the actual writing, and takes any number. So a state never counts rows that are still on their
 * way. */
#include "base/clock.h"
#include "pipeline/team.h"

enum { LARGE_ROWS = 1 << 20 };

void gm_stop(gm_team *team) {
    int running = 0;
    team->has_stopped = true;
    __atomic_compare_exchange_n(team->pipeline->cancel, &running, -1, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
}

bool gm_place_rows(gm_team *team, gm_chunk *chunk) {
    void (*hold)(bool) = team->pipeline->hold_progress;
    if (hold)
        hold(true);
    bool has_rest = gm_reducer_place(&team->reducer, chunk);
    if (hold)
        hold(false);
    return has_rest;
}

/* Returns whether the chunk has rows to store. */
static bool place(gm_worker *worker) {
    gm_team *team = worker->team;
    gm_chunk *chunk = worker->chunk;
    if (team->pipeline->steps.ordered && chunk->count && !gm_is_skipped(team, chunk))
        team->pipeline->steps.ordered(worker);
    if (gm_packs_in_order(&team->reducer))
        gm_reducer_pack(&team->reducer, worker);
    return gm_place_rows(team, chunk);
}

static bool commit(gm_team *team, gm_chunk *chunk) {
    bool goes_on = gm_reducer_commit(&team->reducer, chunk);
    if (!goes_on || chunk->is_abandoned)
        return goes_on;
    if (team->pipeline->progress && !chunk->is_replayed)
        team->pipeline->progress(team->reducer.state.tally.records, chunk->progress);
    team->has_enough = chunk->is_last;
    return true;
}

/* From here to gm_hand_in, functions are called with the lock held, and release it while they work.
 */

static void place_next(gm_worker *worker) {
    gm_team *team = worker->team;
    gm_chunk *chunk = worker->chunk = team->unplaced;
    /* After a chunk that was cut short, later rows would leave a gap. */
    if (chunk->is_abandoned && chunk->tally.records)
        gm_stop(team);
    chunk->is_abandoned |= team->has_stopped;
    pthread_mutex_unlock(&team->lock);
    bool has_rest = !chunk->is_abandoned && place(worker);
    pthread_mutex_lock(&team->lock);
    if (chunk->is_last || gm_has_failed(&chunk->failure))
        gm_stop(team);
    chunk->stage = has_rest ? GM_PLACED : GM_STORED;
    team->unplaced = chunk->next;
}

static void commit_oldest(gm_team *team) {
    gm_chunk *chunk = team->oldest;
    pthread_mutex_unlock(&team->lock);
    bool goes_on = commit(team, chunk);
    pthread_mutex_lock(&team->lock);
    if (!goes_on)
        gm_stop(team);
    team->waiting_bytes -= chunk->waiting_bytes;
    team->oldest = chunk->next;
    chunk->next = team->spare;
    team->spare = chunk;
    pthread_cond_broadcast(&team->moved);
}

/* Commit before placing: in a resumed run, committing the last replayed chunk sets the offsets at
 * which new rows go. */
static void keep_order(gm_worker *worker) {
    gm_team *team = worker->team;
    uint64_t start = gm_now_ns();
    for (team->is_ordering = true; team->is_ordering;) {
        if (team->oldest && team->oldest->stage == GM_STORED)
            commit_oldest(team);
        else if (team->unplaced && team->unplaced->stage == GM_WORKED)
            place_next(worker);
        else
            team->is_ordering = false;
    }
    team->outcome->writing_ns += gm_now_ns() - start;
}

/* Returns false if no chunk waits for that. */
static bool store_one(gm_team *team) {
    gm_chunk *chunk = team->oldest;
    while (chunk != team->unplaced && chunk->stage != GM_PLACED)
        chunk = chunk->next;
    if (chunk == team->unplaced)
        return false;
    chunk->stage = GM_STORING;
    pthread_mutex_unlock(&team->lock);
    uint64_t start = gm_now_ns();
    gm_reducer_store(&team->reducer, chunk);
    uint64_t took_ns = gm_now_ns() - start;
    pthread_mutex_lock(&team->lock);
    team->outcome->storing_ns += took_ns;
    chunk->stage = GM_STORED;
    return true;
}

void gm_hand_in(gm_worker *worker) {
    gm_team *team = worker->team;
    gm_chunk *chunk = worker->chunk;
    chunk->stage = GM_WORKED;
    chunk->waiting_bytes = gm_chunk_bytes(chunk);
    team->waiting_bytes += chunk->waiting_bytes;
    do {
        if (!team->is_ordering)
            keep_order(worker);
    } while (store_one(team));
}

/* Returns false if the run stops first. An ordered step has its turn already. */
static bool wait_for_turn(gm_team *team, const gm_chunk *chunk) {
    pthread_mutex_lock(&team->lock);
    while (chunk->stage == GM_UNWORKED && team->oldest != chunk && !team->has_stopped)
        pthread_cond_wait(&team->moved, &team->lock);
    bool goes_on = !team->has_stopped;
    pthread_mutex_unlock(&team->lock);
    return goes_on;
}

bool gm_flush_if_large(gm_worker *worker) {
    gm_team *team = worker->team;
    gm_chunk *chunk = worker->chunk;
    size_t length = 0;
    for (size_t i = 0; i < GM_CHANNELS; i++)
        length += chunk->rows[i].length;
    if (length < LARGE_ROWS)
        return !gm_is_stopping(team);
    if (gm_packs_in_order(&team->reducer) && !wait_for_turn(team, chunk))
        return false;
    gm_reducer_pack(&team->reducer, worker);
    if (!wait_for_turn(team, chunk) || gm_has_failed(&chunk->failure))
        return false;
    if (gm_place_rows(team, chunk))
        gm_reducer_store(&team->reducer, chunk);
    if (!gm_has_failed(&chunk->write_failure))
        return true;
    pthread_mutex_lock(&team->lock);
    gm_stop(team);
    pthread_mutex_unlock(&team->lock);
    return false;
}
