#include "jobs/dataset/forms.h"
#include "jobs/jobs.h"
#include "jobs/puzzles.h"

static void put_own_id(gm_buffer *to, const gm_row *row) {
    gm_put_count(to, *(const uint64_t *)row->own);
}

static bool put_forms(const gm_desk *desk, gm_row *row, uint64_t *id) {
    gm_form form;
    gm_row copy = *row;
    copy.puzzle = form.puzzle;
    copy.solution = form.solution;
    gm_count_row(desk, row);
    for (uint64_t i = 0; i < desk->settings->copies; i++, ++*id) {
        gm_make_form(&form, row, desk->settings->solver.seed, i);
        gm_write_row(desk, &copy);
        if (!gm_flush_if_large(desk->worker))
            return false;
    }
    return true;
}

static void work(const gm_desk *desk) {
    for (gm_puzzles batch = {.desk = desk}; gm_next_puzzles(&batch);) {
        if (!gm_solve_puzzles(&batch))
            return;
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            uint64_t id = (row.record->id - 1) * desk->settings->copies + 1;
            row.own = &id;
            if (!row.solution)
                gm_emit(desk, &row);
            else if (!put_forms(desk, &row, &id))
                return;
        }
    }
}

static const gm_column columns[] = {
    {"id", put_own_id},        {"source", gm_put_id},
    {"file", gm_put_file},     {"line", gm_put_line},
    {"status", gm_put_status}, {"detail", gm_put_detail},
    {"puzzle", gm_put_puzzle}, {"solution", gm_put_solution},
    {"clues", gm_put_clues},   {NULL, NULL},
};

const gm_recipe gm_augment_recipe = {
    .columns = columns,
    .default_columns = "id,source,puzzle,solution",
    .main_column = gm_put_puzzle,
    .work = work,
};
