#include "commands/rows/pages.h"

#include "api/puzzles.h"
#include "table/page/page.h"

/* A chunk's solutions wait in a channel that has no output, until it is their turn. */
#define SOLUTIONS GM_PAGE

/* NULL unless the puzzle is unique, which the row's own search may have left open. The row's
 * findings will not do, since --where may have stopped them early. */
static const char *grade_of(gm_worker *worker, const gm_row *row) {
    if (!row->solution || row->status == GM_MULTIPLE)
        return NULL;
    gm_puzzles one = gm_as_puzzles(&row->puzzle);
    gm_graded graded;
    return gm_succeeded(worker, gm_grade_puzzles(&worker->run->solver, &one, &graded))
               ? graded.grade
               : NULL;
}

void gm_put_on_pages(gm_worker *worker, const gm_row *row) {
    const char *grade = grade_of(worker, row);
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
