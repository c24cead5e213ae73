/* What the workers of one run share. */
#pragma once

#include <pthread.h>

#include "pipeline/reader.h"
#include "pipeline/reducer.h"

enum { GM_MAX_CHUNK_RECORDS = GM_PIECE_RECORDS };

typedef struct gm_team {
    const gm_pipeline *pipeline;
    gm_outcome *outcome;

    pthread_mutex_t reading; /* guards the reader; taken before `lock` */
    gm_reader reader;
    gm_reducer reducer; /* belongs to whoever is ordering, but for packing and storing */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t moved; /* the oldest chunk has left */
    gm_chunk *oldest, *newest, *spare;
    gm_chunk *untaken;  /* the oldest that has been read, and has no worker yet */
    gm_chunk *unplaced; /* the oldest whose rows have no place yet */
    size_t untaken_count, waiting_bytes, chunk_records;
    bool is_ordering; /* a worker is placing or committing chunks */
    bool has_stopped; /* no more rows will be placed */
    bool has_enough;  /* because the command said so */
} gm_team;

static inline bool gm_is_stopping(const gm_team *team) {
    return __atomic_load_n(team->pipeline->cancel, __ATOMIC_RELAXED);
}

/* Whether the steps leave a chunk alone, because an earlier run has done all that they would. */
static inline bool gm_is_skipped(const gm_team *team, const gm_chunk *chunk) {
    return chunk->is_replayed && !team->pipeline->replays;
}

static inline gm_worker gm_worker_of(gm_team *team) {
    return (gm_worker){.run = team->pipeline->run, .team = team};
}

/* supply.c: the next chunk to work on, or NULL when there will be no more. */
gm_chunk *gm_take_chunk(gm_worker *worker);

/* queue.c */

/* gm_reducer_place, with the progress display out of the way. */
bool gm_place_rows(gm_team *team, gm_chunk *chunk);

/* Call these two with the lock held. */

/* Hands in the worker's chunk, and does whatever writing is due. */
void gm_hand_in(gm_worker *worker);
void gm_stop(gm_team *team);

/* workers.c */

/* Works through all the chunks. Returns false if a thread's stack is too small even for reading. */
bool gm_run_team(gm_team *team);

void gm_worker_free(gm_worker *worker);
