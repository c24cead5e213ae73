/* Gets a run's outputs onto the disk as it goes, on a thread of its own so that no worker waits.
 *
 * After each sync it adds the state from before that sync to NAME.checkpoints. So whatever a lost
 * node does to the rest, the files hold what a checkpoint promises. */
#pragma once

#include <pthread.h>

#include "pipeline/state.h"

typedef struct gm_syncer {
    const gm_output *outputs; /* one for each channel */
    const char *path;         /* of the checkpoints; NULL if the run keeps none */
    uint64_t began_ns, synced_at_ns;
    pthread_t thread;
    bool has_thread;
    bool is_busy; /* atomic; while it is set, the rest is the thread's */
    gm_buffer checkpoint;
    bool has_synced_names;
    gm_failure failure;
} gm_syncer;

/* Keeps the first `kept_bytes` of an earlier run's checkpoints, and the pointers. */
GM_MUST_CHECK bool gm_syncer_begin(gm_syncer *syncer, const gm_output *outputs, const char *path,
                                   size_t kept_bytes, gm_failure *failure);

/* Starts a sync if one is due. All that `state` counts must have been written. Returns false if an
 * earlier sync has failed. */
GM_MUST_CHECK bool gm_sync_if_due(gm_syncer *syncer, const gm_state *state, gm_failure *failure);

/* Waits for the sync in hand, which must be done before the outputs close. Returns false if any has
 * failed. A syncer that is all zeros will do. */
GM_MUST_CHECK bool gm_syncer_wait(gm_syncer *syncer, gm_failure *failure);
