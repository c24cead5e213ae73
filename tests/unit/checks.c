/* The checks of long searches keep every solution: random rules are drawn from a grid, and whatever
 * else a node's candidates are, those of the grid must stay. */
#include "solver/variant/checks/checks.h"

#include "base/random.h"
#include "solver/variant/derive.h"
#include "support/unit.h"

enum { MODELS = 60, NODES = 12 };

static gm_rule_store store;
static gm_model model;
static gm_checks checks;
static uint8_t grid[81];

static void draw_grid(gm_random *random) {
    static const char solved[] =
        "683712459368179245472851936527498613156924387795386124831645792914237568249563871";
    uint16_t names[9];
    gm_shuffle(random, names, 9);
    for (size_t cell = 0; cell < 81; cell++)
        grid[cell] = (uint8_t)(names[solved[cell] - '1'] + 1);
}

/* The rows, with cells of equal digits swapped between them. */
static void draw_regions(gm_rules *rules, gm_random *random) {
    uint16_t regions[81];
    for (uint16_t cell = 0; cell < 81; cell++)
        regions[cell] = cell / 9;
    for (size_t i = 0; i < 2000; i++) {
        uint32_t a = gm_random_below(random, 81), b = gm_random_below(random, 81);
        uint16_t region = regions[a];
        if (grid[a] == grid[b]) {
            regions[a] = regions[b];
            regions[b] = region;
        }
    }
    gm_add_rule(rules, (gm_rule){.kind = GM_JIGSAW, .count = 81, .cells = regions});
}

/* From a small pool of cells, so that sums overlap. */
static void draw_sum(gm_rules *rules, gm_random *random, const uint16_t *pool) {
    static const int8_t choices[][4] = {
        {1, 1, 1, 1}, {1, -1, 2, 3}, {13, -26, 13, 1}, {99, -87, 40, 6}};
    const int8_t *choice = choices[gm_random_below(random, 4)];
    uint16_t cells[16];
    int8_t weights[16];
    gm_rule sum = {GM_SUM, 0, 2 + gm_random_below(random, 14), cells, .weights = weights};
    pool += gm_random_below(random, 8);
    for (size_t i = 0; i < sum.count; i++) {
        weights[i] = choice[gm_random_below(random, 4)];
        sum.number += weights[i] * grid[cells[i] = pool[i]];
    }
    gm_add_rule(rules, sum);
}

static void draw_cage_or_renban(gm_rules *rules, gm_random *random) {
    uint16_t order[81], cells[9];
    gm_rule rule = {.kind = gm_random_below(random, 2) ? GM_CAGE : GM_RENBAN, .cells = cells};
    unsigned wanted =
        rule.kind == GM_CAGE ? 1 + gm_random_below(random, 511) : 15U << gm_random_below(random, 6);
    gm_shuffle(random, order, 81);
    for (size_t i = 0; i < 81; i++) {
        if (wanted >> (grid[order[i]] - 1) & 1) {
            wanted ^= 1U << (grid[order[i]] - 1);
            cells[rule.count++] = order[i];
            rule.number += rule.kind == GM_CAGE ? grid[order[i]] : 0;
        }
    }
    gm_add_rule(rules, rule);
}

static void draw_pair(gm_rules *rules, gm_random *random) {
    uint16_t first = (uint16_t)gm_random_below(random, 72), cells[2] = {first, first + 9};
    int a = grid[cells[0]], b = grid[cells[1]];
    if (a + b == 10 || a + b == 5 || a - b == 1)
        gm_add_rule(rules, (gm_rule){.kind = a + b == 10  ? GM_X
                                             : a + b == 5 ? GM_V
                                                          : GM_WHITE_DOT,
                                     .count = 2,
                                     .cells = cells});
}

static void draw_model(gm_random *random, bool has_regions) {
    gm_rules *rules = gm_clear_rules(&store, (gm_shape){3, 3});
    uint16_t pool[81];
    draw_grid(random);
    gm_shuffle(random, pool, 81);
    gm_add_rule(rules, (gm_rule){.kind = GM_NO_BOXES});
    if (has_regions)
        draw_regions(rules, random);
    for (uint32_t left = gm_random_below(random, 12); left--;) {
        draw_sum(rules, random, pool);
        draw_cage_or_renban(rules, random);
        for (size_t i = 0; i < 4; i++)
            draw_pair(rules, random);
    }
    gm_make_model(&model, rules);
    while (model.stages < (has_regions ? GM_STAGES : GM_MORE_TEMPLATES))
        gm_derive(&model);
}

static void assert_derived_sums_hold(void) {
    const struct gm_tier *tier = &model.tier[GM_DERIVED];
    for (const gm_constraint *it = tier->item; it < tier->item + tier->count; it++) {
        int32_t total = 0;
        for (size_t i = it->first_term; i < it->first_term + it->count; i++)
            total += model.terms[i].weight * grid[model.terms[i].cell];
        assert_int_equal(total, it->propagator == GM_HOUSE ? 45 : it->total);
    }
}

/* Returns how many cells were narrowed. */
static unsigned check_random_node(gm_random *random) {
    uint16_t before[81], after[81];
    uint32_t sparseness = gm_random_below(random, 4), narrowed = 0;
    for (size_t cell = 0; cell < 81; cell++) {
        uint64_t others = 511;
        for (size_t i = 0; i < sparseness; i++)
            others &= gm_random_next(random);
        before[cell] = after[cell] = (uint16_t)(others | 1U << (grid[cell] - 1));
    }
    assert_true(gm_check_node(&checks, after, 1000));
    for (size_t cell = 0; cell < 81; cell++) {
        assert_true(after[cell] >> (grid[cell] - 1) & 1);
        narrowed += after[cell] != before[cell];
    }
    return narrowed;
}

TEST(no_solution_is_lost) {
    unsigned narrowed = 0, with_templates = 0;
    for (uint64_t seed = 0; seed < MODELS; seed++) {
        gm_random random = gm_stream_for(1, seed);
        draw_model(&random, seed % 20 == 0);
        assert_derived_sums_hold();
        with_templates += model.template_stage < GM_STAGES;
        gm_start_checks(&checks, &model, model.stages - 1);
        for (size_t i = 0; i < NODES; i++)
            narrowed += check_random_node(&random);
    }
    assert_true(narrowed > MODELS * NODES && with_templates > 0);
}

RUN_TESTS(cmocka_unit_test(no_solution_is_lost))
