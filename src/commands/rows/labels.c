#include "commands/rows/labels.h"

GM_OWN_COLUMN(guesses, COUNT, gm_assessment, own->guesses);

static const gm_column *const labels[] = {
    &gm_id_column,     &gm_file_column,     &gm_line_column,
    &gm_puzzle_column, &gm_solution_column, &gm_clues_column,
    &guesses_column,   GM_RATING_COLUMNS,   NULL,
};

bool gm_choose_labels(gm_run *run, gm_table *table, const char *option, const char *list,
                      gm_failure *failure) {
    table->hints = &run->hints;
    table->carries_any_name = true;
    return gm_choose_columns(table, labels, option, list, &run->arena, failure);
}

bool gm_choose_label(gm_run *run, gm_table *table, const char *option, const char *name,
                     gm_failure *failure) {
    return strchr(name, ',') ? gm_fail(failure, "%s takes one column", option)
                             : gm_choose_labels(run, table, option, name, failure);
}

bool gm_assess_labels(const gm_row_batch *batch, const gm_table *table, gm_row *row,
                      gm_assessment *assessment) {
    *assessment =
        (gm_assessment){.guesses = row->puzzle.cells ? batch->results[batch->index].guesses : 0};
    if (row->status != GM_UNIQUE || (!gm_needs_rating(table) && !gm_needs_effort(table)))
        return true;
    if (row->puzzle.rules)
        return gm_fail(&batch->worker->chunk->failure, "ratings and grades cannot honour rules");
    if (batch->cells != 81)
        return gm_refuse_size(batch->worker, row, "only 9x9 puzzles can be rated");
    if (!gm_assess(batch->worker, table, row->puzzle.cells, NULL, assessment))
        return false;
    row->status = assessment->gave_up ? GM_GAVE_UP : GM_UNIQUE;
    return true;
}
