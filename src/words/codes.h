/* What the codes of Pair, PairX, NFA and Regex say, and the way back to a code. */
#pragma once

#include "base/buffer.h"
#include "grid/rules/rules.h"

/* On one line: the pairs that a relation allows, or the steps of an automaton. */
void gm_put_table(gm_buffer *to, const gm_rules *rules, const gm_rule *rule);

/* Puts a code that has this table. Returns false if the text is none. */
bool gm_encode_table(gm_buffer *to, gm_rule_kind kind, unsigned side, gm_span table);

/* Whether the codes that their tables give are within the limit. An NFA's may be a little longer
 * than its own. */
bool gm_tables_read_back(const gm_rules *rules);

/* For rules of one kind on the board of `rules`: whether their codes, if any, have the same words.
 */
bool gm_have_same_meaning(const gm_rules *rules, const gm_rule *a, const gm_rule *b);

void gm_put_pattern(gm_buffer *to, const gm_rule *rule);
void gm_encode_pattern(gm_buffer *to, gm_span pattern);
