/* How each kind of rule is drawn. Those without a drawing are named in the caption. */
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

/* Those that lie under the grid's lines, or those that lie over them. */
void gm_draw_marks(const gm_canvas *on, bool are_above);

void gm_draw_candidates(const gm_canvas *on, int cell, uint32_t digits);
