#include "commands/columns/registry.h"

#include "base/clock.h"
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

bool gm_find_out(gm_worker *worker, gm_row *row, uint32_t needs) {
    gm_findings *found = row->found;
    if (!needs || !row->puzzle.cells || !(needs & ~found->known))
        return true;
    /* All else builds on a proof, which a search for one solution has not given. */
    bool lacks_proof = found->search.status == GM_SOLVED && needs & ~(uint32_t)GM_NEEDS_SEARCH;
    if ((!(found->known & GM_NEEDS_SEARCH) || lacks_proof) && !gm_find_verdict(worker, row))
        return false;
    if (found->search.status == GM_GAVE_UP && row->status != GM_MALFORMED)
        row->status = GM_GAVE_UP;
    uint64_t started = gm_now_ns();
    bool goes_on = gm_find_analyses(worker, row, needs) && gm_find_ratings(worker, row, needs);
    found->cost.time_ns += gm_now_ns() - started;
    found->known |= needs;
    return goes_on;
}
