#include "commands/rows/rows.h"

#include "commands/rows/pages.h"
#include "grid/rules/breaches.h"

void gm_count_row(gm_worker *worker, const gm_row *row) {
    gm_chunk *chunk = worker->chunk;
    const gm_table *report = &worker->run->table[GM_REPORT];
    chunk->tally.counter[row->status]++;
    if (row->result)
        gm_tally_time(&chunk->tally, row->record->id, row->result->time_ns);
    if (report->count && (row->status != GM_GAVE_UP || worker->run->command->on_giving_up))
        gm_report_row(&chunk->rows[GM_REPORT], report, row);
}

void gm_emit(gm_worker *worker, const gm_row *row) {
    char detail[GM_DETAIL_SIZE];
    gm_row described;
    if (row->status == GM_INVALID) {
        gm_describe_first_breach(&row->puzzle, detail);
        described = *row;
        described.detail = detail;
        row = &described;
    }
    if (worker->run->format == &gm_sinks[GM_HTML])
        gm_put_on_pages(worker, row);
    else
        gm_write_row(worker, GM_RESULTS, row);
    gm_count_row(worker, row);
}

bool gm_succeeded(const gm_worker *worker, gm_error error) {
    if (error && error != GM_ERROR_CANCELLED)
        gm_fail(&worker->chunk->failure, "%s", gm_error_text(error));
    return !error;
}

gm_addition gm_remember(gm_worker *worker, gm_key key, uint64_t *value) {
    gm_addition addition = gm_key_set_add(&worker->run->seen, key, value);
    if (addition == GM_NO_ROOM)
        gm_fail_memory(&worker->chunk->failure);
    return addition;
}
