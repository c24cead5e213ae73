#include "pipeline/earlier.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns false if there is no whole state. Only one from a later release is a failure. */
static bool load_beside(gm_state *state, const gm_output *output, gm_failure *failure) {
    char *path = output->path ? gm_state_path(output->path) : NULL;
    bool is_loaded =
        path && access(path, F_OK) == 0 && gm_state_load_if_whole(state, path, failure);
    free(path);
    return is_loaded;
}

/* Failures are passed over: the reducer meets them again, and reports them. */
void gm_put_earlier_options(gm_buffer *to, const char *name) {
    gm_state state = {.seed = 0};
    gm_output output;
    gm_failure ignored = {0};
    if (gm_output_plan(&output, name, &ignored) && load_beside(&state, &output, &ignored))
        gm_put_span(to, gm_contents(&state.options));
    gm_buffer_free(&state.options);
    gm_output_close(&output);
}

/* Compares only the length, which shows a stale manifest without reading gigabytes. */
static bool describes(const gm_state *manifest, const char *path) {
    struct stat file;
    bool is_there = stat(path, &file) == 0;
    for (size_t i = 0; is_there && i < GM_CHANNELS; i++)
        if (manifest->extent[i].length == (uint64_t)file.st_size)
            return true;
    return false;
}

bool gm_check_no_other_shard(const gm_output *output, gm_shard own, gm_failure *failure) {
    gm_state state = {.seed = 0};
    if (load_beside(&state, output, failure) && state.is_finished &&
        describes(&state, output->path) &&
        (state.shard.index != own.index || state.shard.count != own.count))
        gm_fail(failure,
                "%s is the finished output of shard %u of %u, and --resume goes on only with that "
                "shard; put {shard} in the name to keep shards apart, or give --overwrite to "
                "replace it",
                output->name, state.shard.index + 1, state.shard.count);
    gm_buffer_free(&state.options);
    return !gm_has_failed(failure);
}

static bool has_checkpoints(const gm_output *output) {
    struct stat file;
    char *path = output->path ? gm_checkpoints_path(output->path) : NULL;
    bool has_any = path && stat(path, &file) == 0 && file.st_size;
    free(path);
    return has_any;
}

bool gm_check_no_unfinished_run(const gm_output *output, gm_failure *failure) {
    gm_state state = {.seed = 0};
    bool has_saved = load_beside(&state, output, failure)
                         ? !state.is_finished && state.tally.records
                         : has_checkpoints(output);
    gm_buffer_free(&state.options);
    /* Whoever removed the partial file has given that run up. */
    if (has_saved && !gm_output_is_empty(output))
        gm_fail(failure,
                "an unfinished run has its rows in %s; give --resume to go on with it, or "
                "--overwrite to start afresh",
                output->partial);
    return !gm_has_failed(failure);
}
