/* A board as SVG, with its rules and digits. The classes are styled in page.c. */
#pragma once

#include "grid/rules/rules.h"
#include "grid/units.h"
#include "table/columns.h"

/* The solution is optional. */
void gm_draw_board(gm_buffer *to, const gm_row *row, const gm_rules *rules,
                   const uint8_t *solution);
