#include "generate/variants/draft.h"

static void state_regions(const gm_draft *it, gm_rules *rules) {
    uint8_t labels[GM_MAX_CELLS];
    for (unsigned cell = 0; cell < it->side * it->side; cell++)
        labels[cell] = (uint8_t)it->regions[cell];
    gm_read_regions(&(gm_rule_reader){.rules = rules}, labels, it->side * it->side);
}

static void state_cages(const gm_draft *it, gm_rules *rules) {
    for (unsigned first = 0; first < it->side * it->side; first++) {
        uint16_t cells[9];
        gm_rule cage = {.kind = GM_CAGE, .cells = cells};
        FOR_EACH_CELL (cell, gm_first_cell(it->cage_of[first]) == first ? it->cage_of[first] : 0) {
            cells[cage.count++] = (uint16_t)cell;
            cage.number += it->solution[cell];
        }
        if (cage.count)
            gm_add_rule(rules, cage);
    }
}

void gm_state_rules(gm_draft *it, unsigned omitted) {
    unsigned stated = it->drawn & ~omitted;
    gm_rules *rules = gm_clear_rules(it->store, it->recipe->shape);
    const gm_rules *given = it->recipe->rules;
    /* Regions are made from the boxes, so those hold until there are some. */
    for (size_t i = 0; given && i < given->count; i++)
        if (given->rule[i].kind != GM_NO_BOXES || !(it->recipe->random_kinds & GM_RANDOM_REGIONS))
            gm_add_rule(rules, given->rule[i]);
    if (it->drawn & GM_RANDOM_REGIONS)
        gm_add_rule(rules, (gm_rule){.kind = GM_NO_BOXES});
    if (stated & GM_RANDOM_REGIONS)
        state_regions(it, rules);
    for (const gm_mark *mark = it->marks; mark < it->marks + it->mark_count; mark++)
        if (stated & mark->random_kind)
            gm_add_rule(rules, (gm_rule){mark->rule, .count = mark->count, .cells = mark->cells});
    if (stated & GM_RANDOM_CAGES)
        state_cages(it, rules);
    gm_make_variant(it->solver.variant, rules);
    it->solver.ungraded = rules;
    it->solver.work += 10 * gm_cells(rules->shape);
}

bool gm_is_still_sound(gm_draft *it) {
    gm_state_rules(it, 0);
    return gm_is_sound(&it->solver, it->puzzle);
}

unsigned gm_needless_kinds(gm_draft *it) {
    unsigned kinds = it->drawn;
    FOR_EACH_BIT (bit, kinds) {
        gm_state_rules(it, 1U << bit);
        if (gm_count_variant_solutions(&it->solver, it->puzzle, 2) > 1)
            kinds ^= 1U << bit;
    }
    return kinds;
}
