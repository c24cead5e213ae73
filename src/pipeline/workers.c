/* The team of workers, and the parallel step that each takes its chunks through. */

#include "base/clock.h"
#include "base/hash.h"
#include "pipeline/team.h"
#include "threads/affinity.h"
#include "threads/stack.h"

enum {
    /* Chunks grow until they take about this long: short enough to balance the threads, and long
     * enough that lanes are rarely idle. */
    CHUNK_NS = 8 * 1000 * 1000,
    CHUNK_GROWTH = 4,
    SMALLEST_STACK = 256 << 10
};

/* Numbers, counts and hashes all of a chunk's records, and keeps those of this shard. */
static void account_for_records(const gm_team *team, gm_chunk *chunk) {
    const gm_pipeline *pipeline = team->pipeline;
    chunk->tally.records = chunk->count;
    for (size_t i = 0; i < chunk->count; i++)
        chunk->records[i].id = chunk->first_id ? chunk->first_id + i : 0;
    if (gm_keeps_state(&team->reducer) && chunk->input) {
        uint64_t layout = chunk->layout.fingerprint, sum = 0;
        for (const gm_record *r = chunk->records; r < chunk->records + chunk->count; r++)
            sum += gm_hash(gm_hash_word(gm_hash_word(layout, r->id), r->line), r->text.at,
                           gm_length(r->text));
        chunk->tally.input_hash = sum;
    }
    if (pipeline->shard.count > 1 && chunk->first_id && !pipeline->shares_records) {
        size_t kept = 0;
        for (size_t i = 0; i < chunk->count; i++)
            if (gm_shard_of(chunk->records[i].id, pipeline->shard.count) == pipeline->shard.index)
                chunk->records[kept++] = chunk->records[i];
        chunk->count = kept;
    }
}

static void work(gm_worker *worker) {
    const gm_team *team = worker->team;
    const gm_steps *steps = &team->pipeline->steps;
    gm_chunk *chunk = worker->chunk;
    account_for_records(team, chunk);
    chunk->kept = gm_allocate(&chunk->arena, chunk->count, steps->kept_size, &chunk->failure);
    if (steps->parallel && chunk->kept && chunk->count && !gm_is_skipped(team, chunk))
        steps->parallel(worker);
    gm_arena_clear(&worker->scratch);
    chunk->is_abandoned = !chunk->tally.records || gm_is_stopping(team);
    if (!gm_packs_in_order(&team->reducer) && !chunk->is_abandoned)
        gm_reducer_pack(&team->reducer, worker);
}

static size_t next_chunk_records(const gm_team *team, uint64_t records, uint64_t took_ns) {
    uint64_t fitting = records * CHUNK_NS / (took_ns + 1) + 1;
    uint64_t most = CHUNK_GROWTH * (uint64_t)team->chunk_records;
    size_t largest = team->pipeline->largest_chunk;
    uint64_t limit =
        (largest ? largest : GM_MAX_CHUNK_RECORDS) * (team->pipeline->shard.count > 1 ? 6 : 1);
    most = most < limit ? most : limit;
    return (size_t)(fitting < most ? fitting : most);
}

/* Starts with `chunk`, which it has taken. */
static void run_worker(gm_worker *worker, gm_chunk *chunk) {
    gm_team *team = worker->team;
    for (; chunk; chunk = gm_take_chunk(worker)) {
        worker->chunk = chunk;
        uint64_t start = gm_now_ns();
        work(worker);
        uint64_t took_ns = gm_now_ns() - start;
        pthread_mutex_lock(&team->lock);
        if (!team->pipeline->chunk_records && !gm_is_skipped(team, chunk))
            team->chunk_records = next_chunk_records(team, chunk->tally.records, took_ns);
        gm_hand_in(worker);
        pthread_mutex_unlock(&team->lock);
    }
}

void gm_worker_free(gm_worker *worker) {
    gm_arena_free(&worker->scratch);
    gm_arena_free(&worker->row_memory);
    gm_buffer_free(&worker->field);
    gm_buffer_free(&worker->packed);
    gm_inflater_free(worker->inflater);
    gm_deflater_free(worker->deflater);
}

/* Starting a team takes milliseconds, which a single record should not pay. */
static unsigned threads_wanted(const gm_team *team) {
    return gm_reader_is_drained(&team->reader) ? 1 : team->pipeline->threads;
}

bool gm_run_team(gm_team *team) {
    if (gm_stack_left() < SMALLEST_STACK)
        return false;
    gm_chunk *first = gm_take_chunk(&(gm_worker){.team = team});
    bool has_stack = true;
    team->outcome->is_starting_threads = true;
#pragma omp parallel num_threads(threads_wanted(team)) reduction(&& : has_stack)
    {
        bool is_first = false;
#pragma omp master
        is_first = true;
        if (is_first)
            team->outcome->is_starting_threads = false;
        /* Pinning gains nothing, since any worker takes any chunk. And pinned workers may end up on
         * one processor, with each other or with those of another run. */
        gm_unpin_thread();
        gm_worker worker = gm_worker_of(team);
        has_stack = gm_stack_left() >= SMALLEST_STACK / 2;
        if (has_stack) {
            __atomic_fetch_add(&team->outcome->threads, 1, __ATOMIC_RELAXED);
            run_worker(&worker, is_first ? first : gm_take_chunk(&worker));
        } else {
            pthread_mutex_lock(&team->lock);
            gm_stop(team);
            pthread_mutex_unlock(&team->lock);
        }
        gm_worker_free(&worker);
    }
    return has_stack;
}
