#include "commands/rows/batch.h"

#include <inttypes.h>

#include "commands/columns/question.h"
#include "commands/options/against.h"
#include "parse/batch.h"

/* Why the command does not take puzzles of the batch's kind; NULL if it does. */
static const char *refusal_of(const gm_row_batch *batch, const gm_record *first) {
    const gm_run *run = batch->worker->run;
    gm_chunk *chunk = batch->worker->chunk;
    if (batch->puzzles.rules && !(run->command->shared_options & GM_TAKES_RULES)) {
        if (!run->pipeline.is_interactive)
            gm_fail(&chunk->failure, "%s, line %" PRIu64 " has rules, which %s cannot honour",
                    gm_input_name(chunk->input), first->line, run->command->name);
        return "it has rules, which this command cannot honour";
    }
    return batch->puzzles.marks && !run->command->takes_marks
               ? "only solve, validate, rate, analyze, stats, bench and encode take pencilmarks"
               : NULL;
}

bool gm_next_puzzles(gm_row_batch *batch) {
    gm_worker *worker = batch->worker;
    gm_chunk *chunk = worker->chunk;
    const gm_record *first = batch->end ? batch->end : chunk->records;
    size_t left = (size_t)(chunk->records + chunk->count - first);
    gm_parsed_batch read;
    gm_arena_clear(&worker->scratch);
    if (left && chunk->refusal)
        read = (gm_parsed_batch){{.board = &chunk->layout.board[9]}, 1, &chunk->refusal};
    else if (!left ||
             !gm_parse_records(&chunk->layout, first, left,
                               (gm_batch_memory){&worker->scratch, &chunk->arena, &chunk->failure},
                               &read))
        return false;
    *batch = (gm_row_batch){.worker = worker,
                            .puzzles = read.puzzles,
                            .cells = gm_cells(read.puzzles.board->shape),
                            .options = gm_options_on(&worker->run->solver, read.puzzles.board),
                            .next = first,
                            .end = first + read.records,
                            .reasons = read.reasons,
                            .index = SIZE_MAX};
    size_t malformed = 0;
    while (malformed + 1 < read.records && read.reasons[malformed])
        malformed++;
    const char *refusal = refusal_of(batch, first + malformed);
    for (size_t i = 0; refusal && i < read.records; i++)
        read.reasons[i] = read.reasons[i] ? read.reasons[i] : refusal;
    batch->puzzles.count = refusal ? 0 : read.puzzles.count;
    return !gm_has_failed(&chunk->failure);
}

static void adopt_verdict(const gm_row_batch *batch, gm_row *row) {
    const gm_result *result = &batch->results[batch->index];
    row->search = result;
    row->status = (gm_status)result->status;
    row->solution = result->solutions ? batch->solutions + batch->index * batch->cells : NULL;
}

/* Nearly every puzzle has a blank among its first cells, which spares a call. */
static bool is_full(const uint8_t *cells, size_t count) {
    return gm_first_byte((gm_bytes)(gm_load_bytes(cells) == 0)) == sizeof(gm_bytes) &&
           !memchr(cells, 0, count);
}

/* In place of the reason why a record has no puzzle: --where has dropped it. */
static const char skipped[] = "";

bool gm_next_record_row(gm_row_batch *batch, gm_row *row) {
    for (; batch->next < batch->end && *batch->reasons == skipped; batch->reasons++)
        batch->next++;

    if (batch->next == batch->end)
        return false;
    *row = gm_row_of(batch->worker->chunk, batch->next++, GM_VALID);
    row->detail = *batch->reasons++;
    if (!row->detail) {
        row->puzzle = gm_puzzle_at(&batch->puzzles, ++batch->index);
        if (is_full(row->puzzle.cells, batch->cells) && !gm_is_from_against(row->record))
            batch->worker->chunk->tally.counter[GM_FULL_GRIDS]++;
        if (batch->results)
            adopt_verdict(batch, row);
    } else {
        row->status = GM_MALFORMED;
    }
    return true;
}

bool gm_next_puzzle_row(gm_row_batch *batch, gm_row *row) {
    while (gm_next_record_row(batch, row)) {
        if (row->puzzle.cells)
            return true;
        gm_emit(batch->worker, row);
    }
    return false;
}

/* Takes out the puzzles whose rows are sure to be dropped. */
static void skip_unwanted(gm_row_batch *batch) {
    gm_puzzles *all = &batch->puzzles;
    size_t kept = 0;
    for (size_t i = 0, index = 0; batch->next + i < batch->end; i++) {
        if (batch->reasons[i])
            continue;
        gm_row row = gm_row_of(batch->worker->chunk, batch->next + i, GM_VALID);
        row.puzzle = gm_puzzle_at(all, index++);
        if (!gm_may_be_wanted(batch->worker, &row)) {
            batch->reasons[i] = skipped;
            continue;
        }
        memmove(all->cells + kept * batch->cells, row.puzzle.cells, batch->cells);
        if (all->marks)
            memmove(all->marks + kept * batch->cells, row.puzzle.marks,
                    batch->cells * sizeof *all->marks);
        if (all->rules)
            all->rules[kept] = row.puzzle.rules;
        kept++;
    }
    batch->worker->chunk->tally.counter[GM_SKIPPED_RECORDS] += all->count - kept;
    all->count = kept;
}

bool gm_solve_rows(gm_row_batch *batch) {
    gm_worker *worker = batch->worker;
    if (worker->run->question.skips_records)
        skip_unwanted(batch);

    batch->solutions = gm_scratch(worker, batch->puzzles.count, batch->cells);
    batch->results = gm_scratch(worker, batch->puzzles.count, sizeof(gm_result));
    if (!batch->solutions || !batch->results)
        return false;
    return gm_succeeded(worker,
                        gm_solve_in_team(&batch->options, &worker->run->count_team, &batch->puzzles,
                                         batch->solutions, batch->results));
}

bool gm_refuse_size(gm_worker *worker, const gm_row *row, const char *advice) {
    unsigned side = gm_side(row->puzzle.board->shape);
    return gm_fail(&worker->chunk->failure, "%s, line %" PRIu64 " is %ux%u: %s",
                   gm_input_name(worker->chunk->input), row->record->line, side, side, advice);
}
