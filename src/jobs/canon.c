#include "jobs/jobs.h"
#include "jobs/puzzles.h"

static void work(const gm_desk *desk) {
    for (gm_puzzles batch = {.desk = desk}; gm_next_puzzles(&batch);) {
        for (gm_row row; gm_next_puzzle_row(&batch, &row);) {
            uint8_t canonical[GM_MAX_CELLS];
            gm_error error = gm_canonical(&batch.options, row.puzzle, canonical);
            if (error == GM_ERROR_SIZE)
                gm_refuse_size(desk, &row,
                               "only 4x4, 6x6 and 9x9 have a canonical form; `dataset dedup --by "
                               "text` takes any size");
            if (error != GM_ERROR_CLASH && !gm_succeeded(desk, error))
                return;
            row.status = error ? GM_INVALID : GM_VALID;
            row.answer = error ? NULL : canonical;
            gm_emit(desk, &row);
        }
    }
}

static const gm_column columns[] = {GM_PUZZLE_COLUMNS, {"canonical", gm_put_answer}, {NULL, NULL}};

const gm_recipe gm_canon_recipe = {
    .columns = columns,
    .default_columns = "id,puzzle,status,canonical,detail",
    .main_column = gm_put_answer,
    .work = work,
};
