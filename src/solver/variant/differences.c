/* Two long sums that share most of their cells say little each, and much about the cells that they
 * do not share. So each sum is shortened by multiples of the other sums and of the houses, for as
 * long as one of them takes more cells away than it brings. */
#include "solver/variant/differences.h"

#include <stdlib.h>

/* A longer result removes too few candidates. The limit on weights keeps all sums within 32 bits.
 */
enum { MOST_CELLS = 6, HEAVIEST = 1 << 14 };

typedef struct equation {
    gm_cell_set cells;
    int32_t weights[81], total;
} equation;

static equation equation_of(const gm_model *model, const gm_constraint *it) {
    equation found = {
        it->cells, {0}, it->propagator == GM_HOUSE ? it->count * (it->count + 1) / 2 : it->total};
    for (size_t i = it->first_term; i < it->first_term + it->count; i++)
        found.weights[model->terms[i].cell] = model->terms[i].weight;
    return found;
}

/* Cancels a cell that both have. Returns false if the numbers grow too large. */
static bool cancel(const equation *from, const equation *other, unsigned cell, equation *result) {
    int64_t own = other->weights[cell], times = from->weights[cell];
    if (times % own == 0) {
        times /= own;
        own = 1;
    }
    int64_t total = own * from->total - times * other->total;
    *result = (equation){.total = (int32_t)total};
    FOR_EACH_CELL (each, from->cells | other->cells) {
        int64_t weight = own * from->weights[each] - times * other->weights[each];
        if (llabs(weight) > HEAVIEST)
            return false;
        result->weights[each] = (int32_t)weight;
        result->cells |= weight ? gm_only(each) : 0;
    }
    return llabs(total) <= 81L * 9 * HEAVIEST;
}

/* Returns whether it could. */
static bool shorten(const gm_model *model, const gm_constraint *origin, equation *it) {
    equation best = *it, trial;
    for (size_t tier = 0; tier < GM_TIERS; tier++) {
        for (size_t i = 0; i < model->tier[tier].count; i++) {
            const gm_constraint *by = &model->tier[tier].item[i];
            if (by == origin || !(tier == GM_STATED ? gm_is_sum(by) : by->propagator == GM_HOUSE) ||
                2 * gm_count_cells(by->cells & it->cells) <= by->count)
                continue;
            equation other = equation_of(model, by);
            FOR_EACH_CELL (cell, by->cells & it->cells)
                if (cancel(it, &other, cell, &trial) &&
                    gm_count_cells(trial.cells) < gm_count_cells(best.cells))
                    best = trial;
        }
    }
    bool is_shorter = best.cells != it->cells;
    *it = best;
    return is_shorter;
}

void gm_derive_differences(gm_model *model) {
    const struct gm_tier *stated = &model->tier[GM_STATED];
    for (const gm_constraint *sum = stated->item; sum < stated->item + stated->count; sum++) {
        if (!gm_is_sum(sum))
            continue;
        equation it = equation_of(model, sum);
        while (shorten(model, sum, &it))
            continue;
        /* An equation without cells is left to the congruences. */
        if (it.cells && it.cells != sum->cells && gm_count_cells(it.cells) <= MOST_CELLS)
            gm_add_equation(model, GM_DERIVED, it.cells, it.weights, it.total);
    }
}
