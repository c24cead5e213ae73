/* The named rules that make some sums equal. */
#include "grid/rules/expansion.h"
#include "grid/units.h"

/* Up to so many segments are each compared with each, which lets a solver see more. More are each
 * compared with the shortest, whose sum is known soonest. */
enum { FEW_SEGMENTS = 5 };

/* Segment i is from starts[i] up to starts[i + 1]. */
static void equal_sums(const gm_expansion *it, const uint16_t *line, const uint16_t *starts,
                       size_t segments) {
    uint16_t cells[GM_MOST_RULE_CELLS];
    int8_t weights[GM_MOST_RULE_CELLS];
    size_t shortest = 0;
    for (size_t i = 1; i < segments; i++)
        if (starts[i + 1] - starts[i] < starts[shortest + 1] - starts[shortest])
            shortest = i;
    for (size_t a = 0; a < segments; a++) {
        for (size_t b = a + 1; b < segments; b++) {
            if (segments > FEW_SEGMENTS && a != shortest && b != shortest)
                continue;

            size_t first = starts[a + 1] - starts[a], second = starts[b + 1] - starts[b];
            memcpy(cells, line + starts[a], first * sizeof *cells);
            memcpy(cells + first, line + starts[b], second * sizeof *cells);
            memset(weights, 1, first);
            memset(weights + first, -1, second);
            it->visit(it->context, &(gm_condition){GM_TOTAL, 0, first + second, cells, weights,
                                                   .rule = it->rule});
        }
    }
}

void gm_find_regions(const gm_rules *rules, uint16_t regions[81]) {
    unsigned side = gm_side(rules->shape), first = 1;
    bool has_boxes = !gm_lacks_boxes(rules->shape) && !gm_has_rule(rules, GM_NO_BOXES);
    for (unsigned cell = 0; cell < side * side; cell++)
        regions[cell] = has_boxes ? (uint16_t)gm_box_of(rules->shape, cell / side, cell % side) : 0;
    for (const gm_rule *rule = rules->rule; !has_boxes && rule < rules->rule + rules->count;
         rule++) {
        if (rule->kind != GM_JIGSAW)
            continue;
        unsigned size[GM_MAX_SIDE] = {0};
        for (size_t cell = 0; cell < rule->count; cell++)
            size[rule->cells[cell]]++;
        for (size_t cell = 0; cell < rule->count; cell++)
            if (!regions[cell] && size[rule->cells[cell]] == side)
                regions[cell] = (uint16_t)(first + rule->cells[cell]);
        first += side;
    }
}

/* The line is cut where it enters another region. */
void gm_expand_region_sum(const gm_expansion *it) {
    uint16_t regions[81] = {0}, starts[GM_MOST_RULE_CELLS + 1];
    const uint16_t *cells = it->rule->cells;
    size_t segments = 0;
    gm_find_regions(it->rules, regions);
    for (size_t i = 0; i < it->rule->count; i++)
        if (!i || regions[cells[i]] != regions[cells[i - 1]])
            starts[segments++] = (uint16_t)i;
    starts[segments] = (uint16_t)it->rule->count;
    equal_sums(it, cells, starts, segments);
}

void gm_expand_equal_sum(const gm_expansion *it) {
    uint16_t starts[GM_MOST_RULE_CELLS + 1];
    size_t segments = 0;
    for (size_t i = 0; i < it->rule->count; i++)
        if (it->rule->weights[i])
            starts[segments++] = (uint16_t)i;
    starts[segments] = (uint16_t)it->rule->count;
    equal_sums(it, it->rule->cells, starts, segments);
}

void gm_expand_double_arrow(const gm_expansion *it) {
    uint16_t line[GM_MOST_RULE_CELLS];
    gm_put_ends_first(it->rule, line);
    equal_sums(it, line, (uint16_t[]){0, 2, (uint16_t)it->rule->count}, 2);
}

void gm_expand_zipper(const gm_expansion *it) {
    uint16_t line[GM_MOST_RULE_CELLS], starts[GM_MOST_RULE_CELLS + 1];
    size_t count = it->rule->count, segments = (count + 1) / 2;
    for (size_t i = 0; i < count; i++)
        line[i] = it->rule->cells[i % 2 ? count - 1 - i / 2 : i / 2];
    for (size_t i = 0; i <= segments; i++)
        starts[i] = (uint16_t)(i < segments ? 2 * i : count);
    equal_sums(it, line, starts, segments);
}

/* The first `number` cells are the pill, whose digits are read row by row. */
void gm_expand_pill_arrow(const gm_expansion *it) {
    const gm_rule *rule = it->rule;
    int8_t weights[GM_MOST_RULE_CELLS];
    memset(weights, 1, rule->count);
    for (int i = 0; i < rule->number; i++) {
        weights[i] = -1;
        for (int k = 0; k < rule->number; k++)
            weights[i] = (int8_t)(weights[i] * (rule->cells[k] > rule->cells[i] ? 10 : 1));
    }
    it->visit(it->context,
              &(gm_condition){GM_TOTAL, 0, rule->count, rule->cells, weights, .rule = rule});
}
