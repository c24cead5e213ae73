#include "commands/rows/batch.h"

static void work(gm_worker *worker) {
    for (gm_row_batch batch = {.worker = worker}; gm_next_puzzles(&batch);) {
        for (gm_row row; gm_next_puzzle_row(&batch, &row);) {
            uint8_t canonical[GM_MAX_CELLS];
            gm_error error = gm_canonical(&batch.options, row.puzzle.cells, canonical);
            if (error == GM_ERROR_SIZE)
                gm_refuse_size(
                    worker, &row,
                    "only 4x4, 6x6 and 9x9 have a canonical form; `dataset dedup` takes any size");
            if (error != GM_ERROR_CLASH && !gm_succeeded(worker, error))
                return;
            row.status = error ? GM_INVALID : GM_VALID;
            row.answer = error ? NULL : canonical;
            gm_emit(worker, &row);
        }
    }
}

GM_ROW_COLUMN(canonical, GRID, row->answer, gm_grid_in(row, row->answer));

static const gm_column *const columns[] = {GM_PUZZLE_COLUMNS, &canonical_column, NULL};

const gm_command gm_canon_command = {
    .name = "canon",
    .purpose = "find the canonical form, which equivalent puzzles share",
    .about =
        "The form is the smallest string, a blank first, over transposition, relabelling, and\n"
        "the orders of bands, stacks and their lines. It is for 4x4, 6x6 and 9x9.\n",
    .examples = "gridmill canon corpus.txt.gz --format line | sort | uniq -d\n"
                "gridmill canon corpus.txt.gz --columns id,canonical -o forms.csv\n",
    .shared_options = GM_ROW_FOR_EACH_GRID,
    .columns = columns,
    .has_puzzle_rows = true,
    .default_columns = "id,puzzle,status,canonical,detail",
    .main_column = &canonical_column,
    .takes_full_grids = true,
    .steps = {.parallel = work},
    .resumption = GM_RESUMES_FROM_COUNTERS,
};
