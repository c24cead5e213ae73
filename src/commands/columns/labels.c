#include "commands/columns/labels.h"

#include "commands/columns/registry.h"

bool gm_choose_labels(gm_run *run, gm_table *table, const char *option, const char *list,
                      gm_failure *failure) {
    static const gm_column *const of_input[] = {&gm_id_column, &gm_file_column, &gm_line_column,
                                                NULL};
    gm_column_list known = gm_with_registry(of_input);
    table->hints = &run->hints;
    table->carries_any_name = true;
    return gm_choose_columns(table, known.item, option, list, &run->arena, failure);
}

bool gm_choose_label(gm_run *run, gm_table *table, const char *option, const char *name,
                     gm_failure *failure) {
    return strchr(name, ',') ? gm_fail(failure, "%s takes one column", option)
                             : gm_choose_labels(run, table, option, name, failure);
}

bool gm_find_labels(const gm_row_batch *batch, const gm_table *table, gm_row *row) {
    gm_chunk *chunk = batch->worker->chunk;
    gm_findings found = gm_findings_for(row, &chunk->arena);
    return (row->found = gm_keep(chunk, &found, sizeof found)) != NULL &&
           gm_find_out(batch->worker, row, gm_needs_of(table));
}
