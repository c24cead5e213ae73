/* From a record to a puzzle with all its rules: those in its field, beside it, and in the hints. */
#pragma once

#include "parse/puzzle.h"

/* As gm_read_puzzle, which it is for a record without rules. A rule that is unknown or ill-formed
 * makes the record malformed. */
bool gm_read_variant(const gm_layout *layout, gm_span record, gm_puzzle *puzzle,
                     char detail[GM_DETAIL_SIZE]);

/* Whether a field beside a grid holds rules for it: regions, or a constraint string or killer. */
bool gm_holds_rules(gm_span field);

/* gm_read_plain says all there is to say of a record that is no longer than this. */
static inline size_t gm_longest_without_rules(const gm_layout *layout) {
    if (layout->hints->rules || (layout->rules.width && !layout->rules_are_optional))
        return 0;
    return layout->rules.width ? (size_t)layout->side * layout->side : SIZE_MAX;
}
