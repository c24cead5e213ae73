/* A run from start to end: the headers, the team of workers, the conclusion. */
#include <stdlib.h>

#include "base/clock.h"
#include "gridmill/gridmill.h"
#include "pipeline/team.h"

static void put_headers(gm_worker *worker) {
    for (size_t i = 0; i < GM_CHANNELS; i++)
        gm_put_span(&worker->chunk->rows[i], gm_contents(&worker->team->pipeline->header[i]));
}

/* Writes rows that come from no record, while no worker runs. */
static bool write_alone(gm_team *team, void (*put)(gm_worker *)) {
    gm_worker worker = gm_worker_of(team);
    worker.chunk = calloc(1, sizeof(gm_chunk));
    if (!worker.chunk)
        return gm_fail_memory(&team->outcome->failure);
    put(&worker);
    gm_reducer_pack(&team->reducer, &worker);
    if (gm_place_rows(team, worker.chunk))
        gm_reducer_store(&team->reducer, worker.chunk);
    bool written = gm_reducer_commit(&team->reducer, worker.chunk);
    gm_chunk_free(worker.chunk);
    gm_worker_free(&worker);
    return written;
}

static bool run_all(gm_team *team) {
    const gm_pipeline *pipeline = team->pipeline;
    gm_outcome *outcome = team->outcome;
    if (!outcome->resumed_records && !write_alone(team, put_headers))
        return false;
    if (!gm_run_team(team))
        return gm_fail(&outcome->failure, "%s", gm_error_text(GM_ERROR_STACK));
    if (!team->has_enough && gm_has_failed(&team->reader.failure))
        return gm_pass_on(&outcome->failure, &team->reader.failure);
    if (!team->has_enough && gm_is_stopping(team))
        return gm_fail(&outcome->failure, "interrupted");
    if (pipeline->steps.after_input && team->reducer.is_writing &&
        !write_alone(team, pipeline->steps.after_input))
        return false;
    if (pipeline->progress)
        pipeline->progress(GM_NO_MORE_PROGRESS, 1);
    if (pipeline->steps.conclude && team->reducer.is_writing &&
        !write_alone(team, pipeline->steps.conclude))
        return false;
    return gm_reducer_finish(&team->reducer);
}

static bool open_and_run(gm_team *team) {
    gm_reducer *reducer = &team->reducer;
    bool finished = gm_reducer_open(reducer, team->pipeline, team->outcome) &&
                    (reducer->state.is_finished || run_all(team));
    if (!finished)
        gm_reducer_suspend(reducer);
    team->outcome->tally = reducer->state.tally;
    gm_reducer_close(reducer);
    return finished;
}

bool gm_run_pipeline(const gm_pipeline *pipeline, gm_outcome *outcome) {
    uint64_t start = gm_now_ns();
    memset(outcome, 0, sizeof *outcome);
    gm_team *team = calloc(1, sizeof *team);
    if (!team)
        return gm_fail_memory(&outcome->failure);
    team->pipeline = pipeline;
    team->outcome = outcome;
    team->chunk_records = pipeline->chunk_records ? pipeline->chunk_records : 1;
    pthread_mutex_init(&team->reading, NULL);
    pthread_mutex_init(&team->lock, NULL);
    pthread_cond_init(&team->moved, NULL);

    bool finished = gm_reader_open(&team->reader, pipeline, outcome) && open_and_run(team);
    gm_reader_close(&team->reader);

    for (gm_chunk *chunk; (chunk = team->spare) != NULL; gm_chunk_free(chunk))
        team->spare = chunk->next;
    pthread_cond_destroy(&team->moved);
    pthread_mutex_destroy(&team->lock);
    pthread_mutex_destroy(&team->reading);
    free(team);
    outcome->elapsed_ns = gm_now_ns() - start;
    return finished;
}

void gm_outcome_free(gm_outcome *outcome) {
    for (size_t i = 0; i < outcome->input_count; i++)
        gm_buffer_free(&outcome->inputs[i].layout);
    free(outcome->inputs);
}
