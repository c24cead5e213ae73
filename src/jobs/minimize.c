#include "generate/thin.h"
#include "jobs/jobs.h"
#include "jobs/puzzles.h"

enum { MINIMAL = GM_AFTER_SOLVING };

static void put_clues(gm_buffer *to, const gm_row *row) {
    if (row->answer)
        gm_put_count(to, gm_count_clues(row->board->shape, row->answer));
}

static void work(const gm_desk *desk) {
    for (gm_puzzles batch = {.desk = desk}; gm_next_puzzles(&batch);) {
        size_t unique = 0;
        uint8_t *minimal = gm_scratch(desk, MINIMAL, batch.count, batch.cells);
        if (!minimal || !gm_solve_puzzles(&batch))
            return;
        for (size_t i = 0; i < batch.count; i++)
            if (batch.results[i].status == GM_UNIQUE)
                memcpy(minimal + unique++ * batch.cells, batch.grids + i * batch.cells,
                       batch.cells);
        if (!gm_succeeded(desk, gm_minimize(&batch.options, (gm_symmetry)desk->settings->symmetry,
                                            unique, minimal)))
            return;
        for (gm_row row; gm_next_puzzle_row(&batch, &row);) {
            if (row.status == GM_UNIQUE) {
                row.answer = minimal;
                minimal += batch.cells;
                if (gm_side(row.board->shape) > GM_LARGEST_MINIMAL)
                    row.detail =
                        "not proven minimal: above 16x16 only clues that singles recover go";
            }
            gm_emit(desk, &row);
        }
    }
}

static const gm_column columns[] = {
    GM_RECORD_COLUMNS,    {"puzzle", gm_put_puzzle},     {"minimal", gm_put_answer},
    {"clues", put_clues}, {"solution", gm_put_solution}, {NULL, NULL},
};

const gm_recipe gm_minimize_recipe = {
    .columns = columns,
    .default_columns = "id,puzzle,status,minimal,clues,detail",
    .main_column = gm_put_answer,
    .work = work,
};
