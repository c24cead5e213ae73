/* The shape of a file's boxes, where a side allows several: 12x12 has 3x4, 4x3, 2x6 and 6x2. The
 * sampled grids vote. The usual shape, which is the squarest, wins unless they speak against it. */
#pragma once

#include "parse/symbols.h"

/* How many grids suit a shape better than the usual one, and how many worse. */
typedef struct gm_ballot {
    int better, worse;
    bool is_needed; /* some grid is a proper puzzle with this shape, and not with the usual one */
} gm_ballot;

/* For the grids of one side. Start from zeros. */
typedef struct gm_box_votes {
    gm_ballot by_rows[GM_MAX_BOX + 1];
} gm_box_votes;

void gm_vote_on_boxes(gm_box_votes *votes, const gm_symbols *grid, unsigned side);

/* Sets the winner. Returns false if the grids call for several shapes. */
bool gm_elect_boxes(const gm_box_votes *votes, unsigned side, gm_shape *shape);
