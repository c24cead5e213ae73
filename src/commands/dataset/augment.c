#include "canon/copies.h"
#include "commands/rows/batch.h"

typedef struct settings {
    uint64_t copies;
} settings;

/* The default is not `initial`, because state files name the copies even where there is one. */
static const gm_option options[] = {
    {"copies", "K", "equivalent forms of each puzzle", gm_parse_count, offsetof(settings, copies),
     GM_BY_VALUE, .most = GM_MAX_COPIES},
    {0},
};

static bool prepare(gm_run *run, gm_failure *failure) {
    settings *own = run->own;
    run->uses_chance = true;
    if (!gm_is_given(run, "copies"))
        own->copies = 1;
    return own->copies || gm_fail(failure, "--copies must be at least 1");
}

static bool put_forms(gm_worker *worker, const gm_row *row, uint64_t copies, uint64_t *id) {
    uint8_t cells[GM_MAX_CELLS], solution[GM_MAX_CELLS];
    gm_copier copier;
    if (!gm_begin_copies(&copier, &row->puzzle, worker->run->solver.seed, row->record->id, copies,
                         &worker->scratch, &worker->chunk->failure))
        return false;
    gm_count_row(worker, row);
    for (uint64_t i = 0; i < copies; i++, ++*id) {
        gm_row copy = *row;
        copy.puzzle = gm_make_copy(&copier, i, row->solution, cells, solution);
        copy.solution = solution;
        copy.search = NULL;
        gm_write_result(worker, &copy);
        if (!gm_flush_if_large(worker))
            return false;
    }
    return true;
}

static void work(gm_worker *worker) {
    uint64_t copies = ((const settings *)worker->run->own)->copies;
    for (gm_row_batch batch = {.worker = worker}; gm_next_solved_puzzles(&batch);) {
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            uint64_t id = (row.record->id - 1) * copies + 1;
            row.own = &id;
            if (!row.solution)
                gm_emit(worker, &row);
            else if (!put_forms(worker, &row, copies, &id))
                return;
        }
    }
}

GM_OWN_COLUMN(id, COUNT, uint64_t, *own);
GM_ROW_COLUMN(source, COUNT, true, row->record->id);

static const gm_column *const columns[] = {
    &id_column,
    &source_column,
    &gm_file_column,
    &gm_line_column,
    &gm_status_column,
    &gm_detail_column,
    &gm_puzzle_column,
    &gm_solution_column,
    &gm_clues_column,
    &gm_rules_column,
    NULL,
};

const gm_command gm_augment_command = {
    .name = "dataset augment",
    .purpose = "make equivalent forms of each puzzle",
    .about = "`source` is the record's id. A record without a solution gets one row, with none.\n",
    .examples = "gridmill dataset augment train.csv --copies 100 --seed 1 -o more.csv.gz\n"
                "gridmill dataset augment puzzles.txt --seed 1 --format line\n",
    .options = options,
    .shared_options = GM_CHECKS_GRIDS | GM_TAKES_RULES | GM_WRITES_ROWS | GM_TAKES_PUZZLE |
                      GM_TAKES_SEED | GM_TAKES_BUDGET,
    .own_size = sizeof(settings),
    .columns = columns,
    .has_puzzle_rows = true,
    .default_columns = "id,source,puzzle,solution",
    .main_column = &gm_puzzle_column,
    .on_giving_up = "has forms only if a solution was found",
    .prepare = prepare,
    .steps = {.parallel = work},
    .resumption = GM_RESUMES_FROM_COUNTERS,
};
