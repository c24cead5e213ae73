#include "pipeline/reducer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "io/bgzf.h"

#define AFRESH "leave out --resume to start afresh"

enum { SAVE_EVERY_NS = 250 * 1000 * 1000 };

#define FOR_EACH_OUTPUT(reducer, i)                                                                \
    for (size_t i = 0; (i) < GM_CHANNELS; (i)++)                                                   \
        if ((reducer)->pipeline->output[i])

static bool is_apart(const gm_reducer *reducer, const gm_output *output) {
    gm_failure *failure = &reducer->outcome->failure;
    const gm_pipeline *pipeline = reducer->pipeline;
    for (size_t i = 0; i < pipeline->input_count + pipeline->other_input_count; i++) {
        const gm_input *input = i < pipeline->input_count
                                    ? &pipeline->inputs[i]
                                    : &pipeline->other_inputs[i - pipeline->input_count];
        if (gm_output_is_input(output, input))
            return gm_fail(failure, "writing %s would overwrite the input %s", output->name,
                           gm_input_name(input));
    }
    FOR_EACH_OUTPUT (reducer, i) {
        const gm_output *other = &reducer->output[i];
        if (other != output && gm_outputs_collide(output, other))
            return gm_fail(failure, "the outputs %s and %s would overwrite each other",
                           output->name, other->name);
    }
    return true;
}

static bool is_name_apart(const gm_reducer *reducer, const char *name) {
    gm_output output = {.fd = -1};
    bool apart = !name || (gm_output_plan(&output, name, &reducer->outcome->failure) &&
                           is_apart(reducer, &output));
    gm_output_close(&output);
    return apart;
}

static bool plan_outputs(gm_reducer *reducer) {
    const gm_pipeline *pipeline = reducer->pipeline;
    gm_failure *failure = &reducer->outcome->failure;
    FOR_EACH_OUTPUT (reducer, i) {
        if (!gm_output_plan(&reducer->output[i], pipeline->output[i], failure))
            return false;
    }
    FOR_EACH_OUTPUT (reducer, i) {
        if (!is_apart(reducer, &reducer->output[i]))
            return false;
    }
    const char *path = reducer->output[GM_RESULTS].path;
    if (path && pipeline->options.length) {
        reducer->state_path = gm_state_path(path);
        if (!reducer->state_path)
            return gm_fail_memory(failure);
    } else if (pipeline->resume) {
        return gm_fail(failure, "--resume needs the results in a regular file, named with -o");
    }
    return is_name_apart(reducer, pipeline->summary) && is_name_apart(reducer, reducer->state_path);
}

static bool load_state(gm_reducer *reducer) {
    const gm_pipeline *pipeline = reducer->pipeline;
    gm_state *state = &reducer->state;
    gm_failure *failure = &reducer->outcome->failure;
    const char *name = pipeline->output[GM_RESULTS];
    if (!gm_state_load(state, reducer->state_path, failure))
        return false;
    const gm_buffer *options = &pipeline->options;
    if (!gm_is_same(gm_contents(&state->options), gm_contents(options)))
        return gm_fail(failure,
                       "cannot resume %s: the options were `%s` and are now `%.*s`; " AFRESH, name,
                       gm_buffer_string(&state->options), (int)options->length, options->data);
    if (state->shard.index != pipeline->shard.index || state->shard.count != pipeline->shard.count)
        return gm_fail(failure, "cannot resume %s: --shard has changed; " AFRESH, name);
    if (pipeline->seed && pipeline->seed_is_given && *pipeline->seed != state->seed)
        return gm_fail(failure, "cannot resume %s: its seed was %" PRIu64 "; " AFRESH, name,
                       state->seed);
    if (pipeline->seed)
        *pipeline->seed = state->seed;
    reducer->outcome->resumed_records = state->tally.records;
    return true;
}

static bool save_state(gm_reducer *reducer, gm_failure *failure) {
    reducer->saved_at_ns = gm_now_ns();
    return !reducer->state_path || gm_state_save(&reducer->state, reducer->state_path, failure);
}

static bool start_writing(gm_reducer *reducer) {
    gm_failure *failure = &reducer->outcome->failure;
    /* The state goes first, so that it never promises more than the files hold. */
    if (!save_state(reducer, failure))
        return false;
    FOR_EACH_OUTPUT (reducer, i) {
        if (!gm_output_rewind(&reducer->output[i], reducer->state.extent[i], failure))
            return false;
    }
    reducer->is_writing = true;
    return true;
}

static bool open_output(gm_reducer *reducer, size_t channel) {
    gm_output *output = &reducer->output[channel];
    gm_extent extent = reducer->state.extent[channel];
    gm_failure *failure = &reducer->outcome->failure;
    if (extent.length)
        gm_output_reclaim(output, extent);
    if (!gm_output_open(output, failure))
        return false;
    return !output->path || gm_output_holds(output, extent) ||
           gm_fail(failure, "cannot resume: %s is missing or has changed; " AFRESH,
                   output->partial);
}

static bool is_published(const gm_reducer *reducer) {
    FOR_EACH_OUTPUT (reducer, i) {
        if (!gm_output_is_published(&reducer->output[i], reducer->state.extent[i]))
            return false;
    }
    return true;
}

bool gm_reducer_open(gm_reducer *reducer, const gm_pipeline *pipeline, gm_outcome *outcome) {
    gm_state *state = &reducer->state;
    memset(reducer, 0, sizeof *reducer);
    reducer->pipeline = pipeline;
    reducer->outcome = outcome;
    for (size_t i = 0; i < GM_CHANNELS; i++)
        reducer->output[i].fd = -1;
    if (!plan_outputs(reducer))
        return false;
    bool has_state = reducer->state_path && access(reducer->state_path, F_OK) == 0;
    if (has_state && pipeline->resume) {
        if (!load_state(reducer))
            return false;
        state->is_finished = state->is_finished && is_published(reducer);
        if (state->is_finished)
            return true;
    } else {
        outcome->replaced_partial = has_state && !access(reducer->output[GM_RESULTS].partial, F_OK);
        gm_put_span(&state->options, gm_contents(&pipeline->options));
        state->shard = pipeline->shard;
        state->seed = pipeline->seed ? *pipeline->seed : 0;
    }
    FOR_EACH_OUTPUT (reducer, i) {
        if (!open_output(reducer, i))
            return false;
    }
    if (outcome->resumed_records)
        return true;
    memset(state->extent, 0, sizeof state->extent);
    return start_writing(reducer);
}

void gm_reducer_close(gm_reducer *reducer) {
    for (size_t i = 0; i < GM_CHANNELS; i++)
        gm_output_close(&reducer->output[i]);
    gm_buffer_free(&reducer->state.options);
    free(reducer->state_path);
}

void gm_reducer_pack(const gm_reducer *reducer, gm_worker *worker) {
    gm_chunk *chunk = worker->chunk;
    FOR_EACH_OUTPUT (reducer, i) {
        gm_buffer *rows = &chunk->rows[i];
        if (reducer->output[i].is_gzip && rows->length && !rows->failed) {
            worker->deflater = worker->deflater ? worker->deflater : gm_deflater_new();
            worker->packed.length = 0;
            gm_put_bgzf(&worker->packed, worker->deflater, gm_contents(rows));
            rows->length = 0;
            rows->failed = worker->packed.failed;
            gm_put_span(rows, gm_contents(&worker->packed));
        }
        if (rows->failed) {
            rows->length = 0;
            gm_fail_memory(&chunk->failure);
        }
        chunk->crc[i] = gm_keeps_state(reducer) ? gm_crc32(0, rows->data, rows->length) : 0;
    }
}

static void write_rows(const gm_reducer *reducer, gm_chunk *chunk, size_t channel) {
    if (!gm_has_failed(&chunk->write_failure) &&
        !gm_output_write_at(&reducer->output[channel], gm_contents(&chunk->rows[channel]),
                            chunk->before[channel].length, &chunk->write_failure))
        gm_fail(&chunk->failure, "%s", chunk->write_failure.message);
    chunk->rows[channel].length = 0;
}

bool gm_reducer_place(gm_reducer *reducer, gm_chunk *chunk) {
    bool has_rest = false;
    if (gm_has_failed(&chunk->write_failure))
        return false;
    FOR_EACH_OUTPUT (reducer, i) {
        gm_output *output = &reducer->output[i];
        gm_buffer *rows = &chunk->rows[i];
        rows->length = chunk->is_replayed ? 0 : rows->length;
        chunk->before[i] = output->written;
        if (rows->length)
            gm_output_reserve(output, rows->length, chunk->crc[i]);
        chunk->after[i] = output->written;
        if (!output->path)
            write_rows(reducer, chunk, i);
        has_rest |= rows->length != 0;
    }
    return has_rest;
}

void gm_reducer_store(const gm_reducer *reducer, gm_chunk *chunk) {
    FOR_EACH_OUTPUT (reducer, i)
        write_rows(reducer, chunk, i);
}

static bool refuse_input(const gm_reducer *reducer) {
    return gm_fail(&reducer->outcome->failure,
                   "cannot resume %s: the input differs in the %" PRIu64
                   " records already done; " AFRESH,
                   reducer->pipeline->output[GM_RESULTS], reducer->state.tally.records);
}

bool gm_reducer_commit(gm_reducer *reducer, gm_chunk *chunk) {
    gm_tally *done = &reducer->state.tally;
    gm_failure *failure = &reducer->outcome->failure;
    if (gm_has_failed(&chunk->write_failure) && !reducer->has_gap) {
        reducer->has_gap = true;
        memcpy(reducer->before_gap, chunk->before, sizeof chunk->before);
        *failure = gm_has_failed(failure) ? *failure : chunk->write_failure;
    }
    if (gm_has_failed(failure) || chunk->is_abandoned)
        return !gm_has_failed(failure);
    if (gm_has_failed(&chunk->failure))
        return gm_fail(failure, "%s", chunk->failure.message);
    if (chunk->is_replayed) {
        gm_tally_move(&reducer->replayed, &chunk->tally);
        if (reducer->replayed.records < done->records && !chunk->is_last)
            return true;
        return reducer->replayed.input_hash == done->input_hash ? start_writing(reducer)
                                                                : refuse_input(reducer);
    }
    gm_tally_move(done, &chunk->tally);
    memcpy(reducer->state.extent, chunk->after, sizeof chunk->after);
    return gm_now_ns() - reducer->saved_at_ns < SAVE_EVERY_NS || save_state(reducer, failure);
}

/* A shard's other outputs get its state beside them too, so that they can be merged. */
static bool save_manifests(const gm_reducer *reducer) {
    gm_failure *failure = &reducer->outcome->failure;
    FOR_EACH_OUTPUT (reducer, i) {
        if (i == GM_RESULTS || !reducer->output[i].path)
            continue;
        char *path = gm_state_path(reducer->output[i].path);
        bool is_saved =
            path ? gm_state_save(&reducer->state, path, failure) : gm_fail_memory(failure);
        free(path);
        if (!is_saved)
            return false;
    }
    return true;
}

bool gm_reducer_finish(gm_reducer *reducer) {
    gm_failure *failure = &reducer->outcome->failure;
    if (!reducer->is_writing)
        return refuse_input(reducer);
    FOR_EACH_OUTPUT (reducer, i) {
        if (!gm_output_finish(&reducer->output[i], failure))
            return false;
    }
    /* The results go last: when they have their name, so does everything else. */
    for (size_t i = GM_CHANNELS; i--;)
        if (reducer->pipeline->output[i] && !gm_output_publish(&reducer->output[i], failure))
            return false;
    if (reducer->pipeline->shard.count) {
        for (size_t i = 0; i < GM_CHANNELS; i++)
            reducer->state.extent[i] = reducer->output[i].written;
        reducer->state.is_finished = true;
        return save_manifests(reducer) && save_state(reducer, failure);
    }
    if (reducer->state_path)
        unlink(reducer->state_path);
    return true;
}

static bool has_uncommitted_rows(const gm_reducer *reducer) {
    FOR_EACH_OUTPUT (reducer, i) {
        if (reducer->output[i].written.length > reducer->state.extent[i].length)
            return true;
    }
    return false;
}

void gm_reducer_suspend(gm_reducer *reducer) {
    gm_outcome *outcome = reducer->outcome;
    gm_failure ignored = {0}; /* on a full disk the earlier state stays, and will do */
    FOR_EACH_OUTPUT (reducer, i) {
        if (reducer->has_gap)
            (void)!gm_output_rewind(&reducer->output[i], reducer->before_gap[i], &ignored);
    }
    if (reducer->is_writing && (reducer->state.tally.records || has_uncommitted_rows(reducer))) {
        (void)save_state(reducer, &ignored);
        outcome->is_resumable = reducer->state_path != NULL;
        return;
    }
    FOR_EACH_OUTPUT (reducer, i) {
        if (reducer->is_writing || gm_output_is_empty(&reducer->output[i]))
            gm_output_discard(&reducer->output[i]);
    }
    if (reducer->is_writing && reducer->state_path)
        unlink(reducer->state_path);
}
