/* A rule on its way to conditions, and the kinds that have files of their own. */
#pragma once

#include "grid/rules/rules.h"

typedef struct gm_expansion {
    const gm_rules *rules;
    const gm_rule *rule;
    unsigned side;
    int32_t detail;
    gm_condition_fn *visit;
    void *context;
} gm_expansion;

typedef void gm_expander(const gm_expansion *it);

static inline void gm_demand_relation(const gm_expansion *it, const gm_relation *relation,
                                      unsigned first, unsigned second) {
    it->visit(it->context,
              &(gm_condition){GM_RELATED, 0, 2, (uint16_t[]){(uint16_t)first, (uint16_t)second},
                              .rule = it->rule, .relation = relation});
}

static inline void gm_demand_automaton(const gm_expansion *it, gm_state_machine automaton,
                                       int32_t number, const uint16_t *cells, size_t count) {
    automaton.side = (int)it->side;
    it->visit(it->context, &(gm_condition){GM_ACCEPTED, number, count, cells, .rule = it->rule,
                                           .automaton = &automaton});
}

/* The two ends, and then the cells between them. */
static inline void gm_put_ends_first(const gm_rule *rule, uint16_t *line) {
    line[0] = rule->cells[rule->count - 1];
    memcpy(line + 1, rule->cells, (rule->count - 1) * sizeof *line);
}

/* automata.c */
gm_expander gm_expand_same_values, gm_expand_quad, gm_expand_classes, gm_expand_all_classes,
    gm_expand_cage, gm_expand_sum_line, gm_expand_sum_loop, gm_expand_contents,
    gm_expand_value_indexing, gm_expand_between, gm_expand_x_sum, gm_expand_skyscraper,
    gm_expand_hidden_skyscraper, gm_expand_numbered_room, gm_expand_indexing;

/* equal_sums.c */
gm_expander gm_expand_region_sum, gm_expand_equal_sum, gm_expand_double_arrow, gm_expand_zipper,
    gm_expand_pill_arrow;

/* Sets each cell's box, or else its region. Cells that have neither share a number. */
void gm_find_regions(const gm_rules *rules, uint16_t regions[81]);

/* codes.c. An ill-formed code gives no condition. */
gm_expander gm_expand_pair, gm_expand_nfa, gm_expand_regex;

/* The characters of codes, by their values. */
extern const char gm_base64[];

/* Writes a Regex's pattern, which is no longer than its code, and returns its end. */
char *gm_decode_pattern(const gm_rule *rule, char *to);

/* Each of the rule's cells is in the relation with every later one. */
void gm_relate_all(const gm_expansion *it, const gm_relation *relation);

/* What is wrong with a rule's code, or NULL. */
const char *gm_fault_of_code(const gm_rule *rule, unsigned side);
