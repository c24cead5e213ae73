/* Rules as a constraint string, which reads back the same. */
#pragma once

#include "base/buffer.h"
#include "grid/puzzle.h"

/* Room for any rules, their codes and a terminator: 40 bytes a rule, and 10 for a cell with its
 * weight. A cell's candidates take more on a board above 9x9, which has no codes or weights. */
enum { GM_MAX_RULES_TEXT = 40 * GM_MOST_RULES + 10 * GM_MOST_RULE_CELLS + GM_MOST_CODE };

/* It has no Shape. Returns the length. */
size_t gm_spell_rules(const gm_rules *rules, char text[GM_MAX_RULES_TEXT]);

void gm_put_rules(gm_buffer *to, const gm_rules *rules);

/* A Shape has the usual boxes, so others are written as regions, and the rules that rest on them as
 * houses. Returns NULL if those are past the limits. */
const gm_rules *gm_with_boxes_as_regions(const gm_rules *rules, gm_rule_store *store);

static inline bool gm_has_usual_boxes(gm_shape shape) {
    return shape.box_rows == gm_any_shape_of_side(gm_side(shape)).box_rows;
}

/* A whole puzzle: its Shape unless that is 9x9, its rules, and its givens. */
void gm_put_variant(gm_buffer *to, const gm_rules *rules, const uint8_t *givens);

/* A puzzle's board and rules with these candidates, which must be within its own: pencilmarks for a
 * plain 9x9, and otherwise a constraint string. */
void gm_put_candidates(gm_buffer *to, const gm_puzzle *puzzle, const uint32_t *candidates);
