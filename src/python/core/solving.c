/* The jobs that solve, validate and minimize. */
#include "python/core/groups.h"

#include "api/solve.h"
#include "base/wide.h"

static const gm_result *result_at(const result_table *table, row_place place) {
    return (const gm_result *)table->records[place.group] + place.index;
}

static column_value derive_solved(const result_table *table, column_index column, row_place place) {
    const gm_result *result = result_at(table, place);
    size_t cells = gm_cells(table->rows->groups[place.group].board.shape);
    if (column == COLUMN_status)
        return (column_value){.pointer = gm_status_name((gm_status)result->status)};
    if (result->status == GM_INVALID)
        return (column_value){0};
    switch (column) {
    case COLUMN_solution:
        return (column_value){
            .pointer = result->solutions ? table->grids[place.group] + place.index * cells : NULL};
    case COLUMN_solutions:
        return (column_value){(uint64_t)(gm_count_in(result) & INT64_MAX) + 1};
    case COLUMN_complete:
        return (column_value){(uint64_t)gm_is_counted(result) + 1};
    case COLUMN_guesses:
        return (column_value){result->guesses + 1};
    case COLUMN_time_ns:
        return (column_value){result->time_ns + 1};
    default:
        return (column_value){0};
    }
}

/* Setting every column would take a tenth as long as solving, so it sets only what few rows have.
 */
void gm_solve_job(job *it) {
    result_table *table = it->table;
    gm_check_engine(&it->call, &(gm_strategy){0});
    table->derive = derive_solved;
    gm_judge_groups(it, sizeof(gm_result), gm_solve_group);
    table->records = it->records;
    for (size_t i = 0, count = gm_is_going(it) ? it->input->count : 0; i < count; i++) {
        row_place place = gm_place_of(it->input, i);
        const gm_result *result = place.group == NO_GROUP ? NULL : result_at(table, place);
        if (result && result->status == GM_INVALID && gm_is_going(it)) {
            table_row row = gm_row_at(it->input, table->takes, i);
            gm_set_breach(it, i, &row.puzzle);
        } else if (result && result->solutions >> 63) {
            SET_COUNT(it, solutions_high, i, gm_count_in(result) >> 63);
        }
    }
}

GROUP_FN(validate) {
    return gm_validate_puzzles(options, puzzles, records);
}

void gm_validate_job(job *it) {
    gm_judge_groups(it, sizeof(int32_t), validate);
    for (table_row row = FIRST_ROW; gm_next_puzzle(it, &row);)
        gm_set_status(it, row.index, &row.puzzle, *(int32_t *)gm_row_record(it, &row));
}

/* The unique ones are moved to the front for the library, and back again. */
GROUP_FN(minimize) {
    gm_result *results = records;
    size_t cells = gm_cells(puzzles->board->shape);
    gm_puzzles unique = {puzzles->board, .cells = grids};
    if (puzzles->rules)
        unique.rules = gm_block(it, &it->scratch, puzzles->count, sizeof(gm_rules *));
    bool *gave_up = gm_block(it, &it->scratch, puzzles->count, sizeof *gave_up);
    if (!gm_ok(it, gm_solve_puzzles(options, puzzles, grids, records)))
        return it->call.error;
    for (size_t i = 0; i < puzzles->count; i++) {
        if (results[i].status != GM_UNIQUE)
            continue;
        if (unique.rules)
            unique.rules[unique.count] = puzzles->rules[i];
        memcpy(grids + unique.count++ * cells, puzzles->cells + i * cells, cells);
    }
    gm_error error =
        gm_minimize_puzzles(options, (gm_symmetry)it->order.symmetry, &unique, gave_up);
    for (size_t i = puzzles->count; !error && i--;) {
        if (results[i].status != GM_UNIQUE)
            continue;
        memmove(grids + i * cells, grids + --unique.count * cells, cells);
        results[i].status = gave_up[unique.count] ? GM_GAVE_UP : GM_UNIQUE;
    }
    return error;
}

void gm_minimize_job(job *it) {
    gm_judge_groups(it, sizeof(gm_result), minimize);
    for (table_row row = FIRST_ROW; gm_next_puzzle(it, &row);) {
        const gm_result *result = gm_row_record(it, &row);
        gm_set_status(it, row.index, &row.puzzle, result->status);
        if (result->status != GM_UNIQUE)
            continue;
        SET(it, minimal, row.index, gm_row_grid(it, &row));
        SET_COUNT(it, clues, row.index,
                  gm_count_clues(row.puzzle.board->shape, gm_row_grid(it, &row)));
    }
}
