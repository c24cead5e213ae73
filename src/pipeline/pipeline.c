#include "pipeline/pipeline.h"

#include <stdlib.h>

#include "base/clock.h"
#include "gridmill/gridmill.h"
#include "pipeline/crew.h"

static void put_headers(const gm_job *job, gm_worker *worker) {
    for (size_t i = 0; i < GM_CHANNELS; i++)
        gm_put_span(&worker->chunk->rows[i], job->header[i]);
}

static void put_conclusion(const gm_job *job, gm_worker *worker) {
    job->conclude(job->context, worker);
}

/* Writes rows that come from no record, while no worker runs. */
static bool write_alone(gm_pipeline *pipeline, void (*put)(const gm_job *, gm_worker *)) {
    gm_worker worker = {.pipeline = pipeline, .chunk = calloc(1, sizeof(gm_chunk))};
    if (!worker.chunk)
        return gm_fail_memory(&pipeline->outcome->failure);
    put(pipeline->job, &worker);
    gm_reducer_pack(&pipeline->reducer, &worker);
    bool written = gm_deliver(&worker);
    gm_chunk_free(worker.chunk);
    gm_worker_free(&worker);
    return written;
}

static bool run_all(gm_pipeline *pipeline) {
    gm_outcome *outcome = pipeline->outcome;
    if (!outcome->resumed_records && !write_alone(pipeline, put_headers))
        return false;
    pipeline->reducer.has_rows = false;
    if (!gm_run_team(pipeline))
        return gm_fail(&outcome->failure, "%s", gm_error_text(GM_ERROR_STACK));
    if (!pipeline->has_enough && gm_has_failed(&pipeline->reader.failure))
        return gm_fail(&outcome->failure, "%s", pipeline->reader.failure.message);
    if (!pipeline->has_enough && gm_is_stopping(pipeline))
        return gm_fail(&outcome->failure, "interrupted");
    if (pipeline->plan->progress)
        pipeline->plan->progress(pipeline->plan->progress_context, GM_NO_MORE_PROGRESS, 1);
    if (pipeline->job->conclude && pipeline->reducer.is_writing &&
        !write_alone(pipeline, put_conclusion))
        return false;
    return gm_reducer_finish(&pipeline->reducer);
}

static bool open_and_run(gm_pipeline *pipeline) {
    gm_reducer *reducer = &pipeline->reducer;
    bool finished = gm_reducer_open(reducer, pipeline->plan, pipeline->outcome) &&
                    (reducer->state.is_finished || run_all(pipeline));
    if (!finished)
        gm_reducer_suspend(reducer);
    pipeline->outcome->tally = reducer->state.tally;
    gm_reducer_close(reducer);
    return finished;
}

bool gm_run(const gm_plan *plan, const gm_job *job, gm_outcome *outcome) {
    uint64_t start = gm_now_ns();
    memset(outcome, 0, sizeof *outcome);
    gm_pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline)
        return gm_fail_memory(&outcome->failure);
    pipeline->plan = plan;
    pipeline->job = job;
    pipeline->outcome = outcome;
    pipeline->chunk_records = plan->chunk_records ? plan->chunk_records : 1;
    pthread_mutex_init(&pipeline->reading, NULL);
    pthread_mutex_init(&pipeline->lock, NULL);
    pthread_cond_init(&pipeline->moved, NULL);

    bool finished = gm_reader_open(&pipeline->reader, plan, outcome) && open_and_run(pipeline);
    gm_reader_close(&pipeline->reader);

    for (gm_chunk *chunk; (chunk = pipeline->spare) != NULL; gm_chunk_free(chunk))
        pipeline->spare = chunk->next;
    pthread_cond_destroy(&pipeline->moved);
    pthread_mutex_destroy(&pipeline->lock);
    pthread_mutex_destroy(&pipeline->reading);
    free(pipeline);
    /* The flag is free for the caller's next run, unless it was the caller who raised it. */
    int stopped = -1;
    __atomic_compare_exchange_n(plan->cancel, &stopped, 0, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
    outcome->elapsed_ns = gm_now_ns() - start;
    return finished;
}

void gm_outcome_free(gm_outcome *outcome) {
    for (size_t i = 0; i < outcome->input_count; i++)
        gm_buffer_free(&outcome->inputs[i].layout);
    free(outcome->inputs);
}
