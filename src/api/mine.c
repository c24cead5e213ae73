#include "api/mine.h"

#include <stdlib.h>
#include <string.h>

#include "api/arguments.h"
#include "api/proving.h"
#include "canon/minlex.h"
#include "generate/mining/neighbours.h"
#include "generate/pattern.h"
#include "grid/validate.h"
#include "rating/rate.h"
#include "solver/solve.h"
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
    gm_options complete;
    if (!gm_adopt_options(options, &complete) || minus > GM_MOST_CHANGES ||
        plus > GM_MOST_CHANGES || !gm_grids_in_range(gm_shape_in(&complete), puzzle, 1))
        return GM_ERROR_ARGUMENT;
    neighbour_filter it = {gm_shape_in(&complete), puzzle, .receive = receive, .context = context};
    if (!gm_has_minlex(it.shape))
        return GM_ERROR_SIZE;
    if (gm_has_clash(it.shape, puzzle))
        return GM_ERROR_CLASH;
    if (!has_stack(&complete))
        return GM_ERROR_STACK;
    it.is_out_of_memory =
        gm_key_set_add(&it.classes, gm_class_key(it.shape, puzzle), NULL) == GM_NO_ROOM;
    gm_error error = gm_each_neighbour(
        &complete, puzzle, (gm_move){minus, plus, GM_ANY_CELL, GM_ANY_CELL}, pass_if_new, &it);
    gm_key_set_free(&it.classes);
    return it.is_out_of_memory ? GM_ERROR_MEMORY : error;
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
    return receive ? gm_keyed_neighbours(options, puzzle, minus, plus, drop_key,
                                         &(caller){receive, context})
                   : GM_ERROR_ARGUMENT;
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

static gm_error check_start(void *context, const gm_options *options, size_t index,
                            const uint8_t *puzzle, gm_status status, const uint8_t *solution) {
    (void)options, (void)index, (void)solution;
    const gm_mining *mining = context;
    bool is_fit = status == GM_UNIQUE && gm_is_within_pattern(mining->pattern, puzzle);
    return is_fit ? GM_SUCCESS : GM_ERROR_ARGUMENT;
}

static bool adopt_mining(const gm_mining *given, gm_mining *mining) {
    *mining = (gm_mining)GM_MINING_INIT;
    if (given && (given->size < SMALLEST_MINING || given->size > sizeof *mining))
        return false;
    if (given)
        memcpy(mining, given, given->size);
    return mining->goal <= GM_FEW_CLUES && (mining->rounds || mining->seconds > 0) &&
           gm_grids_in_range(CLASSIC, mining->starts, mining->start_count) &&
           gm_grids_in_range(CLASSIC, mining->known, mining->known_count);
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
    gm_options complete;
    gm_mining order;
    if (!gm_adopt_options(options, &complete) || !adopt_mining(mining, &order) || !finds ||
        !count || capacity > GM_MOST_MINED)
        return GM_ERROR_ARGUMENT;
    *count = 0;
    if (gm_side(gm_shape_in(&complete)) != 9)
        return GM_ERROR_SIZE;
    if (order.pattern && gm_flaw_of_pattern(CLASSIC, order.pattern))
        return GM_ERROR_OUT_OF_REACH;
    gm_miner miner;
    gm_key_set known = {0};
    gm_error error = gm_open_miner(&miner, &complete,
                                   (gm_mining_task){(gm_goal)order.goal, capacity, order.pattern,
                                                    order.starts, order.start_count, &known});
    if (!error)
        error = gm_each_proven(&complete, order.start_count, order.starts, GM_PROVEN_AT_ONCE,
                               check_start, &order);
    error = error ? error : list_classes(order.known, order.known_count, &known);
    error = error ? error : mine_for(&miner, &order);
    error = error ? error : gm_list_finds(&miner, finds, count);
    gm_free_miner(&miner);
    gm_key_set_free(&known);
    return error;
}
