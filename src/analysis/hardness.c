#include "analysis/hardness.h"

#include "analysis/closure.h"
#include "rating/rate.h"

/* A rating follows the easiest steps, so a candidate that takes more sweeps than this to refute is
 * ignored. */
enum { MOST_SWEEPS = 8 };

/* Resistance is SCALE / ease, so it is 5,000 where no candidate can be refuted. */
enum { SCALE = 100000, LEAST_EASE = 20 };

static bool is_solved(const gm_closure *at, const gm_candidate_grid *grid) {
    return gm_count_alive(at) == gm_count_cells(grid->open);
}

static void start_grid(gm_candidate_grid *grid, const uint8_t *puzzle) {
    gm_start_candidates(grid, puzzle);
    gm_place_singles(grid);
}

bool gm_is_solved_within(const gm_options *options, const uint8_t *puzzle, unsigned sweeps) {
    gm_candidate_grid grid;
    gm_prober prober;
    gm_closure at;
    start_grid(&grid, puzzle);
    if (!grid.open)
        return true;
    gm_start_closure(&prober, (gm_isa)options->isa, &grid, &at);
    gm_settle(&prober, &at, sweeps);
    return is_solved(&at, &grid);
}

static void remove_failed(const gm_prober *prober, const gm_closure *at, gm_candidate_grid *grid) {
    for (unsigned node = 0; node < prober->network.count; node++) {
        unsigned candidate = prober->network.candidate[node];
        if (!gm_is_alive(at, node))
            gm_remove_candidate(grid, candidate / 9, candidate % 9);
    }
}

/* For a closure that has stalled. Each false candidate that trials refute adds to the `ease`, and
 * twice as much for each sweep sooner. The result falls as the ease grows. */
static unsigned resistance(const gm_prober *prober, const gm_closure *at, const uint8_t *solution) {
    unsigned ease = LEAST_EASE;
    gm_closure trial;
    for (unsigned node = 0; node < prober->network.count; node++) {
        unsigned candidate = prober->network.candidate[node];
        if (!gm_is_alive(at, node) || solution[candidate / 9] == candidate % 9 + 1)
            continue;
        gm_suppose_node(prober, at, node, &trial);
        unsigned sweeps = gm_settle(prober, &trial, MOST_SWEEPS);
        ease += gm_is_dead(&trial) ? 1U << (MOST_SWEEPS - sweeps) : 0;
    }
    return SCALE / ease;
}

unsigned gm_hardness(const gm_options *options, const uint8_t *puzzle, const uint8_t *solution) {
    gm_candidate_grid grid;
    gm_prober prober;
    gm_closure at;
    unsigned sweeps = 0;
    /* Patterns are applied between closures, or a puzzle that needs only a subset or a unique
     * rectangle would count as deep. */
    for (start_grid(&grid, puzzle); grid.open;) {
        gm_start_closure(&prober, (gm_isa)options->isa, &grid, &at);
        sweeps += gm_settle(&prober, &at, GM_UNTIL_STALLED);
        if (is_solved(&at, &grid))
            break;
        remove_failed(&prober, &at, &grid);
        gm_place_singles(&grid);
        if (!gm_apply_patterns(options, &grid))
            return GM_DEEP + resistance(&prober, &at, solution);
    }
    return sweeps < GM_DEEP ? sweeps : GM_DEEP - 1;
}
