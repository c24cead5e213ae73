#include "api/mine.h"

#include <stdlib.h>
#include <string.h>

#include "api/generate.h"
#include "api/proving.h"
#include "canon/minlex.h"
#include "generate/mining/neighbours.h"
#include "grid/validate.h"
#include "rating/rate.h"
#include "solver/solve.h"
#include "threads/parallel.h"
#include "threads/stack.h"

#define CLASSIC ((gm_shape){3, 3})

/* The smallest that a caller may have. */
#define SMALLEST_MINING (offsetof(gm_mining, known_count) + sizeof(size_t))

static bool has_stack(const gm_options *options) {
    gm_options proving = gm_proving_options(options);
    size_t solving = gm_solving_stack_bytes(&(gm_batch){.options = &proving, .count = SIZE_MAX});
    return gm_stack_left() >= solving + (128 << 10) && gm_stack_left() >= GM_RATING_STACK_BYTES;
}

typedef struct neighbour_filter {
    gm_shape shape;
    const uint8_t *source;
    gm_key_set classes;
    gm_neighbour_fn *receive;
    void *context;
    bool is_out_of_memory;
} neighbour_filter;

static int pass_if_new(void *context, const uint8_t *puzzle) {
    neighbour_filter *it = context;
    if (memcmp(puzzle, it->source, gm_cells(it->shape)) == 0)
        return 0;
    gm_key key = gm_class_key(it->shape, puzzle);
    gm_addition addition = gm_key_set_add(&it->classes, key, NULL);
    it->is_out_of_memory |= addition == GM_NO_ROOM;
    return addition == GM_ADDED ? it->receive(it->context, puzzle, key) : it->is_out_of_memory;
}

gm_error gm_keyed_neighbours(const gm_options *options, const uint8_t *puzzle, unsigned minus,
                             unsigned plus, gm_neighbour_fn *receive, void *context) {
    gm_call call;
    if (!gm_begin_plain_call(&call, options) || !gm_require(&call, receive, "receive is NULL") ||
        !gm_require(&call, minus <= GM_MOST_CHANGES && plus <= GM_MOST_CHANGES,
                    "minus and plus are at most 3") ||
        !gm_check_grids(&call, puzzle, 1, "puzzle") ||
        !gm_check_size(&call, gm_has_minlex(gm_shape_of_call(&call)), GM_SIZES_WITH_NEIGHBOURS) ||
        !gm_check_no_clash(&call, puzzle))
        return call.error;
    if (!has_stack(&call.options))
        return gm_end_call(&call, GM_ERROR_STACK);
    neighbour_filter it = {gm_shape_of_call(&call), puzzle, .receive = receive, .context = context};
    it.is_out_of_memory =
        gm_key_set_add(&it.classes, gm_class_key(it.shape, puzzle), NULL) == GM_NO_ROOM;
    gm_error error = gm_each_neighbour(
        &call.options, puzzle, (gm_move){minus, plus, GM_ANY_CELL, GM_ANY_CELL}, pass_if_new, &it);
    gm_key_set_free(&it.classes);
    return gm_end_call(&call, it.is_out_of_memory ? GM_ERROR_MEMORY : error);
}

typedef struct caller {
    gm_solution_fn *receive;
    void *context;
} caller;

static int drop_key(void *context, const uint8_t *puzzle, gm_key key) {
    (void)key;
    const caller *it = context;
    return it->receive(it->context, puzzle);
}

gm_error gm_neighbours(const gm_options *options, const uint8_t *puzzle, unsigned minus,
                       unsigned plus, gm_solution_fn *receive, void *context) {
    return gm_keyed_neighbours(options, puzzle, minus, plus, receive ? drop_key : NULL,
                               &(caller){receive, context});
}

bool gm_is_within_pattern(const uint8_t *pattern, const uint8_t *puzzle) {
    for (size_t cell = 0; cell < 81 && pattern; cell++)
        if (puzzle[cell] && !pattern[cell])
            return false;
    return true;
}

gm_error gm_open_miner(gm_miner *miner, const gm_options *options, gm_mining_task task) {
    gm_error error = gm_start_miner(miner, options, task);
    return error || has_stack(options) ? error : GM_ERROR_STACK;
}

static gm_error find_not_unique(void *first, const gm_options *options, size_t index,
                                const uint8_t *puzzle, gm_status status, const uint8_t *solution) {
    (void)options, (void)puzzle, (void)solution;
    if (status == GM_UNIQUE)
        return GM_SUCCESS;
    gm_lower_to(first, index);
    return GM_ERROR_ARGUMENT;
}

static gm_error check_starts(gm_call *call, const gm_mining *mining) {
    size_t first = SIZE_MAX;
    gm_error error = gm_each_proven(&call->options, mining->start_count, mining->starts,
                                    GM_PROVEN_AT_ONCE, find_not_unique, &first);
    gm_options proving = gm_proving_options(&call->options);
    gm_result result;
    if (first != SIZE_MAX &&
        !gm_solve(&proving, mining->starts + 81 * first, (uint8_t[81]){0}, &result))
        gm_reject(call, result.status == GM_GAVE_UP ? GM_ERROR_GAVE_UP : GM_ERROR_ARGUMENT,
                  "starts[%zu]: %s", first, gm_status_name((gm_status)result.status));
    for (size_t i = 0; i < mining->start_count && !error && !call->error; i++)
        if (!gm_is_within_pattern(mining->pattern, mining->starts + 81 * i))
            gm_reject(call, GM_ERROR_ARGUMENT, "starts[%zu]: it has clues outside the pattern", i);
    return gm_end_call(call, error);
}

static bool adopt_mining(gm_call *call, const gm_mining *given, gm_mining *mining) {
    gm_pattern pattern = {0};
    *mining = (gm_mining)GM_MINING_INIT;
    if (!gm_adopt_struct(call, "gm_mining", given, SMALLEST_MINING, mining, sizeof *mining))
        return false;
    if (mining->pattern) {
        pattern.side = 9;
        memcpy(pattern.cells, mining->pattern, 81);
    }
    return gm_require(call, mining->goal <= GM_FEW_CLUES, "the goal is no gm_goal") &&
           gm_require(call, mining->rounds || mining->seconds > 0,
                      "rounds or seconds must be above 0") &&
           gm_check_size(call, gm_side(gm_shape_of_call(call)) == 9, GM_SIZES_MINED) &&
           gm_check_grids(call, mining->starts, mining->start_count, "starts") &&
           gm_check_grids(call, mining->known, mining->known_count, "known") &&
           gm_check_pattern(call, &pattern);
}

static gm_error list_classes(const uint8_t *puzzles, size_t count, gm_key_set *classes) {
    for (const uint8_t *puzzle = puzzles; count--; puzzle += 81)
        if (!gm_has_clash(CLASSIC, puzzle) &&
            gm_key_set_add(classes, gm_class_key(CLASSIC, puzzle), NULL) == GM_NO_ROOM)
            return GM_ERROR_MEMORY;
    return GM_SUCCESS;
}

static gm_error mine_for(gm_miner *miner, const gm_mining *mining) {
    gm_error error = GM_SUCCESS;
    uint64_t start = gm_now_ns();
    while (!error &&
           !gm_has_reached_limit(miner, mining->rounds, mining->seconds, gm_now_ns() - start))
        error = gm_mine_round(miner);
    return error;
}

gm_error gm_mine(const gm_options *options, const gm_mining *mining, size_t capacity,
                 gm_mined *finds, size_t *count) {
    gm_call call;
    gm_mining order;
    if (count)
        *count = 0;
    if (!gm_begin_plain_call(&call, options) || !gm_check_pointer(&call, finds, 1, "finds") ||
        !gm_check_pointer(&call, count, 1, "count") ||
        !gm_require(&call, capacity <= GM_MOST_MINED, "at most a million puzzles can be mined") ||
        !adopt_mining(&call, mining, &order))
        return call.error;
    gm_miner miner;
    gm_key_set known = {0};
    gm_error error = gm_open_miner(&miner, &call.options,
                                   (gm_mining_task){(gm_goal)order.goal, capacity, order.pattern,
                                                    order.starts, order.start_count, &known});
    error = error ? error : check_starts(&call, &order);
    error = error ? error : list_classes(order.known, order.known_count, &known);
    error = error ? error : mine_for(&miner, &order);
    error = error ? error : gm_list_finds(&miner, finds, count);
    gm_free_miner(&miner);
    gm_key_set_free(&known);
    return gm_end_call(&call, error);
}
