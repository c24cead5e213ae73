#include "pipeline/reducer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "io/bgzf.h"
#include "pipeline/earlier.h"
#include "pipeline/recovery.h"

enum { SAVE_EVERY_NS = 250 * 1000 * 1000 };

#define FOR_EACH_OUTPUT(reducer, i)                                                                \
    for (size_t i = 0; (i) < GM_CHANNELS; (i)++)                                                   \
        if ((reducer)->pipeline->output[i])

static bool plan_outputs(gm_reducer *reducer) {
    const gm_pipeline *pipeline = reducer->pipeline;
    gm_failure *failure = &reducer->outcome->failure;
    FOR_EACH_OUTPUT (reducer, i) {
        if (!gm_output_plan(&reducer->output[i], pipeline->output[i], failure))
            return false;
    }
    const char *path = reducer->output[GM_RESULTS].path;
    if (path && pipeline->options.length) {
        reducer->state_path = gm_state_path(path);
        reducer->checkpoints_path = gm_checkpoints_path(path);
        if (!reducer->state_path || !reducer->checkpoints_path)
            return gm_fail_memory(failure);
    } else if (pipeline->resume) {
        return gm_fail(failure, "--resume needs the results in a regular file, named with -o");
    }
    return true;
}

static bool save_state(gm_reducer *reducer, gm_failure *failure) {
    reducer->saved_at_ns = gm_now_ns();
    return !reducer->state_path || gm_state_save(&reducer->state, reducer->state_path, failure);
}

static bool start_writing(gm_reducer *reducer) {
    gm_failure *failure = &reducer->outcome->failure;
    /* The state goes first, so that it never promises more than the files hold. */
    if (!gm_syncer_begin(&reducer->syncer, reducer->output, reducer->checkpoints_path,
                         reducer->kept_checkpoint_bytes, failure) ||
        !save_state(reducer, failure))
        return false;
    FOR_EACH_OUTPUT (reducer, i) {
        if (!gm_output_rewind(&reducer->output[i], reducer->state.extent[i], failure))
            return false;
    }
    reducer->is_writing = true;
    return true;
}

static bool open_outputs(gm_reducer *reducer) {
    FOR_EACH_OUTPUT (reducer, i) {
        if (!gm_output_open(&reducer->output[i], &reducer->outcome->failure))
            return false;
    }
    return true;
}

static bool is_published(const gm_reducer *reducer, const gm_state *state) {
    FOR_EACH_OUTPUT (reducer, i) {
        if (!gm_output_is_published(&reducer->output[i], state->extent[i]))
            return false;
    }
    return true;
}

/* A file that has reached a checkpoint survives a crash. So if the results are there and another
 * output is not, its name was probably mistyped, and the run should not start over for that. */
static bool has_all_partial_files(const gm_reducer *reducer) {
    const gm_output *results = &reducer->output[GM_RESULTS];
    bool has_results = results->partial && access(results->partial, F_OK) == 0;
    FOR_EACH_OUTPUT (reducer, i) {
        const char *partial = reducer->output[i].partial;
        if (has_results && partial && access(partial, F_OK) != 0)
            return gm_fail(&reducer->outcome->failure,
                           "cannot resume %s: %s is missing; name the outputs as before, "
                           "or " GM_AFRESH,
                           results->name, partial);
    }
    return true;
}

static bool go_on_from(gm_reducer *reducer, const gm_saved_run *saved_run) {
    const gm_state *latest = &saved_run->latest;
    gm_state *state = &reducer->state;
    if (saved_run->has_latest && latest->is_finished && is_published(reducer, latest)) {
        state->is_finished = true;
        state->tally = latest->tally;
        state->seed = latest->seed;
        reducer->outcome->resumed_records = latest->tally.records;
        return true;
    }
    FOR_EACH_OUTPUT (reducer, i) {
        if (saved_run->has_latest && !latest->is_finished && latest->extent[i].length)
            gm_output_reclaim(&reducer->output[i], latest->extent[i]);
    }
    if (saved_run->has_latest && saved_run->checkpoints.length && !has_all_partial_files(reducer))
        return false;
    return open_outputs(reducer) && gm_recover(saved_run, reducer->output, state,
                                               &reducer->kept_checkpoint_bytes, reducer->outcome);
}

static bool resume(gm_reducer *reducer) {
    const gm_pipeline *pipeline = reducer->pipeline;
    gm_saved_run saved_run;
    bool is_resumed = gm_saved_run_load(&saved_run, pipeline, reducer->state_path,
                                        reducer->checkpoints_path, &reducer->outcome->failure) &&
                      go_on_from(reducer, &saved_run);
    gm_saved_run_free(&saved_run);
    if (pipeline->seed)
        *pipeline->seed = reducer->state.seed;
    return is_resumed;
}

static bool spares_other_shards(const gm_reducer *reducer) {
    FOR_EACH_OUTPUT (reducer, i) {
        if (!reducer->pipeline->overwrite &&
            !gm_check_no_other_shard(&reducer->output[i], reducer->pipeline->shard,
                                     &reducer->outcome->failure))
            return false;
    }
    return true;
}

/* The outputs are locked first, so that a run that is still going is not taken for a stopped one.
 */
static bool start_afresh(gm_reducer *reducer) {
    if (!open_outputs(reducer))
        return false;
    FOR_EACH_OUTPUT (reducer, i) {
        if (!reducer->pipeline->overwrite &&
            !gm_check_no_unfinished_run(&reducer->output[i], &reducer->outcome->failure))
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
    gm_put_span(&state->options, gm_contents(&pipeline->options));
    state->shard = pipeline->shard;
    state->seed = pipeline->seed ? *pipeline->seed : 0;
    if (!spares_other_shards(reducer) ||
        !(pipeline->resume ? resume(reducer) : start_afresh(reducer)))
        return false;
    if (state->is_finished || outcome->resumed_records)
        return true;
    memset(state->extent, 0, sizeof state->extent);
    return start_writing(reducer);
}

void gm_reducer_close(gm_reducer *reducer) {
    for (size_t i = 0; i < GM_CHANNELS; i++)
        gm_output_close(&reducer->output[i]);
    gm_buffer_free(&reducer->state.options);
    free(reducer->state_path);
    free(reducer->checkpoints_path);
}

bool gm_packs_in_order(const gm_reducer *reducer) {
    FOR_EACH_OUTPUT (reducer, i) {
        if (reducer->pipeline->is_array[i])
            return true;
    }
    return reducer->pipeline->steps.ordered;
}

void gm_reducer_pack(const gm_reducer *reducer, gm_worker *worker) {
    gm_chunk *chunk = worker->chunk;
    FOR_EACH_OUTPUT (reducer, i) {
        gm_buffer *rows = &chunk->rows[i];
        if (reducer->pipeline->is_array[i] && rows->length && !reducer->output[i].written.length)
            *rows->data = '[';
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
                   " records already done; " GM_AFRESH,
                   reducer->pipeline->output[GM_RESULTS], reducer->state.tally.records);
}

bool gm_reducer_commit(gm_reducer *reducer, gm_chunk *chunk) {
    gm_tally *done = &reducer->state.tally;
    gm_failure *failure = &reducer->outcome->failure;
    if (gm_has_failed(&chunk->write_failure) && !reducer->has_gap) {
        reducer->has_gap = true;
        memcpy(reducer->before_gap, chunk->before, sizeof chunk->before);
        gm_pass_on(failure, &chunk->write_failure);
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
    reducer->has_concluded = done->records && !chunk->tally.records;
    gm_tally_move(done, &chunk->tally);
    memcpy(reducer->state.extent, chunk->after, sizeof chunk->after);
    if (reducer->has_concluded || gm_now_ns() - reducer->saved_at_ns < SAVE_EVERY_NS)
        return true;
    return save_state(reducer, failure) &&
           gm_sync_if_due(&reducer->syncer, &reducer->state, failure);
}

static void remove_file(const char *path) {
    if (path)
        unlink(path);
}

static void forget_state(const gm_reducer *reducer) {
    remove_file(reducer->checkpoints_path);
    remove_file(reducer->state_path);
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
    if (!gm_syncer_wait(&reducer->syncer, failure))
        return false;
    FOR_EACH_OUTPUT (reducer, i) {
        gm_output *output = &reducer->output[i];
        gm_span closing = gm_span_of(output->written.length ? "\n]\n" : "[]\n");
        if ((reducer->pipeline->is_array[i] && !gm_output_put(output, closing, failure)) ||
            !gm_output_finish(output, failure))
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
        remove_file(reducer->checkpoints_path);
        return save_manifests(reducer) && save_state(reducer, failure);
    }
    forget_state(reducer);
    return true;
}

static bool has_uncommitted_rows(const gm_reducer *reducer) {
    FOR_EACH_OUTPUT (reducer, i) {
        if (reducer->output[i].written.length > reducer->state.extent[i].length)
            return true;
    }
    return false;
}

/* Keeps the rows of a failed run. If a corrupt input may have made them wrong, they would not match
 * the repaired input. The state is removed then, so that the same command works with or without
 * --resume. */
static void keep_rows(gm_reducer *reducer) {
    gm_outcome *outcome = reducer->outcome;
    bool is_doubtful = outcome->failure.taints_rows;
    outcome->is_resumable = reducer->state_path && !is_doubtful;
    outcome->must_start_afresh = reducer->state_path && is_doubtful;
    if (is_doubtful)
        forget_state(reducer);
    else if (!reducer->has_concluded) /* on a full disk the earlier state stays, and will do */
        (void)save_state(reducer, &(gm_failure){0});
}

void gm_reducer_suspend(gm_reducer *reducer) {
    gm_failure ignored = {0}; /* the run has its failure already */
    (void)!gm_syncer_wait(&reducer->syncer, &ignored);
    FOR_EACH_OUTPUT (reducer, i) {
        if (reducer->has_gap)
            (void)!gm_output_rewind(&reducer->output[i], reducer->before_gap[i], &ignored);
    }
    if (reducer->is_writing && (reducer->state.tally.records || has_uncommitted_rows(reducer))) {
        keep_rows(reducer);
        return;
    }
    FOR_EACH_OUTPUT (reducer, i) {
        if (reducer->is_writing || gm_output_is_empty(&reducer->output[i]))
            gm_output_discard(&reducer->output[i]);
    }
    if (reducer->is_writing)
        forget_state(reducer);
}
