#include "pipeline/recovery.h"

#include <inttypes.h>
#include <unistd.h>

static bool is_same_run(const gm_pipeline *pipeline, const gm_state *state, gm_failure *failure) {
    const char *name = pipeline->output[GM_RESULTS];
    gm_span then = gm_contents(&state->options), now = gm_contents(&pipeline->options);
    if (!gm_is_same(then, now))
        return gm_fail(failure,
                       "cannot resume %s: the options were `%.*s` and are now `%.*s`; " GM_AFRESH,
                       name, (int)gm_length(then), then.at, (int)gm_length(now), now.at);
    if (state->shard.index != pipeline->shard.index || state->shard.count != pipeline->shard.count)
        return gm_fail(failure, "cannot resume %s: --shard has changed; " GM_AFRESH, name);
    if (pipeline->seed && pipeline->seed_is_given && *pipeline->seed != state->seed)
        return gm_fail(failure, "cannot resume %s: its seed was %" PRIu64 "; " GM_AFRESH, name,
                       state->seed);
    return true;
}

static bool read_if_there(const char *path, gm_buffer *to, gm_failure *failure) {
    uint64_t size;
    return access(path, F_OK) != 0 || (gm_input_probe(&(gm_input){.path = path}, &size, failure) &&
                                       (!size || gm_read_file(path, size, to, failure)));
}

bool gm_saved_run_load(gm_saved_run *saved_run, const gm_pipeline *pipeline, const char *state_path,
                       const char *checkpoints_path, gm_failure *failure) {
    *saved_run = (gm_saved_run){.pipeline = pipeline};
    if (access(state_path, F_OK) == 0) {
        saved_run->has_latest = gm_state_load_if_whole(&saved_run->latest, state_path, failure);
        saved_run->is_damaged = !saved_run->has_latest;
    }
    return !gm_has_failed(failure) &&
           (!saved_run->has_latest || is_same_run(pipeline, &saved_run->latest, failure)) &&
           read_if_there(checkpoints_path, &saved_run->checkpoints, failure);
}

void gm_saved_run_free(gm_saved_run *saved_run) {
    gm_buffer_free(&saved_run->latest.options);
    gm_buffer_free(&saved_run->checkpoints);
}

/* Reads only the bytes between the two, so all the points together take one pass over the files. */
static bool advance(gm_state *state, const gm_state *later, const gm_output *outputs) {
    for (size_t i = 0; i < GM_CHANNELS; i++)
        if (!gm_output_holds(&outputs[i], state->extent[i], later->extent[i]))
            return false;
    state->seed = later->seed;
    state->tally = later->tally;
    memcpy(state->extent, later->extent, sizeof state->extent);
    return true;
}

bool gm_recover(const gm_saved_run *saved_run, const gm_output *outputs, gm_state *state,
                size_t *kept_bytes, gm_outcome *outcome) {
    gm_span all = gm_contents(&saved_run->checkpoints), rest = all;
    bool is_whole = true;
    while (is_whole && rest.at < rest.end) {
        gm_state point = {.seed = 0};
        is_whole = gm_take_state(&point, &rest) &&
                   is_same_run(saved_run->pipeline, &point, &outcome->failure) &&
                   advance(state, &point, outputs);
        if (is_whole)
            *kept_bytes = (size_t)(rest.at - all.at);
        gm_buffer_free(&point.options);
    }
    const gm_state *latest = &saved_run->latest;
    if (!saved_run->has_latest) {
        outcome->went_back = saved_run->is_damaged || !is_whole;
    } else if (latest->tally.records >= state->tally.records) {
        state->seed = latest->seed;
        outcome->went_back = !advance(state, latest, outputs);
    }
    outcome->resumed_records = state->tally.records;
    return !gm_has_failed(&outcome->failure);
}
