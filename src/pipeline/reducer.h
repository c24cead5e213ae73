/* Writes each chunk's rows, and keeps the state from which a run resumes. */
#pragma once

#include "pipeline/syncer.h"

typedef struct gm_reducer {
    const gm_pipeline *pipeline;
    gm_outcome *outcome;
    gm_output output[GM_CHANNELS];
    char *state_path; /* NULL if no state is kept */
    char *checkpoints_path;
    gm_state state; /* up to the last whole chunk written */
    uint64_t saved_at_ns;
    gm_syncer syncer;
    size_t kept_checkpoint_bytes; /* of the run that is resumed */
    bool has_concluded; /* `state` counts the closing rows, so it is not to be resumed from */
    /* A resumed run changes nothing until it has met the same input again. */
    bool is_writing;
    bool has_gap; /* a write failed, and later chunks may have been written beyond it */
    gm_extent before_gap[GM_CHANNELS];
    gm_tally replayed;
} gm_reducer;

static inline bool gm_keeps_state(const gm_reducer *reducer) {
    return reducer->state_path || reducer->pipeline->shard.count;
}

/* Close the reducer whether or not this succeeds. Failures go to the outcome. */
GM_MUST_CHECK bool gm_reducer_open(gm_reducer *reducer, const gm_pipeline *pipeline,
                                   gm_outcome *outcome);
void gm_reducer_close(gm_reducer *reducer);

/* Whether a chunk may be packed only when all before it have their places. */
bool gm_packs_in_order(const gm_reducer *reducer);

/* Compresses and checksums the rows of the worker's chunk. Otherwise many may run at once. */
void gm_reducer_pack(const gm_reducer *reducer, gm_worker *worker);

/* Packed rows are written in three steps. The first and the last see the chunks in order. */

/* Gives the rows their places in files, and writes those for pipes and devices. Returns whether
 * any are left to store. */
bool gm_reducer_place(gm_reducer *reducer, gm_chunk *chunk);

/* Writes the rows to their places. Many may run at once. */
void gm_reducer_store(const gm_reducer *reducer, gm_chunk *chunk);

/* Counts the chunk as done, unless it is abandoned. Returns false if it or an earlier one failed.
 */
GM_MUST_CHECK bool gm_reducer_commit(gm_reducer *reducer, gm_chunk *chunk);

/* Gives the outputs their names; or, after a failure, leaves them ready to be resumed. */
GM_MUST_CHECK bool gm_reducer_finish(gm_reducer *reducer);
void gm_reducer_suspend(gm_reducer *reducer);
