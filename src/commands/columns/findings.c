#include "commands/columns/findings.h"

#include "api/puzzles.h"

gm_findings gm_findings_for(const gm_row *row, gm_arena *memory) {
    gm_findings found = {.memory = memory, .solution = row->solution};
    if (row->search) {
        found.search = *row->search;
        found.known = GM_NEEDS_SEARCH;
    }
    return found;
}

bool gm_find_verdict(gm_worker *worker, const gm_row *row) {
    gm_findings *found = row->found;
    gm_options options = worker->run->solver;
    gm_puzzles one = gm_as_puzzles(&row->puzzle);
    uint8_t *solution =
        gm_allocate(found->memory, 1, gm_cells(one.board->shape), &worker->chunk->failure);
    options.limit = 2;
    if (!solution ||
        !gm_succeeded(worker, gm_solve_puzzles(&options, &one, solution, &found->search)))
        return false;
    found->solution = found->search.solutions ? solution : NULL;
    found->known |= GM_NEEDS_SEARCH;
    return true;
}

#define SEARCH_COLUMN(name, type, has_value, expression)                                           \
    GM_FOUND_COLUMN(static, name##_column, name, type,                                             \
                    found->known &GM_NEEDS_SEARCH && found->search.status != GM_INVALID &&         \
                        (has_value),                                                               \
                    expression, .needs = GM_NEEDS_SEARCH)

/* A row that is an equivalent form has a solution of its own. */
SEARCH_COLUMN(solution, GRID, found->solution,
              gm_grid_in(row, row->solution ? row->solution : found->solution));
SEARCH_COLUMN(solutions, COUNT, true, gm_count_in(&found->search));
SEARCH_COLUMN(complete, COUNT, true, gm_is_counted(&found->search));
SEARCH_COLUMN(guesses, COUNT, true, found->search.guesses);

const gm_column *const gm_search_columns[] = {&solution_column, &solutions_column, &complete_column,
                                              &guesses_column, NULL};
