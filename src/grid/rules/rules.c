#include "grid/rules/rules.h"

#include "grid/units.h"

static bool is_same_code(const gm_rule *a, const gm_rule *b) {
    return a->kind == b->kind && a->code_length == b->code_length &&
           (!a->code_length || memcmp(a->code, b->code, a->code_length) == 0);
}

static bool is_same_rule(const gm_rule *a, const gm_rule *b) {
    return a->number == b->number && a->count == b->count && !a->weights == !b->weights &&
           is_same_code(a, b) &&
           (!a->count || memcmp(a->cells, b->cells, a->count * sizeof *a->cells) == 0) &&
           (!a->weights || memcmp(a->weights, b->weights, a->count) == 0);
}

bool gm_add_rule(gm_rules *rules, gm_rule rule) {
    const gm_rule *end = rules->rule + rules->count;
    size_t outer_count = 0;
    int depth = 0;
    bool is_there = false;
    for (const gm_rule *own = rules->rule; own < end; own++) {
        depth += gm_change_of_depth(own);
        outer_count += !depth;
        is_there |= !depth && is_same_rule(own, &rule);
    }
    if (is_there && !depth)
        return true;
    bool is_shared = rule.code_length && !depth && rules->count && is_same_code(end - 1, &rule);
    if (rules->count == GM_MOST_RULES || outer_count == GM_MOST_OUTER_RULES ||
        rule.count > GM_MOST_RULE_CELLS - rules->cell_count ||
        (!is_shared && rule.code_length > GM_MOST_CODE - rules->code_length))
        return false;
    if (is_shared) {
        rule.code = end[-1].code;
    } else if (rule.code_length) {
        rule.code = memcpy(rules->code + rules->code_length, rule.code, rule.code_length);
        rules->code_length += rule.code_length;
    }
    if (rule.count)
        rule.cells =
            memcpy(rules->cells + rules->cell_count, rule.cells, rule.count * sizeof *rule.cells);
    if (rule.weights)
        rule.weights = memcpy(rules->weights + rules->cell_count, rule.weights, rule.count);
    rules->cell_count += rule.count;
    rules->kinds |= (uint64_t)1 << rule.kind;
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
    copy->code =
        rules->code_length ? gm_copy(arena, rules->code, rules->code_length, failure) : NULL;
    if ((rules->code_length && !copy->code) || !copy->rule || !copy->cells || !copy->weights)
        return NULL;
    size_t first = 0;
    for (gm_rule *rule = copy->rule; rule < copy->rule + copy->count; first += rule++->count) {
        rule->cells = copy->cells + first;
        rule->code = rule->code_length ? copy->code + (rule->code - rules->code) : NULL;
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

bool gm_are_all_related(const gm_relation *relation, unsigned digits) {
    FOR_EACH_BIT (a, digits)
        FOR_EACH_BIT (b, digits & ((1U << a) - 1) & ~(unsigned)relation->partners[a])
            if (!gm_relates(relation, (int)b + 1, (int)a + 1))
                return false;
    return true;
}

size_t gm_list_relation(gm_relation_list *list, const gm_relation *relation) {
    size_t index = 0;
    while (index < list->count && memcmp(&list->item[index], relation, sizeof *relation) != 0)
        index++;
    if (index == list->count && index < GM_MOST_RELATIONS)
        list->item[list->count++] = *relation;
    return index;
}
