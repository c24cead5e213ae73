/* --format grid: ruled grids for people to read. gridmill reads them back too. */
#pragma once

#include "table/columns.h"

/* "# 1: invalid: 5 twice in box 3: r1c9 r3c8", without a line end. */
void gm_draw_title(gm_buffer *to, const gm_row *row);

void gm_draw_grid(gm_buffer *to, const gm_board *board, const uint8_t *cells);

/* The title, and the row's main result or else its puzzle. */
void gm_draw_row(gm_buffer *to, const gm_row *row);
