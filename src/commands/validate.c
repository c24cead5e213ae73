#include "commands/common/interactive.h"
#include "commands/common/puzzles.h"

static void work(gm_worker *worker) {
    for (gm_puzzles batch = {.worker = worker}; gm_next_puzzles(&batch);) {
        for (gm_row row; gm_next_puzzle_row(&batch, &row);) {
            size_t clashes;
            if (!gm_succeeded(worker, gm_validate(&batch.options, row.puzzle, NULL, 0, &clashes)))
                return;
            row.status = clashes ? GM_INVALID : GM_VALID;
            gm_emit(worker, &row);
        }
    }
}

static const gm_column *const columns[] = {GM_PUZZLE_COLUMNS, NULL};

const gm_command gm_validate_command = {
    .name = "validate",
    .purpose = "check that no givens clash",
    .about = "Checks the givens only, and names the unit, digit and cells of a clash. The status\n"
             "is valid, invalid or malformed. A valid grid may still have no solution.\n",
    .examples = "gridmill validate corpus.txt.gz --invalid clashes.csv -o /dev/null\n"
                "gridmill validate --strict -q solutions.txt > /dev/null && echo sound\n",
    .shared_options = GM_ROW_FOR_EACH_GRID | GM_TAKES_INTERACTIVE,
    .columns = columns,
    .default_columns = "id,puzzle,status,detail",
    .takes_marks = true,
    .prepare = gm_prepare_interactive,
    .steps = {.parallel = work},
    .resumption = GM_RESUMES_FROM_COUNTERS,
};
