#include "generate/variants/variants.h"

#include "grid/rules/reading.h"

/* Seconds of work. Raising these changes no puzzle. */
static uint64_t most_attempts(unsigned side) {
    return side <= 9 ? 5000 : 10;
}

enum { ROUNDS_FROM_ROWS = 24 };

typedef struct attempt {
    gm_variant_solver solver;
    const gm_rules *given;
    gm_rule_store *store;
    gm_rules *rules;
    unsigned random_kinds;
    gm_random random;
} attempt;

/* Regions are made from the boxes, so those hold until there are some. */
static void begin_rules(attempt *it) {
    it->rules = gm_clear_rules(it->store, it->given->shape);
    for (const gm_rule *rule = it->given->rule; rule < it->given->rule + it->given->count; rule++)
        if (rule->kind != GM_NO_BOXES || !(it->random_kinds & GM_RANDOM_REGIONS))
            gm_add_rule(it->rules, *rule);
}

static void reshape_regions(attempt *it, const uint8_t *solution, uint16_t *regions) {
    uint8_t labels[GM_MAX_CELLS];
    size_t cells = gm_cells(it->rules->shape);
    gm_reshape_regions(it->rules->shape, solution, &it->random, regions);
    for (size_t cell = 0; cell < cells; cell++)
        labels[cell] = (uint8_t)regions[cell];
    begin_rules(it);
    gm_add_rule(it->rules, (gm_rule){.kind = GM_NO_BOXES});
    gm_read_regions(&(gm_rule_reader){.rules = it->rules}, labels, cells);
    gm_make_variant(it->solver.variant, it->rules);
}

/* Without boxes the regions start as the rows, which can trade only their ends. Few grids allow
 * that, so the grid is filled anew each time that the regions have had their turn. */
static void add_regions(attempt *it, uint8_t *solution) {
    gm_shape shape = it->rules->shape;
    unsigned side = gm_side(shape);
    uint16_t regions[GM_MAX_CELLS];
    for (unsigned cell = 0; cell < side * side; cell++)
        regions[cell] = (uint16_t)gm_box_of(shape, cell / side, cell % side);
    reshape_regions(it, solution, regions);
    for (unsigned round = 1; gm_lacks_boxes(shape) && round < ROUNDS_FROM_ROWS &&
                             gm_fill_variant(&it->solver, &it->random, solution);
         round++)
        reshape_regions(it, solution, regions);
}

/* Returns whether the puzzle meets the order. A lone cell in a cage would be a given. */
static bool make_puzzle(attempt *it, const gm_order *order, uint8_t *puzzle, uint8_t *solution) {
    unsigned cells = gm_cells(it->rules->shape), most = order->max_clues ? order->max_clues : cells;
    if (it->random_kinds & GM_RANDOM_REGIONS)
        add_regions(it, solution);
    if (it->random_kinds & GM_RANDOM_CAGES) {
        memset(puzzle, 0, cells);
        return !gm_draw_cages(&it->solver, solution, &it->random, it->rules);
    }
    uint32_t drawn = gm_random_below(&it->random, most - order->min_clues + 1);
    gm_thinning task = {.puzzle = memcpy(puzzle, solution, cells),
                        .random = it->random,
                        .target = order->min_clues + (order->max_clues ? drawn : 0),
                        .fewest = order->min_clues};
    gm_thin_variant(&it->solver, (gm_symmetry)order->symmetry, &task);
    return task.clues <= most;
}

gm_error gm_make_variant_puzzle(const gm_options *options, const gm_order *order,
                                const gm_rules *given, unsigned random_kinds, uint64_t id,
                                uint8_t *puzzle, uint8_t *solution, gm_rule_store *store) {
    gm_variant *variant = GM_ROOM_FOR_VARIANT(given->shape);
    attempt it = {gm_variant_solver_for(options, variant), given, store,
                  .random_kinds = random_kinds};
    for (uint64_t number = 0; number < most_attempts(gm_side(given->shape)); number++) {
        begin_rules(&it);
        gm_make_variant(variant, it.rules);
        it.random = gm_stream_for(gm_stream_for(options->seed, id).state, number);
        if (!gm_fill_variant(&it.solver, &it.random, solution))
            break;
        if (make_puzzle(&it, order, puzzle, solution) && !it.solver.error)
            return GM_SUCCESS;
        gm_tell_progress(options, GM_ATTEMPTS, 1);
    }
    return it.solver.error ? it.solver.error : GM_ERROR_OUT_OF_REACH;
}
