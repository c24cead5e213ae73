/* The fields beside a plain grid that hold its rules. */
#pragma once

#include "parse/layout.h"

enum {
    GM_RULE_FIELD_NAMES = 8,
    GM_MOST_BESIDE = GM_RULE_FIELD_NAMES + 1,
    GM_UNNAMED = GM_RULE_FIELD_NAMES
};

/* What such a field is called. In JSON it must be. */
extern const char *const gm_rule_field_names[GM_RULE_FIELD_NAMES];

/* A bit for each of those names that stands in quotes before a colon. */
unsigned gm_rule_names_in(gm_span text);

/* Whether it is a list or an object with numbers in it, as programs store cages. */
bool gm_is_listing(gm_span field);

/* Whether a field holds regions, a constraint string or a killer; or, by the index of its name,
 * rules that cannot be read. */
bool gm_holds_rules(gm_span field, unsigned name);

/* Returns how many there are, and lists up to GM_MOST_BESIDE. */
size_t gm_find_rules_beside(const gm_layout *layout, gm_span record, gm_span *fields);

/* A quick look at a record whose grid has this many cells, and perhaps quotes. */
static inline bool gm_may_have_rules_beside(const gm_layout *layout, gm_span record, size_t cells) {
    if (*layout->place.path)
        return gm_rule_names_in(record);
    return layout->rules.width && (gm_length(record) > cells + 2 || !layout->rules_are_optional);
}
