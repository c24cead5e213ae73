#include "canon/minlex.h"
#include "canon/transform.h"
#include "lab/search.h"
#include "rating/rate.h"
#include "solver/budget.h"

enum { SHUFFLES = 16 };

gm_error gm_effort_of(const gm_options *options, const uint8_t *puzzle, double *effort) {
    const gm_shape nine = {3, 3};
    uint8_t canonical[81], forms[SHUFFLES][81], solutions[SHUFFLES][81];
    gm_result results[SHUFFLES];
    gm_minlex(nine, puzzle, canonical);
    for (uint64_t i = 0; i < SHUFFLES; i++) {
        gm_random random = gm_stream_for(0, i);
        gm_transform transform = gm_random_transform(nine, &random);
        gm_apply_transform(&transform, canonical, forms[i]);
    }
    char fault[GM_STRATEGY_FAULT_SIZE];
    gm_strategy norvig;
    gm_options fixed = GM_OPTIONS_INIT;
    fixed.cancel = options->cancel;
    fixed.max_guesses = options->max_guesses;
    gm_parse_strategy("norvig", &norvig, fault);
    gm_error error = gm_lab_run_batch(&(gm_batch){.options = &fixed,
                                                  .count = SHUFFLES,
                                                  .puzzles = forms[0],
                                                  .solutions = solutions[0],
                                                  .results = results},
                                      &norvig);
    error = error ? error : gm_check_budget(&fixed, results, SHUFFLES);
    *effort = 0;
    for (size_t i = 0; i < SHUFFLES && !error; i++)
        *effort += (double)results[i].guesses / (double)SHUFFLES;
    return error;
}
