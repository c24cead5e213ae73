#include "commands/common/puzzles.h"

#include <inttypes.h>

#include "parse/beside.h"
#include "parse/variant.h"

static bool honours_rules(gm_puzzles *batch, const gm_record *record) {
    const gm_run *run = batch->worker->run;
    gm_chunk *chunk = batch->worker->chunk;
    if (run->command->shared_options & GM_TAKES_RULES)
        return true;
    if (!run->pipeline.is_interactive)
        gm_fail(&chunk->failure, "%s, line %" PRIu64 " has rules, which %s cannot honour",
                gm_input_name(chunk->input), record->line, run->command->name);
    return gm_refuse(batch->detail, "it has rules, which %s cannot honour", run->command->name);
}

static bool read_puzzle(gm_puzzles *batch, const gm_record *record, gm_puzzle *puzzle) {
    if (batch->worker->chunk->refusal)
        return gm_refuse(batch->detail, "%s", batch->worker->chunk->refusal), false;
    return gm_read_variant(&batch->worker->chunk->layout, record->text, puzzle, batch->detail) &&
           (!*puzzle->rules || honours_rules(batch, record)) &&
           (!puzzle->has_marks || batch->worker->run->command->takes_marks ||
            gm_refuse(batch->detail, "only solve and validate take pencilmarks"));
}

static bool start_batch(gm_puzzles *batch, unsigned side, bool has_marks, bool has_rules,
                        size_t most) {
    batch->board = &batch->worker->chunk->layout.board[side];
    batch->cells = (size_t)side * side;
    batch->grids = gm_scratch(batch->worker, most, batch->cells);
    batch->marks = has_marks ? gm_scratch(batch->worker, most, sizeof(uint16_t[81])) : NULL;
    batch->rules = has_rules ? gm_scratch(batch->worker, most, sizeof *batch->rules) : NULL;
    return !gm_has_failed(&batch->worker->chunk->failure);
}

/* Returns false if the puzzle belongs in another batch. */
static bool add_puzzle(gm_puzzles *batch, const gm_puzzle *puzzle, size_t most) {
    bool fits = gm_side(batch->board->shape) == puzzle->side &&
                puzzle->has_marks == !!batch->marks && !*puzzle->rules == !batch->rules;
    if (!fits && (batch->count ||
                  !start_batch(batch, puzzle->side, puzzle->has_marks, *puzzle->rules, most)))
        return false;
    memcpy(batch->grids + batch->count * batch->cells, puzzle->cells, batch->cells);
    if (batch->marks)
        memcpy(batch->marks + batch->count * batch->cells, puzzle->marks, sizeof puzzle->marks);
    if (batch->rules)
        batch->rules[batch->count] =
            gm_keep(batch->worker->chunk, puzzle->rules, strlen(puzzle->rules));
    return true;
}

bool gm_next_puzzles(gm_puzzles *batch) {
    gm_chunk *chunk = batch->worker->chunk;
    const gm_record *record = batch->end ? batch->end : chunk->records;
    const gm_record *last = chunk->records + chunk->count;
    gm_arena_clear(&batch->worker->scratch);
    bool *is_puzzle = gm_scratch(batch->worker, chunk->count, sizeof(bool));
    *batch = (gm_puzzles){
        .worker = batch->worker, .next = record, .is_puzzle = is_puzzle, .index = SIZE_MAX};
    if (record == last || !start_batch(batch, 9, false, false, (size_t)(last - record)))
        return false;
    bool all_have_rules = chunk->layout.hints->rules;
    for (; record < last; record++) {
        gm_puzzle puzzle;
        bool is_quick = !all_have_rules && !batch->marks && !batch->rules &&
                        !gm_may_have_rules_beside(&chunk->layout, record->text, batch->cells) &&
                        gm_read_plain(&chunk->layout, record->text, gm_side(batch->board->shape),
                                      batch->grids + batch->count * batch->cells);
        *is_puzzle = is_quick || read_puzzle(batch, record, &puzzle);
        if (*is_puzzle && !is_quick && !add_puzzle(batch, &puzzle, (size_t)(last - record)))
            break;
        batch->count += *is_puzzle++;
    }
    batch->end = record;
    batch->options = batch->worker->run->solver;
    batch->options.each_rules = batch->rules;
    batch->options.box_rows = batch->board->shape.box_rows;
    batch->options.box_cols = batch->board->shape.box_cols;
    return !gm_has_failed(&chunk->failure);
}

static void adopt_verdict(const gm_puzzles *batch, gm_row *row) {
    const gm_result *result = &batch->results[batch->index];
    row->status = (gm_status)result->status;
    row->solution = result->solutions ? batch->solutions + batch->index * batch->cells : NULL;
}

/* Nearly every puzzle has a blank among its first cells, which spares a call. */
static bool is_full(const uint8_t *cells, size_t count) {
    return gm_first_byte((gm_bytes)(gm_load_bytes(cells) == 0)) == sizeof(gm_bytes) &&
           !memchr(cells, 0, count);
}

bool gm_next_record_row(gm_puzzles *batch, gm_row *row) {
    if (batch->next == batch->end)
        return false;
    *row = gm_row_of(batch->worker->chunk, batch->next++, GM_VALID);
    if (*batch->is_puzzle++) {
        row->board = batch->board;
        row->puzzle = batch->grids + ++batch->index * batch->cells;
        row->marks = batch->marks ? batch->marks + batch->index * batch->cells : NULL;
        row->has_own_rules = batch->rules;
        row->rules = batch->rules ? batch->rules[batch->index] : batch->options.rules;
        if (is_full(row->puzzle, batch->cells) && row->record->id)
            batch->worker->chunk->tally.counter[GM_FULL_GRIDS]++;
        if (batch->results)
            adopt_verdict(batch, row);
    } else {
        /* Bad records are rare, so reading one twice is cheaper than keeping every reason. */
        gm_puzzle unused;
        read_puzzle(batch, row->record, &unused);
        row->status = GM_MALFORMED;
        row->detail = batch->detail;
    }
    return true;
}

bool gm_next_puzzle_row(gm_puzzles *batch, gm_row *row) {
    while (gm_next_record_row(batch, row)) {
        if (row->puzzle)
            return true;
        gm_emit(batch->worker, row);
    }
    return false;
}

bool gm_solve_puzzles(gm_puzzles *batch) {
    gm_worker *worker = batch->worker;
    batch->solutions = gm_scratch(worker, batch->count, batch->cells);
    batch->results = gm_scratch(worker, batch->count, sizeof(gm_result));
    if (!batch->solutions || !batch->results)
        return false;
    return gm_succeeded(
        worker, batch->marks ? gm_solve_marks_batch(&batch->options, batch->count, batch->marks,
                                                    batch->solutions, batch->results)
                             : gm_solve_batch(&batch->options, batch->count, batch->grids,
                                              batch->solutions, batch->results));
}

bool gm_refuse_size(gm_worker *worker, const gm_row *row, const char *advice) {
    unsigned side = gm_side(row->board->shape);
    return gm_fail(&worker->chunk->failure, "%s, line %" PRIu64 " is %ux%u: %s",
                   gm_input_name(worker->chunk->input), row->record->line, side, side, advice);
}
