/* A run from start to end: the headers, the team of workers, the conclusion. */
#include <stdlib.h>

#include "base/clock.h"
#include "gridmill/gridmill.h"
#include "pipeline/crew.h"

static void put_headers(gm_worker *worker) {
    for (size_t i = 0; i < GM_CHANNELS; i++)
        gm_put_span(&worker->chunk->rows[i], gm_contents(&worker->crew->pipeline->header[i]));
}

/* Writes rows that come from no record, while no worker runs. */
static bool write_alone(gm_crew *crew, void (*put)(gm_worker *)) {
    gm_worker worker = gm_worker_of(crew);
    worker.chunk = calloc(1, sizeof(gm_chunk));
    if (!worker.chunk)
        return gm_fail_memory(&crew->outcome->failure);
    put(&worker);
    gm_reducer_pack(&crew->reducer, &worker);
    if (gm_place_rows(crew, worker.chunk))
        gm_reducer_store(&crew->reducer, worker.chunk);
    bool written = gm_reducer_commit(&crew->reducer, worker.chunk);
    gm_chunk_free(worker.chunk);
    gm_worker_free(&worker);
    return written;
}

static bool run_all(gm_crew *crew) {
    const gm_pipeline *pipeline = crew->pipeline;
    gm_outcome *outcome = crew->outcome;
    if (!outcome->resumed_records && !write_alone(crew, put_headers))
        return false;
    if (!gm_run_team(crew))
        return gm_fail(&outcome->failure, "%s", gm_error_text(GM_ERROR_STACK));
    if (!crew->has_enough && gm_has_failed(&crew->reader.failure))
        return gm_pass_on(&outcome->failure, &crew->reader.failure);
    if (!crew->has_enough && gm_is_stopping(crew))
        return gm_fail(&outcome->failure, "interrupted");
    if (pipeline->steps.ponder && crew->reducer.is_writing &&
        !write_alone(crew, pipeline->steps.ponder))
        return false;
    if (pipeline->progress)
        pipeline->progress(GM_NO_MORE_PROGRESS, 1);
    if (pipeline->steps.conclude && crew->reducer.is_writing &&
        !write_alone(crew, pipeline->steps.conclude))
        return false;
    return gm_reducer_finish(&crew->reducer);
}

static bool open_and_run(gm_crew *crew) {
    gm_reducer *reducer = &crew->reducer;
    bool finished = gm_reducer_open(reducer, crew->pipeline, crew->outcome) &&
                    (reducer->state.is_finished || run_all(crew));
    if (!finished)
        gm_reducer_suspend(reducer);
    crew->outcome->tally = reducer->state.tally;
    gm_reducer_close(reducer);
    return finished;
}

bool gm_drive(const gm_pipeline *pipeline, gm_outcome *outcome) {
    uint64_t start = gm_now_ns();
    memset(outcome, 0, sizeof *outcome);
    gm_crew *crew = calloc(1, sizeof *crew);
    if (!crew)
        return gm_fail_memory(&outcome->failure);
    crew->pipeline = pipeline;
    crew->outcome = outcome;
    crew->chunk_records = pipeline->chunk_records ? pipeline->chunk_records : 1;
    pthread_mutex_init(&crew->reading, NULL);
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->moved, NULL);

    bool finished = gm_reader_open(&crew->reader, pipeline, outcome) && open_and_run(crew);
    gm_reader_close(&crew->reader);

    for (gm_chunk *chunk; (chunk = crew->spare) != NULL; gm_chunk_free(chunk))
        crew->spare = chunk->next;
    pthread_cond_destroy(&crew->moved);
    pthread_mutex_destroy(&crew->lock);
    pthread_mutex_destroy(&crew->reading);
    free(crew);
    outcome->elapsed_ns = gm_now_ns() - start;
    return finished;
}

void gm_outcome_free(gm_outcome *outcome) {
    for (size_t i = 0; i < outcome->input_count; i++)
        gm_buffer_free(&outcome->inputs[i].layout);
    free(outcome->inputs);
}
