/* How each kind of rule is drawn. The caption states the others in words. */
#pragma once

#include "base/buffer.h"
#include "grid/alphabet.h"
#include "grid/rules/rules.h"

enum { GM_CELL = 100 }; /* its width */

typedef struct gm_canvas {
    gm_buffer *to;
    const gm_rules *rules;
    const gm_alphabet *alphabet;
    int side;
    bool is_solved;
} gm_canvas;

typedef struct gm_point {
    int x, y;
} gm_point;

static inline gm_point gm_centre_of(const gm_canvas *on, int cell) {
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a board that has a cell has a side */
    return (gm_point){GM_CELL * (cell % on->side) + GM_CELL / 2,
                      GM_CELL * (cell / on->side) + GM_CELL / 2};
}

/* A rule is not drawn if its kind has no drawing, or if that would be ambiguous, as for a line that
 * jumps. */
bool gm_is_drawn(const gm_rules *rules, const gm_rule *rule);

/* What a kind's drawing looks like; NULL for the kinds that every solver knows by sight. */
const char *gm_legend_of(gm_rule_kind kind);

bool gm_has_marks_outside(const gm_rules *rules);

/* Those that lie under the grid's lines, or those that lie over them. */
void gm_draw_marks(const gm_canvas *on, bool are_above);

void gm_draw_candidates(const gm_canvas *on, int cell, uint32_t digits);
