#include "solver/variant/variant.h"

#include "solver/general/general.h"
#include "solver/isa.h"
#include "solver/variant/checks/checks.h"

enum { FRAME_BYTES = 288 << 10 };

size_t gm_variant_stack_bytes(gm_shape shape) {
    return gm_variant_bytes(shape) + FRAME_BYTES +
           (gm_side(shape) > 9 ? gm_general_stack_bytes(shape) : GM_CHECK_STACK_BYTES);
}

static bool share_a_unit(const gm_units *units, unsigned a, unsigned b) {
    const uint8_t *first = units->of[a], *second = units->of[b];
    return first[0] == second[0] || first[1] == second[1] || first[2] == second[2];
}

static void add_rivals(void *context, const gm_condition *condition) {
    gm_variant *it = context;
    const uint16_t *cells = condition->cells;
    if (condition->demand == GM_ALLOWED)
        it->large.allowed[*cells] &= (uint32_t)condition->number;
    else if (condition->count > it->large.units.side)
        it->large.allowed[0] = 0;
    gm_rivalry *rivalry = &it->large.rivalry;
    bool is_house = condition->rule && condition->count == it->large.units.side;
    if (is_house && rivalry->house_count < GM_MOST_FURTHER_HOUSES)
        memcpy(rivalry->houses[rivalry->house_count++], cells, condition->count * sizeof *cells);
    for (size_t i = 0; i < condition->count && condition->rule; i++)
        for (size_t k = 0; k < condition->count; k++)
            if (!share_a_unit(&it->large.units, cells[i], cells[k]))
                rivalry->rivals[cells[i]][cells[k] / 64] |= (uint64_t)1 << cells[k] % 64;
}

/* The regions of a whole jigsaw take the place of the boxes. Without one, the rows stand in. */
static void replace_boxes(gm_units *units, const gm_rules *rules) {
    const uint16_t *regions = NULL;
    for (const gm_rule *rule = rules->rule; rule < rules->rule + rules->count; rule++)
        for (size_t cell = 0; cell < rule->count && rule->kind == GM_JIGSAW; cell++)
            regions = rule->cells[cell] + 1U == units->side ? rule->cells : regions;
    unsigned filled[GM_MAX_SIDE] = {0};
    for (unsigned cell = 0; cell < units->cells; cell++) {
        unsigned region = regions ? regions[cell] : cell / units->side;
        units->of[cell][GM_BOX] = (uint8_t)(2 * units->side + region);
        units->cell[2 * units->side + region][filled[region]++] = (uint16_t)cell;
    }
}

void gm_make_variant(gm_variant *variant, const gm_rules *rules) {
    variant->shape = rules->shape;
    if (gm_side(rules->shape) <= 9) {
        gm_make_model(&variant->model, rules);
        return;
    }
    gm_units *units = &variant->large.units;
    gm_make_units(units, rules->shape);
    if (gm_has_rule(rules, GM_NO_BOXES))
        replace_boxes(units, rules);
    variant->large.rivalry.house_count = 0;
    memset(variant->large.rivalry.rivals, 0, sizeof variant->large.rivalry.rivals);
    for (unsigned cell = 0; cell < units->cells; cell++)
        variant->large.allowed[cell] = units->all_digits;
    gm_each_condition(rules, add_rivals, variant);
}

static gm_model_search *search_for(gm_isa isa) {
#ifdef __x86_64__
    if (isa != GM_ISA_BASELINE)
        return isa == GM_ISA_AVX2 ? gm_search_model_avx2 : gm_search_model_avx512;
#endif
    (void)isa;
    return gm_search_model_baseline;
}

gm_error gm_solve_variant(gm_variant *variant, const gm_batch *batch, size_t puzzle,
                          uint32_t *candidates) {
    const gm_isa_entry *isa = gm_isa_find((gm_isa)batch->options->isa);
    if (!isa)
        return GM_ERROR_ISA;
    batch->results[puzzle] = (gm_result){0};
    if (gm_side(variant->shape) <= 9) {
        search_for(isa->isa)(&variant->model, batch, puzzle, candidates);
    } else {
        for (unsigned cell = 0; cell < variant->large.units.cells; cell++)
            candidates[cell] &= variant->large.allowed[cell];
        gm_general_search(batch, puzzle, &variant->large.units, &variant->large.rivalry,
                          candidates);
    }
    return gm_is_cancelled(batch->options) ? GM_ERROR_CANCELLED : GM_SUCCESS;
}
