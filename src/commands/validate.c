#include <stdio.h>

#include "commands/options/interactive.h"
#include "commands/rows/batch.h"

/* The board that was detected, as --box and --alphabet would give it. */
typedef struct board_names {
    char box[sizeof "255x255"];
    char alphabet[GM_MAX_SIDE + 1]; /* empty where cells are numbers with spaces between them */
} board_names;

static board_names name_board(const gm_board *board) {
    board_names names = {"", ""};
    snprintf(names.box, sizeof names.box, "%ux%u", board->shape.box_rows, board->shape.box_cols);
    if (!board->alphabet.numbers)
        memcpy(names.alphabet, board->alphabet.symbol + 1, gm_side(board->shape));
    return names;
}

static void work(gm_worker *worker) {
    for (gm_row_batch batch = {.worker = worker}; gm_next_puzzles(&batch);) {
        board_names names = name_board(batch.puzzles.board);
        int32_t *statuses = gm_scratch(worker, batch.puzzles.count, sizeof *statuses);
        if (!statuses ||
            !gm_succeeded(worker, gm_validate_puzzles(&batch.options, &batch.puzzles, statuses)))
            return;
        for (gm_row row; gm_next_puzzle_row(&batch, &row);) {
            row.status = (gm_status)statuses[batch.index];
            row.own = &names;
            gm_emit(worker, &row);
        }
    }
}

GM_OWN_COLUMN(box, WORD, board_names, own->box);
GM_DEFINE_COLUMN(static, alphabet_column, alphabet, WORD, board_names, own && * own->alphabet,
                 own->alphabet);

static const gm_column *const columns[] = {GM_PUZZLE_COLUMNS, &box_column, &alphabet_column, NULL};

const gm_command gm_validate_command = {
    .name = "validate",
    .purpose = "check that no givens clash or break a rule",
    .about = "Checks the givens only, and names the unit, digit and cells of a clash. The status\n"
             "is valid, invalid or malformed. A valid grid may still have no solution.\n",
    .examples = "gridmill validate corpus.txt.gz --invalid clashes.csv -o /dev/null\n"
                "gridmill validate --strict -q solutions.txt > /dev/null && echo sound\n",
    .shared_options = GM_ROW_FOR_EACH_GRID | GM_TAKES_RULES | GM_TAKES_INTERACTIVE,
    .columns = columns,
    .has_puzzle_rows = true,
    .default_columns = "id,puzzle,status,detail",
    .takes_marks = true,
    .prepare = gm_prepare_interactive,
    .takes_full_grids = true,
    .steps = {.parallel = work},
    .resumption = GM_RESUMES_FROM_COUNTERS,
};
