/* Each house adds up to 45. So take some houses that do not overlap, and subtract the sums that lie
 * mostly within them: what is left inside (the `innies`) less what sticks out (the `outies`) is
 * known. Solvers of killers call that the rule of 45. */
#include "solver/variant/derive.h"

#include "grid/units.h"
#include <stdlib.h>
#define KNOB(name, value) (getenv(name) ? (unsigned)atoi(getenv(name)) : value)

/* The stated sums whose weights are all 1. */
typedef struct sums {
    gm_model *model;
    size_t count;
    const gm_constraint *item[GM_MOST_CONSTRAINTS];
    unsigned most_cells; /* in an equation that is worth having */
} sums;

static bool is_plain_sum(const gm_model *model, const gm_constraint *it) {
    bool is_plain = it->total && it->propagator != GM_FILLING;
    for (size_t i = 0; i < it->count && it->propagator == GM_EQUATION; i++)
        is_plain &= model->terms[it->first_term + i].weight == 1;
    return is_plain;
}

static bool is_known(const gm_model *model, gm_cell_set cells) {
    for (unsigned tier = GM_STATED; tier < GM_TIERS; tier++)
        for (size_t i = 0; i < model->tier[tier].count; i++)
            if (model->tier[tier].item[i].cells == cells)
                return true;
    return false;
}

/* Subtracts the sums that have more than `quarters` of their cells in the region. */
static void derive_from(const sums *all, gm_cell_set region, unsigned quarters,
                        unsigned most_cells) {
    gm_model *model = all->model;
    gm_cell_set covered = 0;
    int32_t total = (int32_t)(gm_count_cells(region) * (model->side + 1) / 2), weights[81];
    for (size_t i = 0; i < all->count; i++) {
        const gm_constraint *sum = all->item[i];
        if (sum->cells & region && !(sum->cells & covered) &&
            16 * gm_count_cells(sum->cells & region) > quarters * sum->count) {
            covered |= sum->cells;
            total -= sum->total;
        }
    }
    gm_cell_set cells = covered ^ region;
    if (!covered || !cells || gm_count_cells(cells) > most_cells || is_known(model, cells))
        return;
    FOR_EACH_CELL (cell, cells)
        weights[cell] = region >> cell & 1 ? 1 : -1;
    gm_add_equation(model, GM_DERIVED, cells, weights, total);
}

static void derive_all_from(const sums *all, gm_cell_set region, bool one) {
    derive_from(all, region, 8, all->most_cells);
    if (all->model->stages == 1 && !one)
        return;
    derive_from(all, region, 15, one ? 8 : all->most_cells);
    if (all->model->stages == 1)
        return;
    derive_from(all, region, 0, all->most_cells);
}

/* Houses that follow each other in the list, as the rows do. */
static void derive_from_runs(const sums *all) {
    const struct gm_tier *houses = &all->model->tier[GM_HOUSES];
    for (size_t first = 0; first < houses->count; first++) {
        gm_cell_set region = 0;
        for (size_t i = first; i < houses->count && !(houses->item[i].cells & region); i++)
            derive_all_from(all, region |= houses->item[i].cells, i == first);
    }
}

/* Any of the boxes or regions, which follow the lines. */
static void derive_from_boxes(const sums *all) {
    const struct gm_tier *houses = &all->model->tier[GM_HOUSES];
    unsigned side = all->model->side;
    for (unsigned chosen = 1; chosen < 1U << side && houses->count >= (size_t)3 * side; chosen++) {
        gm_cell_set region = 0;
        FOR_EACH_BIT (i, chosen)
            region |= houses->item[(size_t)2 * side + i].cells;
        if (gm_count_cells(region) == side * gm_count_bits(chosen))
            derive_all_from(all, region, false);
    }
}

static void lock_houses(gm_model *model) {
    struct gm_tier *derived = &model->tier[GM_DERIVED];
    for (size_t i = 0; i < model->tier[GM_HOUSES].count && derived->count < GM_MOST_CONSTRAINTS;
         i++) {
        derived->item[derived->count] = model->tier[GM_HOUSES].item[i];
        derived->item[derived->count++].propagator = GM_LOCKED_HOUSE;
    }
}

void gm_derive(gm_model *model) {
    sums all;
    all.model = model;
    all.count = 0;
    all.most_cells = model->stages++ ? KNOB("M2", 8) : KNOB("M1", 4);
    const struct gm_tier *stated = &model->tier[GM_STATED];
    for (size_t i = 0; i < stated->count; i++)
        if (is_plain_sum(model, &stated->item[i]))
            all.item[all.count++] = &stated->item[i];
    if (all.count)
        derive_from_runs(&all);
    if (all.count && model->stages == 2 && KNOB("BOX", 1))
        derive_from_boxes(&all);
    if (model->stages == KNOB("LOCK", 2))
        lock_houses(model);
    model->derived_after[model->stages - 1] = model->tier[GM_DERIVED].count;
}
