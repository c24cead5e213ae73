#include "lab/search.h"

#include <stdlib.h>
#include <string.h>

#include "grid/rules/breaches.h"
#include "grid/validate.h"
#include "lab/rules.h"

typedef struct search {
    const gm_batch *batch;
    const gm_strategy *strategy;
    uint8_t *first_solution;
    size_t node_words; /* candidates, then digits */
    gm_trial trial;
    gm_told told;
} search;

static void move_to(search *in, uint32_t *node) {
    in->trial.candidates = node;
    in->trial.digits = (uint8_t *)(node + in->trial.units->cells);
    in->trial.single_count = 0;
    in->trial.emptied = -1;
}

static void order_fork(search *in, gm_fork *fork) {
    const gm_lab_rule *ordering = &gm_orderings[in->strategy->order];
    uint32_t costs[GM_MAX_SIDE];
    for (unsigned i = fork->is_first_fixed; ordering->cost && i < fork->count && fork->count > 1;
         i++) {
        gm_branch branch = fork->branch[i];
        uint32_t cost = ordering->cost(&in->trial, branch);
        unsigned at = i;
        for (; at > fork->is_first_fixed && costs[at - 1] > cost; at--) {
            costs[at] = costs[at - 1];
            fork->branch[at] = fork->branch[at - 1];
        }
        costs[at] = cost;
        fork->branch[at] = branch;
    }
}

static bool record(search *in) {
    const gm_trial *trial = &in->trial;
    gm_trial_tell(trial, GM_SOLUTION, NULL, 0, 0);
    if (!trial->result->solutions++)
        memcpy(in->first_solution, trial->digits, trial->units->cells);
    return !(in->batch->receive && in->batch->receive(in->batch->context, trial->digits)) &&
           trial->result->solutions != trial->options->limit;
}

static bool explore(search *in);

/* Searches one alternative on a copy. Returns whether the search should go on. */
static bool guess(search *in, gm_branch branch) {
    gm_trial *trial = &in->trial;
    uint32_t *node = trial->candidates;
    unsigned open = trial->open;
    int emptied = trial->emptied;
    if (trial->result->guesses == trial->options->max_guesses || gm_is_cancelled(trial->options))
        return false;
    trial->result->guesses++;
    gm_tell_search(trial->options, trial->result, &in->told);
    move_to(in, memcpy(node + in->node_words, node, in->node_words * sizeof *node));
    trial->result->depth += ++trial->depth > trial->result->depth;
    gm_trial_tell(trial, GM_GUESS, NULL, branch.cell, 1U << (branch.digit - 1));
    gm_trial_place(trial, branch.cell, branch.digit);
    bool goes_on = explore(in);
    move_to(in, node);
    trial->depth--;
    trial->open = open;
    trial->emptied = emptied;
    if (trial->tracer && goes_on) {
        gm_trace_from(trial->tracer, trial->units, trial->digits);
        gm_trial_tell(trial, GM_BACKTRACK, NULL, branch.cell, 1U << (branch.digit - 1));
    }
    return goes_on;
}

/* Returns whether the search should go on. The last alternative of a fork is no guess. */
static bool explore(search *in) {
    gm_trial *trial = &in->trial;
    while (gm_trial_propagate(trial, in->strategy->propagate)) {
        if (!trial->open)
            return record(in);
        gm_fork fork;
        fork.count = fork.is_first_fixed = 0;
        gm_branchings[in->strategy->branch].choose(trial, &fork);
        if (!fork.count)
            break;
        order_fork(in, &fork);
        for (unsigned i = 0; i + 1 < fork.count; i++)
            if (!guess(in, fork.branch[i]))
                return false;
        gm_branch last = fork.branch[fork.count - 1];
        gm_trial_tell(trial, GM_PLACE, "last alternative", last.cell, 1U << (last.digit - 1));
        gm_trial_place(trial, last.cell, last.digit);
    }
    gm_trial_tell(trial, GM_DEAD_END, NULL, 0, 0);
    trial->result->backtracks++;
    return !trial->error;
}

/* What the rules and the givens leave to a cell. */
static uint32_t left_by_rules(const gm_trial *trial, unsigned cell) {
    uint32_t digits = trial->network->allowed[cell];
    FOR_EACH_LISTED (peer, trial->network->peers_of, cell)
        digits &= ~(1U << trial->digits[*peer] >> 1);
    return digits;
}

/* Places the givens. Returns false if they clash, or break a rule. */
static bool start(search *in, size_t puzzle) {
    const gm_batch *batch = in->batch;
    gm_trial *trial = &in->trial;
    const gm_units *units = trial->units;
    const uint16_t *marks = batch->marks ? batch->marks + puzzle * units->cells : NULL;
    uint32_t placed[3 * GM_MAX_SIDE] = {0};
    if (marks)
        gm_givens_of_marks(marks, trial->digits);
    else
        memcpy(trial->digits, batch->puzzles + puzzle * units->cells, units->cells);
    /* Seeded afresh, so that a puzzle gets the same random numbers wherever it stands in a batch.
     */
    trial->random.state = trial->options->seed;
    for (unsigned cell = 0; cell < units->cells; cell++) {
        trial->random.state = gm_mix(trial->random.state + trial->digits[cell]);
        for (size_t kind = 0; kind < 3; kind++)
            placed[units->of[cell][kind]] |= 1U << trial->digits[cell] >> 1;
    }
    for (unsigned cell = 0; cell < units->cells; cell++) {
        const uint8_t *own = units->of[cell];
        uint32_t digits = (marks ? marks[cell] : units->all_digits) &
                          (trial->network ? left_by_rules(trial, cell)
                                          : ~(placed[own[0]] | placed[own[1]] | placed[own[2]]));
        trial->candidates[cell] = trial->digits[cell] ? 1U << (trial->digits[cell] - 1) : digits;
        if (trial->digits[cell])
            continue;
        trial->open++;
        if (!digits)
            trial->emptied = (int)cell;
        else if (gm_is_single(digits))
            trial->single[trial->single_count++] = (uint16_t)cell;
    }
    if (trial->tracer)
        gm_trace_from(trial->tracer, units, trial->digits);
    return trial->network ? !gm_breaks(trial->network->rules, trial->digits)
                          : !gm_has_clash(units->shape, trial->digits);
}

gm_error gm_lab_trace(const gm_batch *batch, const gm_strategy *strategy, gm_tracer *tracer) {
    gm_units units;
    gm_make_units(&units, gm_shape_in(batch->options));
    search in = {
        .batch = batch, .strategy = strategy, .node_words = units.cells + (units.cells + 3) / 4};
    uint32_t *nodes = malloc((units.cells + 1) * in.node_words * sizeof *nodes);
    if (!nodes)
        return GM_ERROR_MEMORY;
    gm_lab_network network = {0};
    uint64_t unit_weight[3 * GM_MAX_SIDE];
    bool has_plugin = batch->options->branch && gm_strategy_needs_plugin(strategy);
    for (size_t i = 0; i < batch->count && !in.trial.error && !gm_is_cancelled(batch->options);
         i++) {
        const gm_rules *rules = batch->rules ? batch->rules[i] : NULL;
        /* Tables that only a plug-in reads are no part of the time. */
        bool has_memory = rules || !has_plugin || gm_make_lab_network(&network, units.shape, NULL);
        uint64_t started = gm_now_ns();
        if (!has_memory || (rules && !gm_make_lab_network(&network, units.shape, rules))) {
            in.trial.error = GM_ERROR_MEMORY;
            break;
        }
        gm_result *result = &batch->results[i];
        *result = (gm_result){0};
        in.trial = (gm_trial){.units = &units,
                              .network = rules ? &network : NULL,
                              .shown = &network,
                              .options = batch->options,
                              .result = result,
                              .weight = rules ? network.weight : unit_weight,
                              .tracer = tracer};
        memset(in.trial.weight, 0, (rules ? network.count : 3 * units.side) * sizeof(uint64_t));
        in.first_solution = memset(batch->solutions + i * units.cells, 0, units.cells);
        in.told = (gm_told){0, 0};
        move_to(&in, nodes);
        bool is_valid = start(&in, i);
        gm_conclude(result, batch->options, !is_valid || explore(&in));
        result->status = is_valid ? result->status : GM_INVALID;
        result->time_ns = gm_now_ns() - started;
    }
    gm_free_lab_network(&network);
    free(nodes);
    return gm_is_cancelled(batch->options) ? GM_ERROR_CANCELLED : in.trial.error;
}
