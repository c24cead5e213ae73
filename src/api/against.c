/* Leaving out the classes of solutions that a user has already, by the key of data sets. */
#include "api/plan.h"

#include <stdlib.h>

#include "api/puzzles.h"
#include "dataset/entry.h"
#include "threads/parallel.h"

/* Puzzles that are solved at once. */
enum { BLOCK = 4096, KEYS_A_SLICE = 256 };

static bool is_excluded(const gm_recipe *recipe, const gm_rules *rules, const uint8_t *grid) {
    gm_board board = {.shape = recipe->shape};
    return gm_key_set_has(
        &((const gm_plan *)recipe)->excluded,
        gm_key_of_solution_class(&(gm_puzzle){&board, grid, .rules = rules}, grid), NULL);
}

typedef struct block {
    gm_puzzles puzzles;
    uint8_t *solutions;
    gm_result results[BLOCK];
    gm_key keys[BLOCK];
    const gm_rules *plan_rules[BLOCK];
    bool is_known[BLOCK];
} block;

static gm_error make_keys(void *context, size_t first, size_t count) {
    block *it = context;
    for (size_t i = first, cells = gm_cells(it->puzzles.board->shape); i < first + count; i++) {
        gm_puzzle puzzle = gm_puzzle_at(&it->puzzles, i);
        if (it->results[i].status == GM_UNIQUE)
            it->keys[i] = gm_key_of_solution_class(&puzzle, it->solutions + i * cells);
    }
    return GM_SUCCESS;
}

static gm_error exclude_block(const gm_options *options, gm_plan *plan, block *it) {
    gm_error error = gm_solve_puzzles(options, &it->puzzles, it->solutions, it->results);
    if (!error)
        error = gm_in_parallel(options, it->puzzles.count, KEYS_A_SLICE, make_keys, it);
    for (size_t i = 0; i < it->puzzles.count && !error; i++) {
        if (it->results[i].status != GM_UNIQUE)
            continue;
        gm_addition addition = gm_key_set_add(&plan->excluded, it->keys[i], NULL);
        if (addition == GM_NO_ROOM)
            return GM_ERROR_MEMORY;
        it->is_known[i] = true;
        plan->recipe.excludes = is_excluded;
        plan->excluded_count += addition == GM_ADDED;
        plan->excluded_digest +=
            addition == GM_ADDED ? gm_mix(it->keys[i].low) ^ it->keys[i].high : 0;
    }
    return error;
}

static const char *fault_of(const gm_result *result) {
    return result->status == GM_MULTIPLE  ? "it has several solutions"
           : result->status == GM_GAVE_UP ? "the guesses ran out"
                                          : "it has no solution";
}

size_t gm_exclude_solutions(gm_call *call, gm_plan *plan, const gm_puzzles *puzzles,
                            const char **why) {
    const gm_recipe *recipe = &plan->recipe;
    if (!puzzles->count || gm_side(puzzles->board->shape) != gm_side(recipe->shape))
        return puzzles->count;
    gm_options options = call->options;
    options.limit = 2;
    options.progress = NULL;
    gm_board own_board = {recipe->shape, puzzles->board->alphabet};
    block *it = malloc(sizeof *it + (size_t)BLOCK * gm_cells(recipe->shape));
    gm_error error = it ? GM_SUCCESS : GM_ERROR_MEMORY;
    size_t known = 0;
    for (size_t first = 0; known == first && first < puzzles->count && !error; first += BLOCK) {
        it->solutions = (uint8_t *)(it + 1);
        size_t left = puzzles->count - first;
        it->puzzles = gm_some_puzzles(puzzles, first, left < BLOCK ? left : BLOCK);
        memset(it->is_known, 0, sizeof it->is_known);
        error = exclude_block(&options, plan, it);
        if (!error && !puzzles->has_own_rules && recipe->rules && recipe->rules->count) {
            for (size_t i = 0; i < it->puzzles.count; i++)
                it->plan_rules[i] = recipe->rules;
            it->puzzles.rules = it->plan_rules;
            it->puzzles.board = &own_board;
            error = exclude_block(&options, plan, it);
        }
        while (!error && known < first + it->puzzles.count && it->is_known[known - first])
            known++;
        if (!error && known < first + it->puzzles.count)
            *why = fault_of(&it->results[known - first]);
    }
    free(it);
    return gm_end_call(call, error) ? puzzles->count : known;
}
