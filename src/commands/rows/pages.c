#include "commands/rows/pages.h"

#include "table/page/page.h"

/* A chunk's solutions wait in a channel that has no output, until it is their turn. */
#define SOLUTIONS GM_PAGE

void gm_put_on_pages(gm_worker *worker, const gm_row *row) {
    gm_rating rating = {0};
    gm_options options = worker->run->solver;
    options.box_rows = options.box_cols = 3;
    bool is_classic = row->solution && !row->puzzle.rules && !row->puzzle.marks &&
                      gm_side(row->puzzle.board->shape) == 9;
    gm_error error =
        is_classic ? gm_rate(&options, 1, row->puzzle.cells, NULL, NULL, &rating) : GM_SUCCESS;
    if (error && error != GM_ERROR_CANCELLED)
        gm_fail(&worker->chunk->failure, "%s", gm_error_text(error));
    const char *grade = rating.technique ? gm_grade_name(rating.tenths) : NULL;
    gm_put_figure(&worker->chunk->rows[GM_RESULTS], row, grade, NULL);
    if (row->solution)
        gm_put_figure(&worker->chunk->rows[SOLUTIONS], row, grade, row->solution);
}

static void keep_solutions(gm_worker *worker) {
    gm_buffer *solutions = &worker->chunk->rows[SOLUTIONS];
    gm_put_span(&worker->run->back_pages, gm_contents(solutions));
    if (solutions->failed || worker->run->back_pages.failed)
        gm_fail_memory(&worker->chunk->failure);
    solutions->length = 0;
}

static void order_and_keep_solutions(gm_worker *worker) {
    worker->run->command->steps.ordered(worker);
    keep_solutions(worker);
}

static void put_back_pages(gm_worker *worker) {
    gm_end_pages(&worker->chunk->rows[GM_RESULTS], gm_contents(&worker->run->back_pages));
}

bool gm_prepare_pages(gm_run *run, gm_failure *failure) {
    gm_pipeline *pipeline = &run->pipeline;
    if (run->format != &gm_sinks[GM_HTML] || !run->command->columns)
        return true;
    if (run->shard || pipeline->resume || pipeline->is_interactive)
        return gm_fail(
            failure,
            "--format html is one document, so it takes no --shard, --resume or --interactive");
    pipeline->options.length = 0;
    pipeline->steps.ordered = pipeline->steps.ordered ? order_and_keep_solutions : keep_solutions;
    pipeline->steps.conclude = put_back_pages;
    gm_begin_pages(&pipeline->header[GM_RESULTS]);
    return !pipeline->header[GM_RESULTS].failed || gm_fail_memory(failure);
}
