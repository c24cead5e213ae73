/* One HTML file that needs nothing else: figures of puzzles, and then of their solutions. */
#pragma once

#include "table/columns.h"

void gm_begin_pages(gm_buffer *to);

/* The row's puzzle, or with `solution` that. The grade is optional. */
void gm_put_figure(gm_buffer *to, const gm_row *row, const char *grade, const uint8_t *solution);

/* `solutions` are figures. */
void gm_end_pages(gm_buffer *to, gm_span solutions);
