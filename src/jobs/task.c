#include "jobs/task.h"

#include <stdlib.h>

#include "jobs/drawing.h"
#include "jobs/report.h"
#include "parse/puzzle.h"

static gm_desk desk_of(void *context, gm_worker *worker) {
    const gm_task *task = context;
    return (gm_desk){task, task->settings, worker->chunk, worker};
}

static void work(void *context, gm_worker *worker) {
    gm_desk desk = desk_of(context, worker);
    if (desk.task->recipe->work)
        desk.task->recipe->work(&desk);
}

static void in_order(void *context, gm_worker *worker) {
    gm_desk desk = desk_of(context, worker);
    desk.task->recipe->in_order(&desk);
}

static void conclude(void *context, gm_worker *worker) {
    gm_desk desk = desk_of(context, worker);
    desk.task->recipe->conclude(&desk);
}

bool gm_task_open(gm_task *task, const gm_recipe *recipe, gm_settings *settings, gm_plan *plan,
                  gm_job *job, gm_failure *failure) {
    *task =
        (gm_task){.recipe = recipe, .settings = settings, .own = calloc(1, recipe->own_size + 1)};
    if (!task->own)
        return gm_fail_memory(failure);
    const char *columns = settings->columns ? settings->columns : recipe->default_columns;
    if (recipe->columns &&
        !gm_table_choose(&task->table, recipe->columns, columns,
                         plan->input_count && !recipe->has_no_record_rows ? &settings->hints : NULL,
                         failure))
        return false;
    *job = (gm_job){.context = task,
                    .work = work,
                    .in_order = recipe->in_order ? in_order : NULL,
                    .conclude = recipe->conclude ? conclude : NULL};
    if (settings->format == GM_FORMAT_CSV)
        job->header[GM_RESULTS] = gm_contents(&task->table.header);
    job->header[GM_REPORT] = gm_span_of(GM_REPORT_HEADER);
    return !recipe->prepare || recipe->prepare(task, plan, job, failure);
}

void gm_task_close(gm_task *task) {
    if (task->own && task->recipe->release)
        task->recipe->release(task);
    gm_table_free(&task->table);
    free(task->own);
}

void gm_write_row(const gm_desk *desk, const gm_row *row) {
    const gm_recipe *recipe = desk->task->recipe;
    gm_buffer *to = &desk->chunk->rows[GM_RESULTS];
    if (desk->settings->format == GM_FORMAT_CSV) {
        gm_put_csv_row(to, &desk->task->table, row);
    } else if (desk->settings->format == GM_FORMAT_LINE) {
        size_t start = to->length;
        if (recipe->main_column)
            recipe->main_column(to, row);
        if (to->length == start)
            gm_put_status(to, row);
        gm_put_char(to, '\n');
    } else {
        (recipe->draw ? recipe->draw : gm_draw_row)(to, row);
        gm_put_char(to, '\n');
    }
}

void gm_count_row(const gm_desk *desk, const gm_row *row) {
    gm_chunk *chunk = desk->chunk;
    chunk->tally.counter[row->status]++;
    if (row->result)
        gm_tally_time(&chunk->tally, row->record->id, row->result->time_ns);
    if (desk->settings->output[GM_REPORT])
        gm_report_row(&chunk->rows[GM_REPORT], row);
}

void gm_emit(const gm_desk *desk, gm_row *row) {
    char detail[GM_DETAIL_SIZE];
    const char *given = row->detail;
    if (row->status == GM_INVALID) {
        gm_describe_first_clash(row->board, row->puzzle, detail);
        row->detail = detail;
    }
    gm_write_row(desk, row);
    gm_count_row(desk, row);
    row->detail = given;
}

void *gm_scratch(const gm_desk *desk, size_t index, size_t count, size_t item_size) {
    void *array = gm_array(&desk->worker->scratch[index], count, item_size);
    if (!array)
        gm_fail_memory(&desk->chunk->failure);
    return array;
}

bool gm_succeeded(const gm_desk *desk, gm_error error) {
    if (error && error != GM_ERROR_CANCELLED)
        gm_fail(&desk->chunk->failure, "%s", gm_error_text(error));
    return !error;
}
