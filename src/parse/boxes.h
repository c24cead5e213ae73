/* The shape of the boxes, where a side allows several: 12x12 has 3x4, 4x3, 2x6 and 6x2. A
 * file's first grids of a side vote, and so propose a shape. Each grid then has that shape, unless
 * it has no solution with it and just one with another. */
#pragma once

#include "parse/puzzle.h"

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

/* A quick look, which shows for most grids that the proposed shape is the only one to try. */
bool gm_may_have_other_boxes(const gm_layout *layout, unsigned side, const uint8_t *cells);

/* Gives a puzzle its boxes. Returns false, and says why, if neither it nor its file settles them.
 */
bool gm_settle_boxes(const gm_layout *layout, gm_puzzle_store *puzzle, char detail[GM_DETAIL_SIZE]);
