#include "analysis/analysis.h"
#include "api/arguments.h"
#include "api/parallel.h"
#include "api/stack.h"
#include "solver/solve.h"

enum { BATCH = 32 };

typedef struct whole {
    gm_options proving;
    uint32_t wanted;
    const uint8_t *puzzles;
    uint8_t *redundant;
    gm_analysis *analyses;
} whole;

static gm_error analyze_slice(void *context, size_t first, size_t count) {
    const whole *all = context;
    size_t cells = gm_cells(gm_shape_in(&all->proving));
    uint8_t solutions[BATCH * GM_MAX_CELLS];
    gm_result results[BATCH];
    gm_options alone = all->proving;
    alone.threads = 1;
    gm_error error = GM_SUCCESS;
    for (size_t i = 0; i < count && !error; i++) {
        size_t offset = (first + i) * cells;
        if (i % BATCH == 0)
            error = gm_solve_batch(&alone, count - i < BATCH ? count - i : BATCH,
                                   all->puzzles + offset, solutions, results);
        if (error)
            return error;
        all->analyses[first + i].status = results[i % BATCH].status;
        error = gm_analyze_solved(
            &alone, all->wanted, all->puzzles + offset, solutions + i % BATCH * cells,
            all->redundant ? all->redundant + offset : NULL, &all->analyses[first + i]);
    }
    return error;
}

gm_error gm_analyze(const gm_options *options, uint32_t wanted, size_t count,
                    const uint8_t *puzzles, uint8_t *redundant, gm_analysis *analyses) {
    whole all = {
        .wanted = wanted, .puzzles = puzzles, .redundant = redundant, .analyses = analyses};
    if (!gm_adopt_options(options, &all.proving) || wanted >= 2 * GM_BACKDOORS ||
        (count && (!analyses || (wanted & GM_REDUNDANT && !redundant))) ||
        !gm_grids_in_range(gm_shape_in(&all.proving), puzzles, count))
        return GM_ERROR_ARGUMENT;
    all.proving.limit = 2;
    all.proving.max_guesses = GM_UNLIMITED;
    all.proving.engine = NULL;
    gm_batch largest = {.options = &all.proving, .count = BATCH};
    if (gm_stack_left() < gm_solving_stack_bytes(&largest) + GM_ANALYSIS_STACK_BYTES)
        return GM_ERROR_STACK;
    return gm_in_parallel(&all.proving, count, BATCH, analyze_slice, &all);
}
