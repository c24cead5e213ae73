/* The search for boards up to 9x9 with rules. This file is compiled for each instruction set.
 *
 * A node is a mask of candidates for each cell. Constraints just narrow those. What they have
 * changed is found afterwards, by comparing a few vectors, and tells which of them to run next. The
 * search goes depth first, and guesses where few choices meet many recent dead ends. */
#include "solver/variant/checks/checks.h"
#include "solver/variant/derive.h"
#include "solver/variant/kernel/node.h"
#include "solver/variant/kernel/sums.h"

#define JOIN(a, b) a##b
#define NAMED(a, b) JOIN(a, b)

/* In dead ends. A long search gets the dearer derivations and the checks, and starts again a few
 * times with the weights that it has learnt, since its first guesses matter most. */
enum { FIRST_RESTART = 100, RESTART_GROWTH = 3, LAST_RESTART = 2700 };
static const uint64_t stage_starts[GM_STAGES] = {0, 32, 900, 24300};

/* Each dead end weighs 1 / DECAY more than the one before. */
enum { FIRST_WEIGHT = 1 << 12, HEAVIEST_BUMP = 1 << 18, RESCALING = 16, DECAY = 128 };

typedef struct search {
    node root; /* as it was before the latest guess there */
    /* The candidates as the constraints last knew them. */
    _Alignas(64) uint16_t seen[GM_PADDED_CELLS];
    gm_cell_set pending[GM_TIERS]; /* the cells that have changed since each tier ran */
    size_t in_use[GM_TIERS];       /* how many of its constraints */
    gm_model *model;
    const gm_batch *batch;
    gm_result *result;
    uint8_t *first_solution;
    unsigned stage;
    bool may_repeat; /* that solution, after a restart */
    uint32_t weight[81], bump;
    uint64_t restart_at;
    uint64_t grids;    /* the solutions met, with any repeats */
    gm_checks *checks; /* from GM_DIFFERENCES on */
    uint64_t effort;   /* the dead ends in the branch that the search has just come back from */
} search;

INLINE void follow_arcs(const gm_model *model, uint16_t *candidates, gm_cell_set changed) {
    FOR_EACH_CELL (cell, changed)
        for (const gm_arc *arc = &model->arcs[model->first_arc[cell]]; arc != model->arcs;
             arc = &model->arcs[arc->next])
            candidates[arc->to] &= model->supports[arc->table][candidates[cell]];
}

INLINE bool apply(const gm_model *model, uint16_t *candidates, const gm_constraint *it) {
    const gm_term *terms = model->terms + it->first_term;
    switch (it->propagator) {
    case GM_HOUSE:
        clear_locked(model, candidates, terms, it->count, (1U << it->count) - 1);
        return true;
    case GM_FAMILY:
        return fit_to_sets(model, candidates, terms, it->count, model->sets + it->first_set,
                           it->set_count);
    case GM_EQUATION:
        return balance(model, candidates, it);
    case GM_GATE:
        return gm_narrow_by_gate(&model->diagrams, it->gate, candidates);
    default:
        return fill_sandwich(model, candidates, it);
    }
}

/* Returns the cells of a constraint that has failed, if one has. */
INLINE gm_cell_set run_tier(search *in, node *at, unsigned index) {
    const struct gm_tier *tier = &in->model->tier[index];
    gm_cell_set pending = in->pending[index];
    in->pending[index] = 0;
    for (size_t first = 0; first < in->in_use[index]; first += 64) {
        uint64_t due = 0;
        FOR_EACH_CELL (cell, pending)
            due |= tier->at_cell[first / 64][cell];
        due &= in->in_use[index] - first < 64 ? ((uint64_t)1 << (in->in_use[index] - first)) - 1
                                              : UINT64_MAX;
        FOR_EACH_BIT (i, due) {
            in->result->propagations++;
            if (!apply(in->model, at->candidates, &tier->item[first + i]))
                return tier->item[first + i].cells;
        }
    }
    return 0;
}

/* At a dead end, returns the cells that are to blame. */
static gm_cell_set propagate(search *in, node *at) {
    const gm_model *model = in->model;
    for (bool are_houses_due = false;;) {
        gm_cell_set conflict_cells = place_naked_singles(model, at);
        if (conflict_cells)
            return conflict_cells;
        gm_cell_set changed = differences(at->candidates, in->seen);
        memcpy(in->seen, at->candidates, sizeof in->seen);
        are_houses_due |= changed != 0;
        for (size_t i = 0; i < GM_TIERS; i++)
            in->pending[i] |= changed;
        if (changed && model->arc_count) {
            follow_arcs(model, at->candidates, changed);
        } else if (are_houses_due) {
            are_houses_due = false;
            conflict_cells = find_hidden_singles(model, at);
            conflict_cells = conflict_cells ? conflict_cells : run_tier(in, at, GM_STATED);
        } else if (in->pending[GM_DERIVED]) {
            conflict_cells = run_tier(in, at, GM_DERIVED);
        } else if (in->pending[GM_GATES] && in->in_use[GM_GATES]) {
            conflict_cells = run_tier(in, at, GM_GATES);

        } else {
            return 0;
        }
        if (conflict_cells)
            return conflict_cells;
    }
}

static void weigh_conflict(search *in, gm_cell_set conflict_cells, unsigned guessed) {
    FOR_EACH_CELL (cell, conflict_cells)
        in->weight[cell] += in->bump;
    in->weight[guessed] += in->bump / 2;
    in->bump += in->bump / DECAY;
    if (in->bump < HEAVIEST_BUMP)
        return;
    in->bump /= RESCALING;
    for (size_t cell = 0; cell < 81; cell++)
        in->weight[cell] = in->weight[cell] / RESCALING + 1;
}

typedef struct guess {
    unsigned cell;
    uint16_t digit;
} guess;

/* A cell's score is its weight times its tightness, which is 1000 * (2 / candidates)^1.5. In a long
 * search, a cell with a digit that has two places in a house gets TWO_PLACES, as if it had between
 * two and three candidates. The score's low byte breaks ties for the first cell. */
enum { TWO_PLACES = 750 };
static const uint16_t tightness[10] = {0, 0, 1000, 544, 354, 253, 192, 153, 125, 105};

INLINE uint64_t score_of(const search *in, unsigned cell, unsigned factor) {
    return (uint64_t)in->weight[cell] * factor << 8 | (UINT8_MAX - cell);
}

static guess choose(const search *in, const node *at) {
    uint64_t best = 0;
    FOR_EACH_CELL (cell, at->open) {
        uint64_t score = score_of(in, cell, tightness[__builtin_popcount(at->candidates[cell])]);
        best = score > best ? score : best;
    }
    unsigned digits = at->candidates[UINT8_MAX - (uint8_t)best];
    if (in->stage > GM_LONGER_SUMS) {
        place_counts places = count_places(in->model, at, 0);
        FOR_EACH_CELL (cell, at->open) {
            uint64_t score = score_of(in, cell, TWO_PLACES);
            unsigned paired =
                score > best ? paired_digits(in->model, &places, cell) & at->candidates[cell] : 0;
            best = paired ? score : best;
            digits = paired ? paired : digits;
        }
    }
    return (guess){UINT8_MAX - (uint8_t)best, (uint16_t)(digits & -digits)};
}

/* A stage that an earlier puzzle's search has derived is reused, but only from the point at which
 * this one would have derived it. Otherwise a result would depend on the earlier puzzles. */
static void take_next_stage(search *in) {
    if (in->stage == in->model->stages)
        gm_derive(in->model);
    in->in_use[GM_DERIVED] = in->model->derived_after[in->stage++];
    in->pending[GM_DERIVED] = gm_only(in->model->cells) - 1;
    if (in->stage > GM_DIFFERENCES)
        gm_start_checks(in->checks, in->model, in->stage - 1);
}

/* Runs the checks that are due, once a node is propagated. */
static gm_cell_set propagate_and_check(search *in, node *at) {
    gm_cell_set conflict_cells = propagate(in, at);
    if (conflict_cells || in->stage <= GM_DIFFERENCES || !at->open)
        return conflict_cells;
    if (!gm_check_node(in->checks, at->candidates, in->effort))
        return gm_only(at->guessed);
    return propagate(in, at);
}

/* Returns whether the search should go on. */
static bool record(const search *in, const node *at) {
    const gm_batch *batch = in->batch;
    size_t cells = in->model->cells;
    uint8_t later[GM_PADDED_CELLS], *digits = in->result->solutions ? later : in->first_solution;
    for (size_t cell = 0; cell < cells && (digits != later || batch->receive || in->may_repeat);
         cell++)
        digits[cell] = gm_lowest_digit(at->candidates[cell]);
    if (in->may_repeat && memcmp(digits, in->first_solution, cells) == 0)
        return true;
    in->result->solutions++;
    return !(batch->receive && batch->receive(batch->context, digits)) &&
           in->result->solutions != batch->options->limit;
}

/* Leaves the node without a candidate, and returns the next, which has just that. */
static node *split(search *in, node *stack, node *top) {
    if (top == stack)
        in->root = *top;
    guess next = choose(in, top);
    top->guessed = next.cell;
    top->tried = next.digit;
    top->dead_ends = in->result->backtracks;
    top->grids = in->grids;
    in->effort = 0;
    top[1] = top[0];
    top[0].candidates[next.cell] ^= next.digit;
    top[1].candidates[next.cell] = next.digit;
    in->result->guesses++;
    in->result->depth += top - stack == in->result->depth;
    return top + 1;
}

/* Where the rules only make cells differ, digits that have the same places are interchangeable. So
 * if a guess has no solution, neither has any such digit in its cell. */
static void drop_interchangeable(const gm_model *model, node *at, unsigned refuted) {
    unsigned alike = UINT16_MAX;
    for (unsigned cell = 0; cell < model->cells; cell++)
        if (cell != at->guessed)
            alike &= at->candidates[cell] & refuted ? at->candidates[cell] : ~at->candidates[cell];
    at->candidates[at->guessed] &= (uint16_t)~alike;
}

/* Returns the node to go on with. Once solutions are being counted, none may be met twice. */
static node *go_back(search *in, node *stack, node *top) {
    const gm_result *result = in->result;
    if (result->backtracks >= in->restart_at && in->restart_at <= LAST_RESTART &&
        result->solutions < 2) {
        in->restart_at *= RESTART_GROWTH;
        in->may_repeat = result->solutions;
        in->effort = result->backtracks;
        *stack = in->root;
        memset(in->seen, 0, in->model->cells * sizeof *in->seen);
        return stack;
    }
    top--;
    in->effort = result->backtracks - top->dead_ends;
    if (in->stage > GM_DIFFERENCES && top->grids == in->grids && !in->model->arc_count &&
        !in->in_use[GM_STATED] && !in->in_use[GM_GATES])
        drop_interchangeable(in->model, top, top->tried);
    memset(in->pending, 0, sizeof in->pending);
    memcpy(in->seen, top->candidates, sizeof in->seen);
    in->seen[top->guessed] = 0;
    return top;
}

/* Returns whether the search was exhausted. */
static bool explore(search *in, node *stack) {
    const gm_options *options = in->batch->options;
    gm_result *result = in->result;
    gm_told told = {0, 0};
    for (node *top = stack; !gm_is_cancelled(options);) {
        gm_cell_set conflict_cells = propagate_and_check(in, top);
        if (conflict_cells || !top->open) {
            result->backtracks += conflict_cells != 0;
            in->grids += !conflict_cells;
            if (conflict_cells)
                weigh_conflict(in, conflict_cells, top->guessed);
            else if (!record(in, top))
                return false;
            if (top == stack)
                return true;
            top = go_back(in, stack, top);
        } else if (in->stage < GM_STAGES && result->backtracks >= stage_starts[in->stage]) {
            take_next_stage(in);
        } else if (result->guesses == options->max_guesses) {
            return false;
        } else {
            top = split(in, stack, top);
            gm_tell_search(options, result, &told);
        }
    }
    return false;
}

void NAMED(gm_search_model_, ISA)(gm_model *model, const gm_batch *batch, size_t puzzle,
                                  const uint32_t *candidates) {
    node stack[82];
    gm_checks checks;
    search in = {.in_use[GM_STATED] = model->tier[GM_STATED].count,
                 .in_use[GM_GATES] = model->tier[GM_GATES].count,
                 .model = model,
                 .batch = batch,
                 .result = &batch->results[puzzle],
                 .first_solution =
                     memset(batch->solutions + puzzle * model->cells, 0, model->cells),
                 .checks = &checks,
                 .bump = FIRST_WEIGHT,
                 .restart_at = FIRST_RESTART};
    start_node(model, candidates, stack);
    for (size_t cell = model->cells; cell < GM_PADDED_CELLS; cell++)
        in.seen[cell] = PADDING;
    for (size_t cell = 0; cell < 81; cell++)
        in.weight[cell] = FIRST_WEIGHT;
    gm_conclude(in.result, batch->options, explore(&in, stack));
}
