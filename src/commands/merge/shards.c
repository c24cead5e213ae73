#include "commands/merge/shards.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "commands/options/line.h"

static bool has_suffix(const char *name, const char *suffix) {
    return strlen(name) > strlen(suffix) &&
           strcmp(name + strlen(name) - strlen(suffix), suffix) == 0;
}

char *gm_ids_path(const char *name) {
    char *real = realpath(name, NULL), *path = NULL;
    if (real && asprintf(&path, "%s" GM_IDS_SUFFIX, real) < 0)
        path = NULL;
    free(real);
    return path;
}

static void check_ids(const char *name, const gm_state *state, gm_guard *guard,
                      gm_failure *failure) {
    gm_output ids = {.fd = -1, .path = gm_ids_path(name)};
    if (!ids.path)
        gm_fail_memory(failure);
    else if (gm_guard_input(guard, ids.path, failure) &&
             !gm_output_is_published(&ids, state->extent[GM_KEPT_IDS]))
        gm_fail(failure, "%s, which places the rows that --where kept, is missing or has changed",
                ids.path);
    free(ids.path);
}

/* Loads the manifest beside a file, and finds which of its outputs the file is. */
static bool identify(const char *name, gm_state *state, gm_channel *channel, gm_guard *guard,
                     gm_failure *failure) {
    gm_output file = {.fd = -1};
    char *real = realpath(name, NULL), *manifest = gm_state_path(real ? real : name);
    bool has_manifest = manifest && access(manifest, F_OK) == 0;
    if (has_suffix(name, ".partial") ||
        (has_manifest && gm_guard_input(guard, manifest, failure) &&
         gm_state_load(state, manifest, failure) && !state->is_finished))
        gm_fail(failure, "%s is of an unfinished shard; finish it with --resume", name);
    else if (!has_manifest && !real)
        gm_fail(failure, "cannot read %s: the shard is missing", name);
    else if (!has_manifest)
        gm_fail(failure, "%s is no shard: it has no manifest, %s.state, beside it", name, name);
    file.path = real;
    *channel = 0;
    while (!gm_has_failed(failure) &&
           (!real || !gm_output_is_published(&file, state->extent[*channel])))
        if (++*channel == GM_CHANNELS)
            gm_fail(failure, "%s is missing, or has changed since its shard finished", name);
    if (!gm_has_failed(failure) && *channel == GM_RESULTS &&
        strstr(gm_buffer_string(&state->options), GM_WITH_IDS))
        check_ids(real, state, guard, failure);
    free(manifest);
    free(real);
    return !gm_has_failed(failure);
}

static const char *difference(gm_state *a, gm_state *b) {
    const char *first = gm_buffer_string(&a->options), *second = gm_buffer_string(&b->options);
    if (gm_stored_sink(first, GM_RESULTS) != gm_stored_sink(second, GM_RESULTS))
        return "its options differ; give all shards the same --format";
    if (!gm_are_same_options(first, second))
        return "its options differ";
    if (a->seed != b->seed)
        return "its seed differs";
    if (a->shard.count != b->shard.count)
        return "its number of shards differs";
    bool is_same =
        a->tally.records == b->tally.records && a->tally.input_hash == b->tally.input_hash;
    return is_same ? NULL : "its input differs";
}

static bool join(gm_shards *shards, const gm_input *file, gm_state *state, gm_channel channel,
                 gm_failure *failure) {
    if (state == &shards->first) {
        shards->channel = channel;
        shards->by_index = calloc((size_t)state->shard.count + 1, sizeof *shards->by_index);
    }
    if (!shards->by_index)
        return gm_fail_memory(failure);
    const char *foreign = difference(&shards->first, state);
    if (foreign)
        return gm_fail(failure, "%s is of another run: %s", file->path, foreign);
    if (channel != shards->channel)
        return gm_fail(failure, "%s is another kind of output; merge results and reports apart",
                       file->path);
    const gm_input **place = &shards->by_index[state->shard.index];
    if (*place)
        return gm_fail(failure, "shard %u is repeated: %s and %s", state->shard.index + 1,
                       (*place)->path, file->path);
    *place = file;
    if (state != &shards->first) {
        state->tally.records = state->tally.input_hash = 0;
        gm_tally_move(&shards->first.tally, &state->tally);
    }
    return true;
}

static bool add(gm_shards *shards, const gm_input *file, gm_guard *guard, gm_failure *failure) {
    gm_state later = {.seed = 0}, *state = shards->by_index ? &later : &shards->first;
    gm_channel channel;
    bool is_added = identify(file->path, state, &channel, guard, failure) &&
                    join(shards, file, state, channel, failure);
    gm_buffer_free(&later.options);
    return is_added;
}

bool gm_gather_shards(gm_shards *shards, const gm_input *files, size_t count, gm_guard *guard,
                      gm_failure *failure) {
    /* A pattern like part-* also matches the shards' manifests, which are skipped. */
    for (size_t i = 0; i < count; i++)
        if (!has_suffix(files[i].path, GM_STATE_SUFFIX) &&
            !has_suffix(files[i].path, GM_IDS_SUFFIX) &&
            !has_suffix(files[i].path, GM_CHECKPOINTS_SUFFIX) &&
            !add(shards, &files[i], guard, failure))
            return false;
    if (!shards->by_index || !shards->first.shard.count)
        return gm_fail(failure, "merge needs the shards' outputs");
    for (unsigned i = 0; i < shards->first.shard.count; i++)
        if (!shards->by_index[i])
            return gm_fail(failure, "shard %u of %u is missing or unfinished", i + 1,
                           shards->first.shard.count);
    return true;
}

void gm_shards_free(gm_shards *shards) {
    gm_buffer_free(&shards->first.options);
    free(shards->by_index);
}
