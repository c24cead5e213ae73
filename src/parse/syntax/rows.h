/* Rows of a grid that gm_scan_symbols cannot read, because it takes more than their words. */
#pragma once

#include "parse/scan.h"
#include "parse/syntax.h"

/* `| 5 3   |   7   |`: a row in this frame, where a cell is known by its column and may be spaces.
 * Returns false unless the line has just the frame's bars. */
bool gm_scan_framed_row(const gm_frame *frame, unsigned side, gm_span line, gm_symbols *row);

/* ` 7 .1012 3`: numbers that are two columns wide, so that those from 10 up touch their left
 * neighbour. Returns false unless some do, and the line is a row of a board that has them. */
bool gm_scan_touching_row(gm_span line, gm_symbols *row);

/* `| 9  127  6 | 357 ...`: a 9x9's row, with each cell's candidates side by side. */
typedef struct gm_candidates {
    uint16_t cell[9]; /* a bit for each digit */
    size_t count;     /* of the line's words; only nine are kept */
    size_t open;      /* how many of those are several digits */
    size_t odd;       /* and how many are anything but different digits from 1 to 9 */
} gm_candidates;

gm_candidates gm_scan_candidates(gm_span line);

/* `. . 9 1 8 . . . . [easy]`: the row alone, or the whole line if it is no row with a note. */
gm_span gm_without_note(unsigned side, gm_span line);
