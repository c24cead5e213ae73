/* Rules in plain English. The text is ASCII, and is not escaped. Cells are r1c2, and digits are the
 * numbers from 1, whatever the alphabet. */
#pragma once

#include "base/buffer.h"
#include "grid/rules/rules.h"

/* What all rules of a kind demand, in whole sentences. The tables to which the Pairs and NFAs among
 * `rules` refer follow, each after a line end. End has no meaning, and puts nothing. */
void gm_put_meaning(gm_buffer *to, const gm_rules *rules, gm_rule_kind kind);

/* One of `rules` with any inner ones, in the terms of their kinds' meanings, on one line and
 * without a full stop: "cage with sum 7: r1c1 r2c1". Puts nothing, and returns false, where the
 * meaning says all, as for AntiKing. */
bool gm_put_rule_in_words(gm_buffer *to, const gm_rules *rules, const gm_rule *rule);

/* A numbered list with an item for each kind: its meaning, and then a line for each rule of it. */
void gm_put_rules_in_words(gm_buffer *to, const gm_rules *rules, unsigned first_number);

/* How many items that list has. */
static inline unsigned gm_count_meanings(const gm_rules *rules) {
    return (unsigned)__builtin_popcountll(rules->kinds & ~((uint64_t)1 << GM_END));
}

/* "2 rows by 3 columns". */
void gm_put_box_in_words(gm_buffer *to, gm_shape shape);
