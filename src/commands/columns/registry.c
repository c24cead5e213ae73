#include "commands/columns/registry.h"

#include "commands/columns/analyses.h"
#include "commands/columns/ratings.h"

static const gm_column *const plain_columns[] = {&gm_id_column,
                                                 &gm_status_column,
                                                 &gm_puzzle_column,
                                                 &gm_side_column,
                                                 &gm_clues_column,
                                                 &gm_rules_column,
                                                 NULL};

static const gm_column *const *const registry[] = {plain_columns, gm_search_columns,
                                                   gm_rating_columns, gm_analysis_columns};

static void add_new(gm_column_list *list, const gm_column *const *columns) {
    for (; columns && *columns; columns++) {
        const gm_column **place = list->item;
        while (*place && strcmp((*place)->name, (*columns)->name) != 0)
            place++;
        *place = *place ? *place : *columns;
    }
}

gm_column_list gm_with_registry(const gm_column *const *own) {
    gm_column_list list = {{NULL}};
    add_new(&list, own);
    for (size_t i = 0; i < GM_COUNT(registry); i++)
        add_new(&list, registry[i]);
    return list;
}

gm_column_list gm_columns_of(const gm_command *command) {
    gm_column_list list = {{NULL}};
    if (command->has_puzzle_rows || command->tested_columns)
        return gm_with_registry(command->tested_columns ? command->tested_columns
                                                        : command->columns);
    add_new(&list, command->columns);
    return list;
}

uint32_t gm_needs_of(const gm_table *table) {
    uint32_t needs = table->main ? table->main->needs : 0;
    for (size_t i = 0; i < table->count; i++)
        needs |= table->column[i].needs;
    return needs;
}
