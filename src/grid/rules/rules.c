#include "grid/rules/rules.h"

static bool is_same_rule(const gm_rule *a, const gm_rule *b) {
    return a->kind == b->kind && a->number == b->number && a->count == b->count &&
           !a->weights == !b->weights &&
           (!a->count || memcmp(a->cells, b->cells, a->count * sizeof *a->cells) == 0) &&
           (!a->weights || memcmp(a->weights, b->weights, a->count) == 0);
}

bool gm_add_rule(gm_rules *rules, gm_rule rule) {
    for (size_t i = 0; i < rules->count; i++)
        if (is_same_rule(&rules->rule[i], &rule))
            return true;
    if (rules->count == GM_MOST_RULES || rule.count > GM_MOST_RULE_CELLS - rules->cell_count)
        return false;
    if (rule.count)
        rule.cells =
            memcpy(rules->cells + rules->cell_count, rule.cells, rule.count * sizeof *rule.cells);
    if (rule.weights)
        rule.weights = memcpy(rules->weights + rules->cell_count, rule.weights, rule.count);
    rules->cell_count += rule.count;
    rules->kinds |= 1U << rule.kind;
    rules->rule[rules->count++] = rule;
    return true;
}

const gm_rules *gm_copy_rules(gm_arena *arena, const gm_rules *rules, gm_failure *failure) {
    gm_rules *copy = gm_copy(arena, rules, sizeof *rules, failure);
    if (!copy)
        return NULL;
    copy->rule = gm_copy(arena, rules->rule, rules->count * sizeof *rules->rule, failure);
    copy->cells = gm_copy(arena, rules->cells, rules->cell_count * sizeof *rules->cells, failure);
    copy->weights = gm_allocate(arena, rules->cell_count, 1, failure);
    if (!copy->rule || !copy->cells || !copy->weights)
        return NULL;
    size_t first = 0;
    for (gm_rule *rule = copy->rule; rule < copy->rule + copy->count; first += rule++->count) {
        rule->cells = copy->cells + first;
        if (rule->weights)
            rule->weights = memcpy(copy->weights + first, rule->weights, rule->count);
    }
    return copy;
}

bool gm_are_same_rules(const gm_rules *a, const gm_rules *b) {
    size_t same = 0;
    while (a->count == b->count && same < a->count && is_same_rule(&a->rule[same], &b->rule[same]))
        same++;
    return same == a->count && same == b->count;
}
