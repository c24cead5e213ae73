#include "analysis/analysis.h"
#include "api/call.h"
#include "api/proving.h"
#include "solver/solve.h"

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
    gm_call call;
    if (!gm_begin_plain_call(&call, options) ||
        !gm_require(&call, wanted < 2 * GM_BACKDOORS, "wanted is no sum of topics") ||
        !gm_check_pointer(&call, analyses, count, "analyses") ||
        !gm_check_pointer(&call, redundant, wanted & GM_REDUNDANT ? count : 0, "redundant") ||
        !gm_check_grids(&call, puzzles, count, "puzzles"))
        return call.error;
    gm_options proving = gm_proving_options(&call.options);
    gm_batch largest = {.options = &proving, .count = GM_PROVEN_AT_ONCE};
    if (!gm_check_stack(&call, gm_solving_stack_bytes(&largest) + GM_ANALYSIS_STACK_BYTES))
        return call.error;
    return gm_end_call(&call, gm_each_proven(&call.options, count, puzzles, GM_PROVEN_AT_ONCE,
                                             analyze_one, &(whole){wanted, redundant, analyses}));
}
