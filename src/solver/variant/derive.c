/* Each house adds up to 45. So take some houses that do not overlap, and subtract the sums that lie
 * mostly within them: what is left inside (the `innies`) less what sticks out (the `outies`) is
 * known. Solvers of killers call that the rule of 45. */
#include "solver/variant/derive.h"

#include <stdlib.h>

#include "grid/units.h"
#include "solver/variant/checks/checks.h"
#include "solver/variant/differences.h"

/* A longer equation removes too few candidates to repay its cost. */
enum { MOST_CELLS_AT_FIRST = 4, MOST_CELLS_LATER = 6, MOST_CELLS_IF_EXTREME = 12 };

/* For listing templates. Each is about as much work as a search has done by that stage. */
enum { FEW_STEPS = 2000000, MANY_STEPS = 100000000 };

/* The stated sums whose weights are all 1. */
typedef struct sums {
    gm_model *model;
    size_t count;
    const gm_constraint *item[GM_MOST_CONSTRAINTS];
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
            if (model->tier[tier].item[i].cells == cells && model->tier[tier].item[i].total)
                return true;
    return false;
}

/* Which of the sums that meet a region are subtracted. */
typedef enum overlap { ANY_PART, OVER_HALF, WHOLLY } overlap;

static bool lies_in(const gm_constraint *sum, gm_cell_set region, overlap how) {
    if (!(sum->cells & region) || how == ANY_PART)
        return sum->cells & region;
    return !(sum->cells & ~region) ||
           (how == OVER_HALF && 2 * gm_count_cells(sum->cells & region) > sum->count);
}

/* Whether the total needs digits that are, on the whole, over halfway from the middle to one end.
 */
static bool is_extreme(const gm_model *model, gm_cell_set cells, gm_cell_set region,
                       int32_t total) {
    int32_t count = (int32_t)gm_count_cells(cells), twice_middle = (int32_t)model->side + 1;
    if (model->stages == GM_SHORT_SUMS || count > MOST_CELLS_IF_EXTREME)
        return false;
    int32_t weight = 2 * (int32_t)gm_count_cells(cells & region) - count;
    return 2 * abs(2 * total - twice_middle * weight) >= twice_middle * count;
}

static void derive_from(const sums *all, gm_cell_set region, overlap how, unsigned most_cells) {
    gm_model *model = all->model;
    gm_cell_set covered = 0;
    int32_t total = (int32_t)(gm_count_cells(region) * (model->side + 1) / 2), weights[81];
    for (size_t i = 0; i < all->count; i++) {
        const gm_constraint *sum = all->item[i];
        if (lies_in(sum, region, how) && !(sum->cells & covered)) {
            covered |= sum->cells;
            total -= sum->total;
        }
    }
    gm_cell_set cells = covered ^ region;
    bool is_short = gm_count_cells(cells) <= most_cells;
    if (!covered || !cells || !(is_short || is_extreme(model, cells, region, total)) ||
        is_known(model, cells))
        return;
    FOR_EACH_CELL (cell, cells)
        weights[cell] = region >> cell & 1 ? 1 : -1;
    gm_add_equation(model, GM_DERIVED, cells, weights, total);
}

/* The innies of one house are a cage, which is cheap at any size. */
static void derive_all_from(const sums *all, gm_cell_set region, bool is_one_house) {
    bool is_later = all->model->stages > 0;
    unsigned most = is_later ? MOST_CELLS_LATER : MOST_CELLS_AT_FIRST;
    derive_from(all, region, OVER_HALF, most);
    if (is_later || is_one_house)
        derive_from(all, region, WHOLLY, is_one_house ? all->model->side : most);
    if (is_later)
        derive_from(all, region, ANY_PART, most);
}

/* Houses that follow each other in the list, as the rows do. */
static void derive_from_runs(const sums *all) {
    const gm_model *model = all->model;
    for (size_t first = 0; first < model->house_count; first++) {
        gm_cell_set region = 0;
        for (size_t i = first; i < model->house_count && !(model->houses[i] & region); i++)
            derive_all_from(all, region |= model->houses[i], i == first);
    }
}

/* Any of the boxes or regions, which follow the lines. */
static void derive_from_boxes(const sums *all) {
    const gm_model *model = all->model;
    size_t side = model->side;
    for (unsigned chosen = 1; chosen < 1U << side && model->house_count >= 3 * side; chosen++) {
        gm_cell_set region = 0;
        FOR_EACH_BIT (i, chosen)
            region |= model->houses[2 * side + i];
        if (gm_count_cells(region) == side * gm_count_bits(chosen))
            derive_all_from(all, region, false);
    }
}

static void derive_from_houses(gm_model *model) {
    const struct gm_tier *stated = &model->tier[GM_STATED];
    bool is_later = model->stages > 0;
    sums all;
    all.model = model;
    all.count = 0;
    for (size_t i = 0; i < stated->count; i++)
        if (is_plain_sum(model, &stated->item[i]))
            all.item[all.count++] = &stated->item[i];
    for (size_t i = 0; i < model->house_count && is_later; i++)
        gm_add_constraint(model, GM_DERIVED, GM_HOUSE, model->houses[i]);
    if (all.count)
        derive_from_runs(&all);
    if (all.count && is_later)
        derive_from_boxes(&all);
}

void gm_derive(gm_model *model) {
    if (model->stages < GM_DIFFERENCES)
        derive_from_houses(model);
    if (model->stages == GM_DIFFERENCES)
        gm_derive_differences(model);
    if (model->stages >= GM_DIFFERENCES && model->template_stage == GM_STAGES)
        gm_list_templates(model, model->stages == GM_DIFFERENCES ? FEW_STEPS : MANY_STEPS);
    model->derived_after[model->stages++] = model->tier[GM_DERIVED].count;
}
