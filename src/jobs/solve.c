#include "jobs/jobs.h"
#include "jobs/puzzles.h"

#define RESULT_COLUMN(field)                                                                       \
    static void put_##field(gm_buffer *to, const gm_row *row) {                                    \
        if (row->result)                                                                           \
            gm_put_count(to, (uint64_t)row->result->field);                                        \
    }

RESULT_COLUMN(solutions)
RESULT_COLUMN(complete)
RESULT_COLUMN(guesses)

/* The rows of --all. The latest solution is held back, since only the last row can say whether the
 * list is complete and what it cost. */
typedef struct listing {
    const gm_desk *desk;
    gm_row row;
    gm_result so_far;
    uint8_t held[GM_MAX_CELLS];
} listing;

static int list_solution(void *context, const uint8_t *solution) {
    listing *list = context;
    if (list->so_far.solutions)
        gm_write_row(list->desk, &list->row);
    list->so_far.solutions++;
    memcpy(list->held, solution, gm_cells(list->row.board->shape));
    return !gm_flush_if_large(list->desk->worker);
}

static bool list_all(const gm_puzzles *batch, const gm_row *row) {
    listing list = {.desk = batch->desk, .row = *row};
    gm_options options = batch->options;
    gm_result result;
    options.limit = batch->desk->settings->solver.limit;
    list.row.status = GM_SOLVED;
    list.row.solution = list.row.answer = list.held;
    list.row.result = &list.so_far;
    if (!gm_succeeded(batch->desk,
                      row->marks
                          ? gm_enumerate_marks(&options, row->marks, list_solution, &list, &result)
                          : gm_enumerate(&options, row->puzzle, list_solution, &list, &result)))
        return false;
    result.time_ns += row->result->time_ns;
    list.row.result = &result;
    gm_emit(batch->desk, &list.row);
    return !gm_has_failed(&batch->desk->chunk->failure);
}

static void work(const gm_desk *desk) {
    bool all = desk->settings->all;
    for (gm_puzzles batch = {.desk = desk}; gm_next_puzzles(&batch);) {
        /* Most puzzles have one solution, and need no search of their own to list it. */
        if (all && batch.options.limit != 1)
            batch.options.limit = 2;
        if (!gm_solve_puzzles(&batch))
            return;
        for (gm_row row; gm_next_puzzle_row(&batch, &row);) {
            row.answer = row.solution;
            row.result = row.status == GM_INVALID ? NULL : &batch.results[batch.index];
            if (all && row.status == GM_UNIQUE)
                row.status = GM_SOLVED;
            if (!all || row.status != GM_MULTIPLE)
                gm_emit(desk, &row);
            else if (!list_all(&batch, &row))
                return;
        }
    }
}

static const gm_column columns[] = {
    GM_PUZZLE_COLUMNS,
    {"solution", gm_put_solution},
    {"solutions", put_solutions},
    {"complete", put_complete},
    {"guesses", put_guesses},
    {"time_ns", gm_put_time},
    {NULL, NULL},
};

const gm_recipe gm_solve_recipe = {
    .columns = columns,
    .default_columns = "id,puzzle,status,solution,solutions,complete,guesses,time_ns,detail",
    .main_column = gm_put_solution,
    .takes_marks = true,
    .work = work,
};
