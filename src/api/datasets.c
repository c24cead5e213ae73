#include "api/datasets.h"

#include <inttypes.h>

#include "api/call.h"
#include "api/puzzles.h"
#include "threads/parallel.h"

/* A block bounds the memory, however large the batch. A slice is some milliseconds of work. */
enum { BLOCK_RECORDS = 1 << 15, SLICE_RECORDS = 256 };

/* An entry, and what any thread can work out of it. */
typedef struct item {
    gm_dataset_entry entry;
    gm_examination found; /* dedup needs only its keys */
    gm_split_keys split_keys;
    char words[GM_REASON_SIZE];
} item;

/* Goes through a batch, block by block. */
typedef struct cursor {
    const gm_dataset_batch *batch;
    bool solves;
    void (*examine)(const void *state, item *it);
    const void *state;

    gm_options options;
    gm_error error;
    size_t next_puzzle;
    size_t first, count; /* the records of the block */
    item *items;
    gm_arena arena;
} cursor;

static void fill_entries(cursor *at) {
    const gm_dataset_batch *batch = at->batch;
    for (size_t i = 0; i < at->count; i++) {
        gm_dataset_entry *entry = &at->items[i].entry;
        const char *reason = batch->reasons ? batch->reasons[at->first + i] : NULL;
        *entry =
            (gm_dataset_entry){.status = reason ? GM_MALFORMED : GM_VALID, .unreadable = reason};
        if (reason)
            continue;
        entry->puzzle = gm_puzzle_at(&batch->puzzles, at->next_puzzle);
        if (batch->answers)
            entry->answer =
                batch->answers + at->next_puzzle * gm_cells(batch->puzzles.board->shape);
        at->next_puzzle++;
    }
}

static gm_error solve_entries(cursor *at, gm_puzzles puzzles, gm_failure *failure) {
    size_t cells = gm_cells(puzzles.board->shape);
    uint8_t *solution = gm_allocate(&at->arena, puzzles.count, cells, failure);
    gm_result *result = gm_allocate(&at->arena, puzzles.count, sizeof *result, failure);
    gm_error error = solution && result ? gm_solve_puzzles(&at->options, &puzzles, solution, result)
                                        : GM_ERROR_MEMORY;
    for (item *it = at->items; !error && it < at->items + at->count; it++) {
        if (!it->entry.puzzle.cells)
            continue;
        it->entry.status = (gm_status)result->status;
        it->entry.solution = result->solutions ? solution : NULL;
        result++;
        solution += cells;
    }
    return error;
}

static gm_error examine_slice(void *context, size_t first, size_t count) {
    const cursor *at = context;
    for (size_t i = first; i < first + count; i++) {
        if (gm_is_cancelled(&at->options))
            return GM_ERROR_CANCELLED;
        at->examine(at->state, &at->items[i]);
    }
    return GM_SUCCESS;
}

/* Returns false at the end, and after an error. */
static bool next_block(cursor *at, gm_failure *failure) {
    at->first += at->count;
    size_t left = at->batch->records - at->first, first_puzzle = at->next_puzzle;
    if (at->error || !left)
        return false;
    at->count = left < BLOCK_RECORDS ? left : BLOCK_RECORDS;
    gm_arena_clear(&at->arena);
    at->items = gm_allocate(&at->arena, at->count, sizeof(item), failure);
    if (!at->items) {
        at->error = GM_ERROR_MEMORY;
        return false;
    }
    fill_entries(at);
    if (at->solves && at->next_puzzle > first_puzzle)
        at->error = solve_entries(
            at, gm_some_puzzles(&at->batch->puzzles, first_puzzle, at->next_puzzle - first_puzzle),
            failure);
    if (!at->error)
        at->error = gm_in_parallel(&at->options, at->count, SLICE_RECORDS, examine_slice, at);
    for (size_t i = 0; at->batch->gave_up && i < at->count; i++)
        at->batch->gave_up[at->first + i] = at->items[i].entry.status == GM_GAVE_UP;
    return !at->error;
}

static void start(cursor *at, const gm_options *options) {
    const gm_dataset_batch *batch = at->batch;
    const gm_puzzles *puzzles = &batch->puzzles;
    gm_call call;
    bool is_sound = gm_begin_call(&call, options);
    at->options = call.options;
    if (is_sound && puzzles->count) {
        call.options = gm_options_on(&call.options, puzzles->board);
        is_sound =
            gm_check_grids(&call, puzzles->cells, puzzles->count, "puzzles") &&
            (!batch->answers || gm_check_grids(&call, batch->answers, puzzles->count, "answers"));
    }
    if (!is_sound)
        at->error = call.error;
    at->options.limit = 2;
}

static gm_error finish(cursor *at, gm_failure *failure) {
    gm_arena_free(&at->arena);
    if (at->error)
        gm_fail(failure, "%s", gm_error_text(at->error));
    return at->error;
}

static void make_dedup_keys(const void *dedup, item *it) {
    it->found.keys = gm_dedup_keys(dedup, &it->entry);
}

gm_error gm_dedup_batch(const gm_options *options, gm_deduplicator *dedup,
                        const gm_dataset_batch *batch, bool *is_kept, gm_failure *failure) {
    cursor at = {batch, gm_dedup_solves(dedup), make_dedup_keys, .state = dedup};
    start(&at, options);
    while (next_block(&at, failure)) {
        for (size_t i = 0; i < at.count && !at.error; i++) {
            gm_entry_keys keys = at.items[i].found.keys;
            if (!is_kept && at.items[i].entry.status == GM_GAVE_UP && !keys.solution.low) {
                gm_fail(failure,
                        "against: puzzle %" PRIu64 " gave up, but its solution is needed; raise "
                        "max_guesses",
                        batch->records_before + at.first + i + 1);
                at.error = GM_ERROR_GAVE_UP;
                break;
            }
            bool is_dropped = is_kept && gm_is_repeat(dedup, keys);
            if (is_kept)
                is_kept[at.first + i] = !is_dropped;
            if (!is_dropped && !gm_dedup_remember(dedup, keys, failure))
                at.error = GM_ERROR_MEMORY;
        }
    }
    return finish(&at, failure);
}

static void examine_for_audit(const void *auditor, item *it) {
    it->found = gm_examine_entry(&it->entry, gm_audit_compares_solutions(auditor), it->words);
}

gm_error gm_audit_batch(const gm_options *options, gm_auditor *auditor,
                        const gm_dataset_batch *batch, gm_audit_fn *report, void *context,
                        gm_failure *failure) {
    cursor at = {batch, true, examine_for_audit, .state = auditor};
    start(&at, options);
    while (next_block(&at, failure))
        for (size_t i = 0; i < at.count && !at.error; i++)
            if (!gm_audit_record(auditor, &at.items[i].found,
                                 batch->records_before + at.first + i + 1, report, context,
                                 failure))
                at.error = GM_ERROR_MEMORY;
    return finish(&at, failure);
}

static void make_split_key(const void *splitter, item *it) {
    if (it->entry.status == GM_UNIQUE)
        it->split_keys = gm_keys_for_split(splitter, &it->entry);
}

gm_error gm_split_batch(const gm_options *options, gm_splitter *splitter,
                        const gm_dataset_batch *batch, const gm_span *strata, uint8_t *splits,
                        gm_failure *failure) {
    if (!gm_check_shares(splitter, failure))
        return GM_ERROR_ARGUMENT;
    cursor at = {batch, true, make_split_key, .state = splitter};
    start(&at, options);
    while (next_block(&at, failure)) {
        for (size_t i = 0; i < at.count && !at.error; i++) {
            gm_split_name split = GM_LEFT_OUT_AS_NOT_UNIQUE;
            if (at.items[i].entry.status == GM_UNIQUE &&
                !gm_choose_split(splitter, at.items[i].split_keys,
                                 strata ? &strata[at.first + i] : NULL, &split, failure))
                at.error = GM_ERROR_MEMORY;
            splits[at.first + i] = (uint8_t)split;
        }
    }
    return finish(&at, failure);
}
