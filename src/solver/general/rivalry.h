/* Cells that must differ though they share no unit, as those of a diagonal or a knight's move. */
#pragma once

#include "grid/units.h"

enum { GM_CELL_WORDS = (GM_MAX_CELLS + 63) / 64, GM_NO_MOVE = UINT16_MAX };

/* Further houses are only a help, so those past this many are left out. */
enum { GM_MOST_FURTHER_HOUSES = 64 };

typedef struct gm_rivalry {
    uint64_t rivals[GM_MAX_CELLS][GM_CELL_WORDS]; /* for each cell, a bit for each other */
    size_t house_count;
    uint16_t houses[GM_MOST_FURTHER_HOUSES][GM_MAX_SIDE];

    /* The search's own. In each of these groups, a digit's places in a house, one move is made. */
    size_t group_count;
    struct gm_further_group {
        uint16_t count, move[GM_MAX_SIDE];
    } groups[GM_MOST_FURTHER_HOUSES * GM_MAX_SIDE];
    /* Its moves, by cell and digit and the other way round. */
    uint16_t move_at[GM_MAX_CELLS][GM_MAX_SIDE];
    uint16_t cell_of[GM_MAX_CELLS * GM_MAX_SIDE];
    uint8_t digit_of[GM_MAX_CELLS * GM_MAX_SIDE];
} gm_rivalry;

/* As gm_simplify, and it also takes each cell's only candidate from its rivals. */
int gm_simplify_with(const gm_rivalry *rivalry, const gm_units *units, uint32_t *candidates);

/* The moves are the candidates of the open cells, in order. */
void gm_number_moves(gm_rivalry *rivalry, const gm_units *units, const uint32_t *candidates);
