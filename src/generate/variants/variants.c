#include "generate/variants/variants.h"

#include "grid/rules/reading.h"

/* Seconds of work. Raising these changes no puzzle. */
static uint64_t most_attempts(unsigned side) {
    return side <= 9 ? 5000 : 10;
}

typedef struct attempt {
    gm_variant_solver solver;
    gm_rules *rules;
    unsigned random_kinds;
    gm_random random;
} attempt;

static void add_regions(attempt *it, const uint8_t *solution) {
    uint16_t regions[GM_MAX_CELLS];
    uint8_t labels[GM_MAX_CELLS];
    size_t cells = gm_cells(it->rules->shape);
    gm_draw_regions(it->rules->shape, solution, &it->random, regions);
    for (size_t cell = 0; cell < cells; cell++)
        labels[cell] = (uint8_t)regions[cell];
    gm_add_rule(it->rules, (gm_rule){.kind = GM_NO_BOXES});
    gm_read_regions(&(gm_rule_reader){.rules = it->rules}, labels, cells);
    gm_make_variant(it->solver.variant, it->rules);
}

/* Returns whether the puzzle meets the order. A lone cell in a cage would be a given. */
static bool make_puzzle(attempt *it, const gm_order *order, uint8_t *puzzle,
                        const uint8_t *solution) {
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
    gm_variant variant;
    attempt it = {gm_variant_solver_for(options, &variant), .random_kinds = random_kinds};
    for (uint64_t number = 0; number < most_attempts(gm_side(given->shape)); number++) {
        it.rules = gm_clear_rules(store, given->shape);
        for (size_t i = 0; i < given->count; i++)
            gm_add_rule(it.rules, given->rule[i]);
        gm_make_variant(&variant, it.rules);
        it.random = gm_stream_for(gm_stream_for(options->seed, id).state, number);
        if (!gm_fill_variant(&it.solver, &it.random, solution))
            break;
        if (make_puzzle(&it, order, puzzle, solution) && !it.solver.error)
            return GM_SUCCESS;
        gm_tell_progress(options, GM_ATTEMPTS, 1);
    }
    return it.solver.error ? it.solver.error : GM_ERROR_OUT_OF_REACH;
}
