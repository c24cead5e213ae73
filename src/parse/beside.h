/* The fields beside a plain grid that hold its rules. */
#pragma once

#include "parse/layout.h"

enum { GM_RULE_FIELD_NAMES = 8, GM_MOST_BESIDE = GM_RULE_FIELD_NAMES + 1 };

/* What such a field is called. In JSON it must be. */
extern const char *const gm_rule_field_names[GM_RULE_FIELD_NAMES];

/* A bit for each of those names that stands in quotes before a colon. */
unsigned gm_rule_names_in(gm_span text);

/* Whether a field holds regions, a constraint string or a killer. */
bool gm_holds_rules(gm_span field);

/* Returns how many there are, and lists up to GM_MOST_BESIDE. */
size_t gm_find_rules_beside(const gm_layout *layout, gm_span record, gm_span *fields);

/* A record that is no longer than this has no rules, unless it is JSON and names some. */
static inline size_t gm_longest_without_rules(const gm_layout *layout) {
    if (layout->hints->rules || (layout->rules.width && !layout->rules_are_optional))
        return 0;
    return layout->rules.width && !*layout->rules.path ? (size_t)layout->side * layout->side + 2
                                                       : SIZE_MAX;
}
