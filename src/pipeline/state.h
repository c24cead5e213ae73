/* NAME.state: how far the run that writes NAME has come. docs/resume.md gives the format. */
#pragma once

#include "output/output.h"
#include "pipeline/pipeline.h"

#define GM_STATE_SUFFIX ".state"
#define GM_CHECKPOINTS_SUFFIX ".checkpoints"

typedef struct gm_state {
    gm_buffer options;
    uint64_t seed;
    gm_shard shard;
    bool is_finished;
    gm_extent extent[GM_CHANNELS];
    gm_tally tally;
} gm_state;

/* The names of the files beside an output's path; NULL if memory ran out. The caller frees them. */
char *gm_state_path(const char *output_path);
char *gm_checkpoints_path(const char *output_path);

void gm_put_state(gm_buffer *to, const gm_state *state);

/* Replaces the file in one step. Only a finished state, a manifest, is synced. */
GM_MUST_CHECK bool gm_state_save(const gm_state *state, const char *path, gm_failure *failure);

/* For the three that follow, `state` must be all zeros. Free its options whether or not they
 * succeed. */

/* Takes one state off the front of a text; or returns false, if no whole one is there. */
GM_MUST_CHECK bool gm_take_state(gm_state *state, gm_span *text);

GM_MUST_CHECK bool gm_state_load(gm_state *state, const char *path, gm_failure *failure);

/* The same, but a damaged file returns false without being a failure. */
GM_MUST_CHECK bool gm_state_load_if_whole(gm_state *state, const char *path, gm_failure *failure);
