#include "api/puzzles.h"

#include "api/generate.h"
#include "api/solve.h"
#include "grid/rules/reading.h"

gm_options gm_options_on(const gm_options *options, const gm_board *board) {
    gm_options own = *options;
    own.box_rows = board->shape.box_rows;
    own.box_cols = board->shape.box_cols;
    own.rules = gm_lacks_boxes(board->shape) ? "latin" : NULL;
    own.each_rules = NULL;
    return own;
}

__attribute__((noinline)) const gm_rules **gm_parse_rules_of_call(gm_call *call, size_t count,
                                                                  gm_arena *arena) {
    const char *const *each = call->options.each_rules;
    gm_failure failure = {0};
    gm_rule_store store;
    char fault[GM_REASON_SIZE];
    const gm_rules **all = gm_allocate(arena, count, sizeof(gm_rules *), &failure);
    for (size_t i = 0; i < count && !gm_has_failed(&failure); i++) {
        if (i && !each) {
            all[i] = all[0];
        } else if (gm_parse_rules(&store, gm_shape_of_call(call),
                                  each ? each[i] : call->options.rules, fault)) {
            all[i] = gm_copy_rules(arena, &store.rules, &failure);
        } else {
            if (each)
                gm_reject(call, GM_ERROR_RULES, "each_rules[%zu]: %s", i, fault);
            else
                gm_reject(call, GM_ERROR_RULES, "rules: %s", fault);
            return NULL;
        }
    }
    return gm_end_call(call, gm_has_failed(&failure) ? GM_ERROR_MEMORY : GM_SUCCESS) ? NULL : all;
}

static gm_batch batch_of(const gm_options *options, const gm_puzzles *puzzles) {
    return (gm_batch){.options = options,
                      .count = puzzles->count,
                      .puzzles = puzzles->marks ? NULL : puzzles->cells,
                      .marks = puzzles->marks,
                      .rules = puzzles->rules};
}

gm_error gm_solve_puzzles(const gm_options *options, const gm_puzzles *puzzles, uint8_t *solutions,
                          gm_result *results) {
    return gm_solve_in_team(options, NULL, puzzles, solutions, results);
}

gm_error gm_solve_in_team(const gm_options *options, gm_count_team *team, const gm_puzzles *puzzles,
                          uint8_t *solutions, gm_result *results) {
    gm_options own = gm_options_on(options, puzzles->board);
    gm_batch batch = batch_of(&own, puzzles);
    batch.solutions = solutions;
    batch.results = results;
    batch.team = team;
    return gm_check_and_solve(batch);
}

gm_error gm_enumerate_puzzle(const gm_options *options, const gm_puzzle *puzzle,
                             gm_solution_fn *receive, void *context, gm_result *result) {
    gm_options own = gm_options_on(options, puzzle->board);
    uint8_t first[GM_MAX_CELLS];
    return gm_check_and_solve((gm_batch){&own, 1, puzzle->marks ? NULL : puzzle->cells, first,
                                         result, receive, context, puzzle->marks,
                                         .rules = puzzle->rules ? &puzzle->rules : NULL});
}

gm_error gm_minimize_puzzles(const gm_options *options, gm_symmetry symmetry,
                             const gm_puzzles *puzzles, bool *gave_up) {
    gm_options own = gm_options_on(options, puzzles->board);
    gm_call call;
    return gm_begin_call(&call, &own) ? gm_check_and_minimize(&call, batch_of(&own, puzzles),
                                                              symmetry, puzzles->cells, gave_up)
                                      : call.error;
}
