#include "commands/solve/trace.h"

#include "grid/rules/writing.h"
#include "lab/search.h"

typedef struct writer {
    gm_worker *worker;
    const gm_row *row;
    uint64_t steps;
    int is_stopping;
} writer;

static gm_buffer *begin_line(writer *it, const char *event) {
    gm_buffer *to = &it->worker->chunk->rows[GM_EXTRA];
    gm_put_string(to, "{\"id\":");
    gm_put_count(to, it->row->record->id);
    gm_put_string(to, ",\"step\":");
    gm_put_count(to, ++it->steps);
    gm_put_format(to, ",\"event\":\"%s\"", event);
    return to;
}

static void write_event(void *context, const gm_event *event) {
    static const char *const names[] = {"place",    "eliminate", "guess",
                                        "dead_end", "solution",  "backtrack"};
    writer *it = context;
    unsigned side = gm_side(it->row->puzzle.board->shape);
    gm_buffer *to = begin_line(it, names[event->kind]);
    gm_put_format(to, ",\"depth\":%u", event->depth);
    if (event->digits)
        gm_put_format(to, ",\"cell\":\"r%uc%u\",\"digit\":%u", event->cell / side + 1,
                      event->cell % side + 1, gm_lowest_digit(event->digits));
    if (event->rule)
        gm_put_format(to, ",\"rule\":\"%s\"", event->rule);
    gm_put_string(to, "}\n");
    it->is_stopping = it->is_stopping || gm_is_cancelled(&it->worker->run->solver) ||
                      !gm_flush_if_large(it->worker);
}

bool gm_write_trace(const gm_row_batch *batch, const gm_row *row) {
    writer it = {.worker = batch->worker, .row = row};
    gm_options options = batch->options;
    options.limit = batch->worker->run->solver.limit;
    options.cancel = &it.is_stopping;
    options.progress = NULL;
    char unused[GM_STRATEGY_FAULT_SIZE];
    gm_strategy strategy;
    gm_parse_strategy(options.engine, &strategy, unused);

    gm_table puzzle = {.count = 1, .column = {gm_puzzle_column}};
    gm_buffer *to = begin_line(&it, "start");
    gm_put_string(to, ",\"depth\":0,\"puzzle\":\"");
    gm_put_span(to, gm_text_of_value(&puzzle, 0, row, &it.worker->field));
    if (row->puzzle.rules) {
        gm_put_string(to, "\",\"rules\":\"");
        gm_put_rules(to, row->puzzle.rules);
    }
    gm_put_string(to, "\"}\n");

    uint8_t solution[GM_MAX_CELLS];
    gm_result result;
    gm_batch one = {&options,
                    1,
                    row->puzzle.cells,
                    solution,
                    &result,
                    .marks = row->puzzle.marks,
                    .rules = row->puzzle.rules ? &row->puzzle.rules : NULL};
    gm_tracer tracer = {.receive = write_event, .context = &it};
    if (!gm_succeeded(it.worker, gm_lab_trace(&one, &strategy, &tracer)))
        return false;
    to = begin_line(&it, "end");
    gm_put_format(to, ",\"depth\":0,\"status\":\"%s\"}\n",
                  gm_status_name((gm_status)result.status));
    return true;
}
