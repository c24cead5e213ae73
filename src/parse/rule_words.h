/* What words say of a puzzle's rules: the names of fields, short values, and prose. Only a short
 * name is ever read as a rule. Other words can show that there is a rule, or that there is none. */
#pragma once

#include "base/span.h"

/* How a field bears on the rules, going by its name. */
typedef enum gm_bearing {
    GM_NO_BEARING,        /* it holds an answer, an id or the like, and is passed over */
    GM_RULES_BY_FORM,     /* it counts only if its value can be nothing but rules */
    GM_MAY_MENTION_RULES, /* it also counts if it speaks of a variant, as a prompt may */
    GM_MAY_STATE_RULES,   /* it also counts if it lists cells or labels */
    GM_STATES_RULES       /* it counts unless it plainly means none */
} gm_bearing;

gm_bearing gm_bearing_of(gm_span name);

/* A word that speaks of a variant, and a bit for each gm_rule_kind that would account for it. */
typedef struct gm_mention {
    const char *word;
    uint64_t kinds;
} gm_mention;

/* Takes the text up to and including the next such word. Returns NULL if there is none. */
const gm_mention *gm_next_mention(gm_span *text);

/* Whether a text has no words but those of plain Sudoku's rules, and those that gm_next_mention
 * finds. */
bool gm_has_only_known_words(gm_span text);

/* The short name that a text such as "Anti-Knight" or "is_diagonal" spells; NULL if it is none. */
const char *gm_short_name_in(gm_span text);
