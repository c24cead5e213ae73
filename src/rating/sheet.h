/* A 9x9 grid with its pencilmarks, as a person would keep it. Digits count from 0 here, and units
 * are numbered rows first, then columns, then boxes. */
#pragma once

#include "grid/units.h"

enum { GM_ROWS = 0, GM_COLUMNS = 9, GM_BOXES = 18, GM_UNITS = 27, GM_NINE = 0x1ff };

/* A bit for each cell. */
__extension__ typedef unsigned __int128 gm_cell_set;

/* Three views of the same candidates. A placed cell has none. */
typedef struct gm_sheet {
    uint16_t marks[81];
    uint16_t places[GM_UNITS][9]; /* by digit: a bit for each position in the unit */
    gm_cell_set where[9];
    gm_cell_set open;
} gm_sheet;

/* The givens must not clash. */
void gm_sheet_start(gm_sheet *sheet, const uint8_t *puzzle);
void gm_sheet_place(gm_sheet *sheet, unsigned cell, unsigned digit);

static inline gm_cell_set gm_only(unsigned cell) {
    return (gm_cell_set)1 << cell;
}

static inline unsigned gm_first_cell(gm_cell_set cells) {
    return (unsigned)((uint64_t)cells ? __builtin_ctzll((uint64_t)cells)
                                      : 64 + __builtin_ctzll((uint64_t)(cells >> 64)));
}

static inline unsigned gm_count_cells(gm_cell_set cells) {
    return (unsigned)(__builtin_popcountll((uint64_t)cells) +
                      __builtin_popcountll((uint64_t)(cells >> 64)));
}

#define FOR_EACH_CELL(cell, cells)                                                                 \
    for (gm_cell_set cell##_left = (cells); cell##_left; cell##_left &= cell##_left - 1)           \
        for (unsigned(cell) = gm_first_cell(cell##_left), cell##_once = 1; cell##_once;            \
             cell##_once = 0)

/* A cell's row, column and box; and its position in each. */
typedef struct gm_spot {
    uint8_t unit[3], position[3];
} gm_spot;

extern const gm_spot gm_spots[81];
extern const uint8_t gm_unit_cells[GM_UNITS][9];
extern const gm_cell_set gm_unit_sets[GM_UNITS], gm_peers[81];

static inline void gm_sheet_remove(gm_sheet *sheet, unsigned cell, unsigned digit) {
    const gm_spot *spot = &gm_spots[cell];
    sheet->marks[cell] &= (uint16_t) ~(1U << digit);
    sheet->where[digit] &= ~gm_only(cell);
    for (size_t kind = 0; kind < 3; kind++)
        sheet->places[spot->unit[kind]][digit] &= (uint16_t) ~(1U << spot->position[kind]);
}

static inline bool gm_is_pair(unsigned bits) {
    return !gm_is_single(bits) && gm_is_single(bits & (bits - 1));
}

/* The cells at these positions of a unit. */
gm_cell_set gm_cells_at(unsigned unit, unsigned positions);

/* The cells that see all of these. */
gm_cell_set gm_common_peers(gm_cell_set cells);

/* The cells with from two to `most` candidates. */
gm_cell_set gm_narrow_cells(const gm_sheet *sheet, unsigned most);
