#include "solver/variant/checks/checks.h"

/* A check has helped if it refutes the node, or removes one in so many of the spare candidates. */
enum { HELPFUL_SHARE = 8 };

/* In dead ends. The least effort halves when a check helps, and grows by a quarter when it does
 * not, so that it settles where about one run in four helps. */
enum { FIRST_LEAST_EFFORT = 64, HIGHEST_LEAST_EFFORT = 4096, ROUND_EFFORT = 16 };

/* `rounds` is how long a check that can go on for ever is to try. */
typedef bool check(gm_checks *in, uint16_t *candidates, uint64_t rounds);

static bool reach_totals(gm_checks *in, uint16_t *candidates, uint64_t rounds) {
    (void)rounds;
    return gm_reach_totals(in->model, candidates);
}

static bool relax(gm_checks *in, uint16_t *candidates, uint64_t rounds) {
    return gm_relax(in->model, &in->multipliers, candidates, rounds);
}

static bool solve_congruences(gm_checks *in, uint16_t *candidates, uint64_t rounds) {
    (void)rounds;
    return gm_solve_congruences(in->model, candidates);
}

void gm_start_checks(gm_checks *checks, const gm_model *model, unsigned stage) {
    checks->model = model;
    checks->stage = stage;
    for (size_t i = 0; i < GM_CHECKS; i++)
        checks->least_effort[i] = FIRST_LEAST_EFFORT;
    gm_clear_multipliers(model, &checks->multipliers);
}

static unsigned count_spare(const gm_model *model, const uint16_t *candidates) {
    unsigned spare = 0;
    for (unsigned cell = 0; cell < model->cells; cell++)
        spare += gm_count_bits(candidates[cell]) - 1;
    return spare;
}

static bool run_if_due(gm_checks *in, check *run, uint32_t *least, uint16_t *candidates,
                       uint64_t effort) {
    if (effort < *least)
        return true;
    unsigned before = count_spare(in->model, candidates);
    bool is_possible = run(in, candidates, effort / (ROUND_EFFORT + *least / 2));
    if (!is_possible || HELPFUL_SHARE * (before - count_spare(in->model, candidates)) > before)
        *least /= 2;
    else if (*least < HIGHEST_LEAST_EFFORT)
        *least += 1 + *least / 4;
    return is_possible;
}

bool gm_check_node(gm_checks *checks, uint16_t *candidates, uint64_t effort) {
    const gm_model *model = checks->model;
    uint32_t *least = checks->least_effort;
    return (model->template_stage > checks->stage || gm_fit_templates(model, candidates)) &&
           run_if_due(checks, reach_totals, &least[0], candidates, effort) &&
           run_if_due(checks, relax, &least[1], candidates, effort) &&
           run_if_due(checks, solve_congruences, &least[2], candidates, effort);
}
