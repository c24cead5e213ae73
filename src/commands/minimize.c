#include "commands/rows/batch.h"
#include "generate/thin.h"

static bool prepare(gm_run *run, gm_failure *failure) {
    (void)failure;
    run->uses_chance = gm_is_given(run, "seed");
    return true;
}

static void take_minimal(gm_row *row, const uint8_t *minimal, bool gave_up) {
    if (gave_up) {
        row->status = GM_GAVE_UP;
        row->detail = GM_UNDECIDED_CLUE;
        return;
    }
    row->answer = minimal;
    if (gm_side(row->puzzle.board->shape) > GM_LARGEST_MINIMAL)
        row->detail = "not proven minimal: above 16x16 only clues that singles recover go";
}

static void work(gm_worker *worker) {
    for (gm_row_batch batch = {.worker = worker}; gm_next_solved_puzzles(&batch);) {
        gm_puzzles unique = batch.puzzles;
        uint8_t *minimal = unique.cells = gm_scratch(worker, unique.count, batch.cells);
        unique.rules = unique.rules ? gm_scratch(worker, unique.count, sizeof(gm_rules *)) : NULL;
        bool *gave_up = gm_scratch(worker, unique.count, sizeof *gave_up);
        if (gm_has_failed(&worker->chunk->failure))
            return;
        unique.count = 0;
        for (size_t i = 0; i < batch.puzzles.count; i++) {
            gm_puzzle puzzle = gm_puzzle_at(&batch.puzzles, i);
            memcpy(minimal + unique.count * batch.cells, puzzle.cells, batch.cells);
            if (unique.rules)
                unique.rules[unique.count] = puzzle.rules;
            unique.count += batch.results[i].status == GM_UNIQUE;
        }
        if (!gm_succeeded(worker,
                          gm_minimize_puzzles(&batch.options, (gm_symmetry)worker->run->symmetry,
                                              &unique, gave_up)))
            return;
        for (gm_row row; gm_next_puzzle_row(&batch, &row);) {
            if (row.status == GM_UNIQUE) {
                take_minimal(&row, minimal, *gave_up++);
                minimal += batch.cells;
            }
            gm_emit(worker, &row);
        }
    }
}

GM_ROW_COLUMN(minimal, GRID, row->answer, gm_with_cells(row->puzzle, row->answer));
GM_ROW_COLUMN(clues, COUNT, row->answer, gm_count_clues(row->puzzle.board->shape, row->answer));

static const gm_column *const columns[] = {
    GM_RECORD_COLUMNS,
    &gm_puzzle_column,
    &minimal_column,
    &clues_column,
    &gm_solution_column,
    &gm_rules_column,
    NULL,
};

const gm_command gm_minimize_command = {
    .name = "minimize",
    .purpose = "remove redundant clues",
    .about = "Takes clues from each unique puzzle until none can go. They are tried in a fixed\n"
             "order; --seed picks another. With --symmetry, clues go only with their images.\n",
    .examples = "gridmill minimize easy.txt --format line\n"
                "gridmill minimize easy.txt --symmetry rotate180 --seed 2 -o minimal.csv\n",
    .shared_options =
        GM_ROW_FOR_EACH_GRID | GM_TAKES_RULES | GM_TAKES_SYMMETRY | GM_TAKES_SEED | GM_TAKES_BUDGET,
    .columns = columns,
    .has_puzzle_rows = true,
    .may_skip_records = true,
    .default_columns = "id,puzzle,status,minimal,clues,detail",
    .main_column = &minimal_column,
    .prepare = prepare,
    .takes_full_grids = true,
    .steps = {.parallel = work},
    .resumption = GM_RESUMES_FROM_COUNTERS,
};
