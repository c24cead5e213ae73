#include "analysis/analysis.h"
#include "api/arguments.h"
#include "api/proving.h"
#include "solver/solve.h"
#include "threads/stack.h"

typedef struct whole {
    uint32_t wanted;
    uint8_t *redundant;
    gm_analysis *analyses;
} whole;

static gm_error analyze_one(void *context, const gm_options *options, size_t index,
                            const uint8_t *puzzle, gm_status status, const uint8_t *solution) {
    const whole *all = context;
    size_t offset = index * gm_cells(gm_shape_in(options));
    all->analyses[index].status = status;
    return gm_analyze_solved(options, all->wanted, puzzle, solution,
                             all->redundant ? all->redundant + offset : NULL,
                             &all->analyses[index]);
}

gm_error gm_analyze(const gm_options *options, uint32_t wanted, size_t count,
                    const uint8_t *puzzles, uint8_t *redundant, gm_analysis *analyses) {
    gm_options complete;
    if (!gm_adopt_options(options, &complete) || wanted >= 2 * GM_BACKDOORS ||
        (count && (!analyses || (wanted & GM_REDUNDANT && !redundant))) ||
        !gm_grids_in_range(gm_shape_in(&complete), puzzles, count))
        return GM_ERROR_ARGUMENT;
    gm_options proving = gm_proving_options(&complete);
    gm_batch largest = {.options = &proving, .count = GM_PROVEN_AT_ONCE};
    if (gm_stack_left() < gm_solving_stack_bytes(&largest) + GM_ANALYSIS_STACK_BYTES)
        return GM_ERROR_STACK;
    return gm_each_proven(&complete, count, puzzles, GM_PROVEN_AT_ONCE, analyze_one,
                          &(whole){wanted, redundant, analyses});
}
