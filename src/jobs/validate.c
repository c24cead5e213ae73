#include "jobs/jobs.h"
#include "jobs/puzzles.h"

static void work(const gm_desk *desk) {
    for (gm_puzzles batch = {.desk = desk}; gm_next_puzzles(&batch);) {
        for (gm_row row; gm_next_puzzle_row(&batch, &row);) {
            size_t clashes;
            if (!gm_succeeded(desk, gm_validate(&batch.options, row.puzzle, NULL, 0, &clashes)))
                return;
            row.status = clashes ? GM_INVALID : GM_VALID;
            gm_emit(desk, &row);
        }
    }
}

static const gm_column columns[] = {GM_PUZZLE_COLUMNS, {NULL, NULL}};

const gm_recipe gm_validate_recipe = {
    .columns = columns,
    .default_columns = "id,puzzle,status,detail",
    .takes_marks = true,
    .work = work,
};
