/* The Sudoku grids in free text, such as a prompt or a language model's answer.
 *
 * A grid may be one word, cells or lists on one line, or rows on lines with rules and labels. The
 * text may still have the escapes of a JSON string. Time is linear, and nothing is allocated. */
#pragma once

#include "parse/scan.h"

typedef struct gm_prose_grid {
    uint32_t boxless_sides; /* set by the caller: as for gm_settle_side_among */
    gm_span text;           /* from its first cell to its last, with some punctuation around them */
    unsigned side;          /* 0 if it is too much like a grid to pass over, but is not whole */
    bool has_no_boxes;      /* it is whole, but 5x5 or the like, and not of those sides */
    gm_symbols symbols;     /* if it has a side */
} gm_prose_grid;

/* Takes the next grid off `text`, along with what precedes it. Returns false if there is none. */
bool gm_next_grid_in_prose(gm_span *text, gm_prose_grid *grid);
