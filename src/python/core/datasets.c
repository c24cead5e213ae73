/* The jobs that compare the puzzles of data sets. Order matters to them, so they take a table in
 * runs of consecutive rows. */
#include "python/core/job.h"

#include "api/datasets.h"

typedef struct run_cursor {
    const result_table *table;
    const char **reasons;
    bool *gave_up; /* by row */
    gm_dataset_batch batch;
    gm_failure failure;
} run_cursor;

static run_cursor begin_runs(job *it, const result_table *table) {
    size_t count = table->rows->count;
    return (run_cursor){table, gm_block(it, &it->scratch, count, sizeof(char *)),
                        .gave_up = gm_block(it, &it->scratch, count, sizeof(bool))};
}

/* In a table from the job `answers`, even an unreadable one counts. */
static bool has_answer(const result_table *table, size_t row) {
    const char *detail = gm_get(table, COLUMN_detail, row).pointer;
    return table->grids && !(detail && strcmp(detail, GM_NO_VALUE) == 0);
}

/* A run has puzzles of one group, with answers or without, and any malformed rows among them. */
static bool next_run(job *it, run_cursor *at) {
    const result_table *table = at->table;
    gm_dataset_batch *batch = &at->batch;
    size_t first = batch->records_before + batch->records;
    uint32_t group = NO_GROUP;
    if (first == table->rows->count || !at->reasons || !at->gave_up || !gm_is_going(it))
        return false;
    *batch = (gm_dataset_batch){
        .reasons = at->reasons + first, .records_before = first, .gave_up = at->gave_up + first};
    for (size_t i = first; i < table->rows->count; i++, batch->records++) {
        table_row row = gm_row_at(table->rows, it->table->takes, i);
        at->reasons[i] = row.reason;
        if (!row.puzzle.cells)
            continue;
        if (group == NO_GROUP) {
            size_t offset = (size_t)row.place.index * gm_cells(row.puzzle.board->shape);
            group = row.place.group;
            batch->puzzles = gm_puzzles_of(&table->rows->groups[group]);
            batch->puzzles.count = 0;
            batch->puzzles.cells += offset;
            batch->puzzles.rules = row.puzzle.rules ? batch->puzzles.rules + row.place.index : NULL;
            batch->answers = has_answer(table, i) ? table->grids[group] + offset : NULL;
        }
        if (row.place.group != group || has_answer(table, i) != !!batch->answers)
            break;
        batch->puzzles.count++;
    }
    return true;
}

static void pass_on(job *it, const run_cursor *at, gm_error error) {
    if (error)
        gm_reject(&it->call, error, "%s", at->failure.message);
}

/* The second table has the puzzles that the first is checked against. */
void gm_dedup_job(job *it) {
    gm_deduplicator dedup = {.by = (gm_dedup_basis)it->by};
    bool *is_kept = gm_block(it, &it->scratch, it->input->count, sizeof *is_kept);
    for (run_cursor at = begin_runs(it, it->tables.items[1]); next_run(it, &at);)
        pass_on(it, &at, gm_dedup_batch(&it->call.options, &dedup, &at.batch, NULL, &at.failure));
    run_cursor at = begin_runs(it, it->tables.items[0]);
    while (next_run(it, &at))
        pass_on(it, &at,
                gm_dedup_batch(&it->call.options, &dedup, &at.batch,
                               is_kept + at.batch.records_before, &at.failure));
    gm_deduplicator_free(&dedup);
    gm_own_rows(it, it->input->count);
    for (size_t i = 0; i < it->input->count && gm_is_going(it); i++) {
        table_row row = gm_row_at(it->input, it->table->takes, i);
        if (!is_kept[i])
            continue;
        size_t index = gm_copy_row(it, &row);
        SET_COUNT(it, source, index, i + 1);
        if (at.gave_up[i])
            SET(it, detail, index, "the guesses ran out, so it was compared without its solution");
    }
}

typedef struct audited_set {
    job *job;
    const char *name;
} audited_set;

static void add_finding(void *context, uint64_t line, gm_audit_finding finding,
                        const char *detail) {
    const audited_set *set = context;
    size_t index = gm_copy_row(set->job, &(table_row){.reason = detail});
    SET(set->job, file, index, set->name);
    SET(set->job, finding, index, gm_audit_finding_names[finding]);
    SET_COUNT(set->job, line, index, line);
}

/* There is a name for each table. */
void gm_audit_job(job *it) {
    gm_auditor auditor = {0};
    gm_own_rows(it, 0);
    for (size_t i = 0; i < it->tables.count && gm_is_going(it); i++) {
        audited_set set = {it, gm_keep_text(it, it->names.items[i].bytes)};
        run_cursor at = begin_runs(it, it->tables.items[i]);
        if (!gm_audit_file(&auditor, it->names.items[i].bytes, i + 1 == it->tables.count,
                           &at.failure))
            gm_ok(it, GM_ERROR_MEMORY);
        while (next_run(it, &at))
            pass_on(it, &at,
                    gm_audit_batch(&it->call.options, &auditor, &at.batch, add_finding, &set,
                                   &at.failure));
    }
    gm_auditor_free(&auditor);
}

/* Any texts are the strata. */
void gm_split_job(job *it) {
    size_t count = it->input->count;
    gm_splitter splitter = {it->test, it->val, it->options.seed, .by = (gm_split_basis)it->by};
    uint8_t *splits = gm_block(it, &it->scratch, count, 1);
    gm_span *strata = it->texts.items ? gm_block(it, &it->scratch, count, sizeof *strata) : NULL;
    run_cursor at = begin_runs(it, it->tables.items[0]);
    pass_on(it, &at, gm_check_shares(&splitter, &at.failure) ? GM_SUCCESS : GM_ERROR_ARGUMENT);
    gm_require(&it->call, !strata || it->texts.count == count,
               "stratify needs a value for each puzzle");
    for (size_t i = 0; strata && i < count && gm_is_going(it); i++)
        strata[i] = gm_span_of_string(it->texts.items[i]);
    while (next_run(it, &at)) {
        size_t first = at.batch.records_before;
        pass_on(it, &at,
                gm_split_batch(&it->call.options, &splitter, &at.batch,
                               strata ? strata + first : NULL, splits + first, &at.failure));
    }
    gm_splitter_free(&splitter);
    for (table_row row = FIRST_ROW; gm_next_puzzle(it, &row);) {
        if (splits[row.index] < GM_SPLITS)
            SET(it, split, row.index, gm_split_names[splits[row.index]]);
        else if (splits[row.index] == GM_LEFT_OUT_AS_REPEAT)
            SET(it, detail, row.index,
                "it repeats an earlier puzzle, which may be in another split");
        else
            SET(it, detail, row.index,
                at.gave_up[row.index] ? "the guesses ran out before a verdict"
                                      : "it has no unique solution");
    }
}
