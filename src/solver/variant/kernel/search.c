/* The search for boards up to 9x9 with rules. This file is compiled for each instruction set.
 *
 * A node is a mask of candidates for each cell. Constraints just narrow those. What they have
 * changed is found afterwards, by comparing a few vectors, and tells which of them to run next. The
 * search goes depth first, and guesses where few candidates meet many recent dead ends. */
#include "solver/variant/derive.h"
#include "solver/variant/kernel/sums.h"

#include <stdlib.h>
#define KNOB(name, value) (getenv(name) ? (unsigned)atoi(getenv(name)) : value)
#define TUNE
#define JOIN(a, b) a##b
#define NAMED(a, b) JOIN(a, b)

typedef struct node {
    _Alignas(64) uint16_t candidates[GM_PADDED_CELLS];
    gm_cell_set placed; /* the cells whose one digit has left their peers */
    unsigned guessed;
} node;

typedef struct search {
    gm_model *model;
    const gm_batch *batch;
    size_t puzzle;
    gm_result *result;
    gm_cell_set board;
    node seen;                     /* as the constraints last knew the candidates */
    gm_cell_set pending[GM_TIERS]; /* the cells that have changed since each tier ran */
    size_t in_use[GM_TIERS];
    unsigned stage;
    gm_cell_set culprits; /* of the latest dead end */
    uint32_t weight[81], bump;
    unsigned k1, k2, d1, d2, decay;
} search;

#define CELLS_WHERE(condition)                                                                     \
    __extension__({                                                                                \
        gm_cell_set found = 0;                                                                     \
        UNROLLED                                                                                   \
        for (size_t word = 0; word < GM_PADDED_CELLS / 32; word++) {                               \
            vec flags[32 / LANES];                                                                 \
            for (size_t k = 0, i = word * 32 / LANES; k < 32 / LANES; k++, i++)                    \
                flags[k] = (condition);                                                            \
            found |= (gm_cell_set)cell_bits(flags) << 32 * word;                                   \
        }                                                                                          \
        found;                                                                                     \
    })

/* The padding holds a digit that no cell has, so it is never empty. */
enum { PADDING = 0x3 << 12 };

INLINE bool place_singles(search *in, node *at) {
    const vec *all = (const vec *)at->candidates;
    for (;;) {
        gm_cell_set fresh = CELLS_WHERE(without_lowest(all[i]) == 0) & ~at->placed;
        if (!fresh)
            break;
        at->placed |= fresh;
        FOR_EACH_CELL (cell, fresh)
            clear_from_peers(in->model, at->candidates, cell);
        in->culprits = CELLS_WHERE(all[i] == 0);
        if (in->culprits)
            return false;
    }
    in->culprits = CELLS_WHERE(all[i] == 0);
    return !in->culprits;
}

INLINE gm_cell_set take_changes(search *in, const node *at) {
    const vec *now = (const vec *)at->candidates, *before = (const vec *)in->seen.candidates;
    gm_cell_set changed = CELLS_WHERE(now[i] != before[i]);
    memcpy(in->seen.candidates, at->candidates, sizeof at->candidates);
    return changed;
}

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
        return it->count == 9 ? find_hidden_singles(candidates, terms, 9)
                              : find_hidden_singles(candidates, terms, it->count);
    case GM_LOCKED_HOUSE:
        clear_locked(model, candidates, terms, it->count, (1U << it->count) - 1);
        return true;
    case GM_FAMILY:
        return fit_to_sets(model, candidates, terms, it->count, model->sets + it->first_set,
                           it->set_count);
    case GM_EQUATION:
        return balance(model, candidates, it);
    default:
        return fill_sandwich(model, candidates, it);
    }
}

INLINE bool run_tier(search *in, node *at, unsigned index) {
    const struct gm_tier *tier = &in->model->tier[index];
    gm_cell_set pending = in->pending[index];
    uint16_t due[GM_MOST_CONSTRAINTS];
    size_t count = 0;
    in->pending[index] = 0;
    for (size_t i = 0; i < in->in_use[index]; i++) {
        due[count] = (uint16_t)i;
        count += (tier->item[i].cells & pending) != 0;
    }
    in->result->propagations += count;
    for (size_t i = 0; i < count; i++) {
        if (!apply(in->model, at->candidates, &tier->item[due[i]])) {
            in->culprits = tier->item[due[i]].cells;
            return false;
        }
    }
    return true;
}

/* Returns false at a dead end. */
static bool propagate(search *in, node *at) {
    for (;;) {
        if (!place_singles(in, at))
            return false;
        gm_cell_set changed = take_changes(in, at) & in->board;
        for (size_t i = 0; i < GM_TIERS; i++)
            in->pending[i] |= changed;
        if (changed && in->model->arc_count) {
            follow_arcs(in->model, at->candidates, changed);
            continue;
        }
        unsigned tier = 0;
        while (tier < GM_TIERS && !(in->pending[tier] && in->in_use[tier]))
            tier++;
        if (tier == GM_TIERS)
            return true;
        if (!run_tier(in, at, tier))
            return false;
    }
}

static void blame(search *in, unsigned guessed) {
    FOR_EACH_CELL (cell, in->culprits)
        in->weight[cell] += in->k1 * in->bump / 16;
    in->weight[guessed] += in->k2 * in->bump / 16;
    in->bump += in->bump >> in->decay;
    if (in->bump >> 20) {
        in->bump >>= 4;
        for (size_t cell = 0; cell < 81; cell++)
            in->weight[cell] = (in->weight[cell] >> 4) + 1;
    }
}

static unsigned choose(const search *in, const node *at) {
    static const uint32_t tightness[10] = {0,        0,        2520 / 2, 2520 / 3, 2520 / 4,
                                           2520 / 5, 2520 / 6, 2520 / 7, 2520 / 8, 2520 / 9};
    uint64_t best = 0;
    FOR_EACH_CELL (cell, in->board & ~at->placed) {
        uint64_t merit =
            (uint64_t)in->weight[cell] * tightness[__builtin_popcount(at->candidates[cell])] << 8 |
            (255 - cell);
        best = merit > best ? merit : best;
    }
    return 255 - (uint8_t)best;
}

/* What earlier searches have derived is ready, but comes no sooner, or results would depend on
 * them. */
static void take_next_stage(search *in) {
    if (in->stage == in->model->stages)
        gm_derive(in->model);
    in->in_use[GM_DERIVED] = in->model->derived_after[in->stage++];
    in->pending[GM_DERIVED] = in->board;
}

/* Returns whether the search should go on. */
static bool record(const search *in, const node *at) {
    const gm_batch *batch = in->batch;
    size_t cells = in->model->cells;
    uint8_t later[81],
        *digits = in->result->solutions++ ? later : batch->solutions + in->puzzle * cells;
    for (size_t cell = 0; cell < cells && (digits != later || batch->receive); cell++)
        digits[cell] = gm_lowest_digit(at->candidates[cell]);
    return !(batch->receive && batch->receive(batch->context, digits)) &&
           in->result->solutions != batch->options->limit;
}

/* Returns whether the search was exhausted. */
static bool explore(search *in, node *stack) {
    const gm_options *options = in->batch->options;
    gm_result *result = in->result;
    gm_told told = {0, 0};
    unsigned guessed = 0;
    for (node *top = stack; !gm_is_cancelled(options);) {
        bool is_sound = propagate(in, top);
        if (is_sound && top->placed != in->board) {
            if (in->stage < GM_STAGES && result->backtracks >= (in->stage ? in->d2 : in->d1)) {
                take_next_stage(in);
                continue;
            }
            if (result->guesses == options->max_guesses)
                return false;
            result->guesses++;
            gm_tell_search(options, result, &told);
            top->guessed = guessed = choose(in, top);
            top[1] = top[0];
            uint16_t digits = top->candidates[guessed];
            top->candidates[guessed] = digits & (uint16_t)(digits - 1);
            (++top)->candidates[guessed] = digits & (uint16_t)-digits;
            result->depth += top - stack > result->depth;
            continue;
        }
        if (is_sound && !record(in, top))
            return false;
        if (!is_sound) {
            result->backtracks++;
            blame(in, guessed);
        }
        if (top-- == stack)
            return true;
        guessed = top->guessed;
        in->seen = *top;
        in->seen.candidates[guessed] = 0;
        memset(in->pending, 0, sizeof in->pending);
    }
    return false;
}

void NAMED(gm_search_model_, ISA)(gm_model *model, const gm_batch *batch, size_t puzzle,
                                  const uint32_t *candidates) {
    node stack[82];
    search in = {.model = model,
                 .batch = batch,
                 .puzzle = puzzle,
                 .result = &batch->results[puzzle],
                 .board = gm_only(model->cells) - 1,
                 .bump = 1 << 12,
                 .in_use = {model->tier[GM_HOUSES].count, model->tier[GM_STATED].count}};
#ifdef TUNE
    in.k1 = KNOB("K1", 4);
    in.k2 = KNOB("K2", 16);
    in.d1 = KNOB("D1", 0);
    in.d2 = KNOB("D2", 32);
    in.decay = KNOB("DECAY", 8);
#else
    in.k1 = 4;
    in.k2 = 16;
    in.d1 = 0;
    in.d2 = 32;
    in.decay = 8;
#endif
    for (size_t cell = 0; cell < GM_PADDED_CELLS; cell++)
        stack->candidates[cell] =
            cell < model->cells ? model->allowed[cell] & (uint16_t)candidates[cell] : PADDING;
    stack->placed = 0;
    for (size_t cell = 0; cell < 81; cell++)
        in.weight[cell] = 1 << 12;
    memset(batch->solutions + puzzle * model->cells, 0, model->cells);
    gm_conclude(in.result, batch->options, explore(&in, stack));
}
