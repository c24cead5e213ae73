/* NAME.state: how far the run that writes NAME has come. docs/resume.md gives the format. */
#pragma once

#include "io/output.h"
#include "pipeline/pipeline.h"

typedef struct gm_state {
    gm_buffer options;
    uint64_t seed;
    gm_shard shard;
    bool is_finished;
    gm_extent extent[GM_CHANNELS];
    gm_tally tally;
} gm_state;

/* The name of the state file for an output's path; NULL if memory ran out. The caller frees it. */
char *gm_state_path(const char *output_path);

/* Replaces the file in one step. */
GM_MUST_CHECK bool gm_state_save(const gm_state *state, const char *path, gm_failure *failure);

/* `state` must be all zeros. Free its options whether or not this succeeds. */
GM_MUST_CHECK bool gm_state_load(gm_state *state, const char *path, gm_failure *failure);

/* Whether the output of this name has a state file, with these options. */
bool gm_was_begun_with(const char *name, gm_span options);
