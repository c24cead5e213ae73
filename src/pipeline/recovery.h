/* Finds the point from which a stopped run goes on: the last whose rows its files still hold. */
#pragma once

#include "pipeline/state.h"

#define GM_AFRESH "give --overwrite in place of --resume to start afresh"

/* The files of state that a stopped run has left. */
typedef struct gm_saved_run {
    const gm_pipeline *pipeline; /* of the run that resumes */
    gm_state latest;             /* from NAME.state */
    bool has_latest;
    bool is_damaged;       /* NAME.state is there, and is not whole */
    gm_buffer checkpoints; /* the text of NAME.checkpoints */
} gm_saved_run;

/* Either file may be missing or damaged. Fails if the state is of another run. Free the saved run
 * whether or not this succeeds. */
GM_MUST_CHECK bool gm_saved_run_load(gm_saved_run *saved_run, const gm_pipeline *pipeline,
                                     const char *state_path, const char *checkpoints_path,
                                     gm_failure *failure);
void gm_saved_run_free(gm_saved_run *saved_run);

/* Moves `state` on from the start of the run to the last whole point of the open outputs, and tells
 * the outcome. `*kept_bytes` of the checkpoints lead up to that point. */
GM_MUST_CHECK bool gm_recover(const gm_saved_run *saved_run, const gm_output *outputs,
                              gm_state *state, size_t *kept_bytes, gm_outcome *outcome);
