/* Reading the rules that a text has in one of the forms of parse/variant_forms.h. A function that
 * returns false has said why in the fault. */
#pragma once

#include "grid/rules/reading.h"
#include "parse/variant_forms.h"

/* Twice what rules can be when we spell them, which leaves room for the givens. */
enum { GM_LONGEST_VARIANT = 1 << 16 };

/* Takes away a link, quotes, escapes and white space. What is left may lie in `room`. */
bool gm_make_bare(gm_span *text, char room[GM_LONGEST_VARIANT], char *fault);

/* For any form but a jigsaw line. */
bool gm_read_rules_in_form(gm_rule_reader *reader, gm_variant_form form, gm_span text);

/* Regions in place of the boxes, by a label for each cell. The boxes themselves add no rule. */
bool gm_add_regions(gm_rule_reader *reader, const uint8_t *labels, size_t count);
