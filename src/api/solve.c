#include "solver/solve.h"
#include "api/arguments.h"
#include "grid/validate.h"

static gm_error check_and_run(gm_batch batch) {
    gm_options options;
    if (!gm_adopt_options(batch.options, &options) || gm_side(gm_shape_in(&options)) != 9 ||
        !gm_grids_in_range(gm_shape_in(&options), batch.puzzles, batch.count) ||
        (batch.count && (!batch.solutions || !batch.results)))
        return GM_ERROR_ARGUMENT;
    batch.options = &options;
    return gm_run_batch(&batch);
}

gm_error gm_solve_batch(const gm_options *options, size_t count, const uint8_t *puzzles,
                        uint8_t *solutions, gm_result *results) {
    return check_and_run((gm_batch){.options = options,
                                    .count = count,
                                    .puzzles = puzzles,
                                    .solutions = solutions,
                                    .results = results});
}

gm_error gm_enumerate(const gm_options *options, const uint8_t *puzzle, gm_solution_fn *receive,
                      void *context, gm_result *result) {
    uint8_t first[GM_MAX_CELLS];
    if (!receive)
        return GM_ERROR_ARGUMENT;
    return check_and_run((gm_batch){.options = options,
                                    .count = 1,
                                    .puzzles = puzzle,
                                    .solutions = first,
                                    .results = result,
                                    .receive = receive,
                                    .context = context});
}

gm_error gm_validate(const gm_options *options, const uint8_t *puzzle, gm_clash *clashes,
                     size_t capacity, size_t *count) {
    gm_options complete;
    if (!gm_adopt_options(options, &complete) || !count || (capacity && !clashes) ||
        !gm_grids_in_range(gm_shape_in(&complete), puzzle, 1))
        return GM_ERROR_ARGUMENT;
    *count = gm_find_clashes(gm_shape_in(&complete), puzzle, clashes, capacity);
    return GM_SUCCESS;
}
