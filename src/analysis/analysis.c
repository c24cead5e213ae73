#include "analysis/analysis.h"

#include <string.h>

#include "analysis/backdoors.h"
#include "analysis/depth.h"
#include "canon/minlex.h"
#include "solver/budget.h"
#include "solver/solve.h"

enum { BATCH = 32 };

static gm_error find_redundant(const gm_options *options, const uint8_t *puzzle,
                               uint8_t *redundant) {
    size_t cells = gm_cells(gm_shape_in(options)), left_out[BATCH];
    uint8_t trials[BATCH * GM_MAX_CELLS], solutions[BATCH * GM_MAX_CELLS];
    gm_result results[BATCH];
    gm_error error = GM_SUCCESS;
    for (size_t cell = 0; cell < cells && !error;) {
        size_t count = 0;
        for (; cell < cells && count < BATCH; cell++) {
            if (!puzzle[cell])
                continue;
            memcpy(trials + count * cells, puzzle, cells);
            trials[count * cells + cell] = 0;
            left_out[count++] = cell;
        }
        gm_batch batch = {.options = options,
                          .count = count,
                          .puzzles = trials,
                          .solutions = solutions,
                          .results = results};
        error = count ? gm_run_batch(&batch) : GM_SUCCESS;
        error = error ? error : gm_check_budget(options, results, count);
        for (size_t i = 0; i < count && !error; i++)
            redundant[left_out[i]] = results[i].status == GM_UNIQUE ? puzzle[left_out[i]] : 0;
    }
    return error;
}

gm_error gm_analyze_solved(const gm_options *options, uint32_t wanted, const uint8_t *puzzle,
                           const uint8_t *solution, uint8_t *redundant, gm_analysis *found) {
    gm_shape shape = gm_shape_in(options);
    if (wanted & GM_REDUNDANT)
        memset(redundant, 0, gm_cells(shape));
    if (found->status == GM_INVALID || !gm_has_minlex(shape))
        wanted &= ~(uint32_t)GM_AUTOMORPHISMS;
    if (found->status != GM_UNIQUE)
        wanted &= GM_AUTOMORPHISMS;
    if (gm_side(shape) != 9)
        wanted &= GM_AUTOMORPHISMS | GM_REDUNDANT;
    *found = (gm_analysis){.status = found->status, .known = wanted};

    if (wanted & GM_AUTOMORPHISMS)
        found->automorphisms = gm_automorphisms(shape, puzzle);
    gm_error error =
        wanted & GM_REDUNDANT ? find_redundant(options, puzzle, redundant) : GM_SUCCESS;
    if (error == GM_ERROR_GAVE_UP) {
        memset(redundant, 0, gm_cells(shape));
        found->status = GM_GAVE_UP;
        found->known &= GM_AUTOMORPHISMS;
        return GM_SUCCESS;
    }
    if (error || !(wanted & (GM_TRIAL_DEPTH | GM_BACKDOORS)))
        return error;
    gm_candidate_grid grid;
    gm_start_candidates(&grid, puzzle);
    gm_place_singles(&grid);
    if (wanted & GM_TRIAL_DEPTH)
        error = gm_trial_depth(options, &grid, &found->trial_depth);
    return !error && wanted & GM_BACKDOORS ? gm_find_backdoors(options, &grid, solution, found)
                                           : error;
}
