#include "api/proving.h"

#include "solver/search.h"
#include "threads/parallel.h"

typedef struct whole {
    gm_options proving;
    const uint8_t *puzzles;
    gm_proven_fn *visit;
    void *context;
} whole;

gm_options gm_proving_options(const gm_options *complete) {
    gm_options proving = *complete;
    proving.limit = 2;
    proving.engine = NULL;
    proving.threads = 1;
    return proving;
}

static gm_error prove_slice(void *context, size_t first, size_t count) {
    const whole *all = context;
    size_t cells = gm_cells(gm_shape_in(&all->proving));
    uint8_t solutions[GM_PROVEN_AT_ONCE * GM_MAX_CELLS];
    gm_result results[GM_PROVEN_AT_ONCE];
    gm_error error = GM_SUCCESS;
    for (size_t i = 0; i < count && !error; i++) {
        const uint8_t *puzzle = all->puzzles + (first + i) * cells;
        size_t slot = i % GM_PROVEN_AT_ONCE, left = count - i;
        if (!slot)
            error =
                gm_solve_batch(&all->proving, left < GM_PROVEN_AT_ONCE ? left : GM_PROVEN_AT_ONCE,
                               puzzle, solutions, results);
        if (error || gm_is_cancelled(&all->proving))
            return error ? error : GM_ERROR_CANCELLED;
        error = all->visit(all->context, &all->proving, first + i, puzzle,
                           (gm_status)results[slot].status, solutions + slot * cells);
    }
    return error;
}

gm_error gm_each_proven(const gm_options *complete, size_t count, const uint8_t *puzzles,
                        size_t grain, gm_proven_fn *visit, void *context) {
    whole all = {gm_proving_options(complete), puzzles, visit, context};
    return gm_in_parallel(complete, count, grain, prove_slice, &all);
}
