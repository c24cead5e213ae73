#include "commands/rows/rows.h"

#include "commands/columns/question.h"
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

gm_findings gm_fresh_findings(gm_worker *worker, const gm_row *row) {
    gm_arena_clear(&worker->row_memory);
    return gm_findings_for(row, &worker->row_memory);
}

static void put_result(gm_worker *worker, const gm_row *row) {
    if (worker->run->format == &gm_sinks[GM_HTML])
        gm_put_on_pages(worker, row);
    else
        gm_write_row(worker, GM_RESULTS, row);
}

bool gm_admit_row(gm_worker *worker, gm_row *row) {
    const gm_question *question = &worker->run->question;
    bool is_wanted = gm_is_wanted(worker, row) && gm_find_out(worker, row, question->shown);
    if (question->where.count)
        worker->chunk->tally.counter[is_wanted ? GM_WANTED_ROWS : GM_DROPPED_ROWS]++;
    /* After a failure, a later row would hide that this one is missing. */
    return is_wanted && !gm_has_failed(&worker->chunk->failure);
}

static void answer_question(gm_worker *worker, gm_row *row) {
    const gm_run *run = worker->run;
    gm_chunk *chunk = worker->chunk;
    if (!gm_admit_row(worker, row))
        return;
    put_result(worker, row);
    if (run->pipeline.output[GM_KEPT_IDS]) {
        gm_put_count(&chunk->rows[GM_KEPT_IDS], row->record->id);
        gm_put_char(&chunk->rows[GM_KEPT_IDS], '\n');
    }
}

static bool asks_nothing(const gm_run *run) {
    return !run->question.needs && !run->question.where.count;
}

void gm_write_result(gm_worker *worker, gm_row *row) {
    if (asks_nothing(worker->run)) {
        put_result(worker, row);
    } else if (row->found) {
        answer_question(worker, row);
    } else {
        gm_findings found = gm_fresh_findings(worker, row);
        row->found = &found;
        answer_question(worker, row);
        row->found = NULL;
    }
}

bool gm_would_keep(gm_worker *worker, const gm_row *row) {
    gm_findings found = gm_fresh_findings(worker, row);
    gm_row copy = *row;
    copy.found = &found;
    return gm_is_wanted(worker, &copy);
}

void gm_emit(gm_worker *worker, const gm_row *row) {
    if (row->status != GM_INVALID && asks_nothing(worker->run)) {
        put_result(worker, row);
        gm_count_row(worker, row);
        return;
    }
    char detail[GM_DETAIL_SIZE];
    gm_row described = *row;
    if (row->status == GM_INVALID) {
        gm_describe_first_breach(&row->puzzle, detail);
        described.detail = detail;
    }
    gm_write_result(worker, &described);
    gm_count_row(worker, &described);
}

gm_addition gm_remember(gm_worker *worker, gm_key key, uint64_t *value) {
    gm_addition addition = gm_key_set_add(&worker->run->seen, key, value);
    if (addition == GM_NO_ROOM)
        gm_fail_memory(&worker->chunk->failure);
    return addition;
}
