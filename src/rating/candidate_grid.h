/* A 9x9 grid with its pencilmarks, as a person would keep it. Digits count from 0 here, and units
 * are numbered rows first, then columns, then boxes. */
#pragma once

#include "grid/cell_set.h"
#include "grid/units.h"

enum { GM_ROWS = 0, GM_COLUMNS = 9, GM_BOXES = 18, GM_UNITS = 27, GM_NINE = 0x1ff };

/* A candidate is 9 * cell + digit. A group is a set of them of which exactly one is true: first
 * come those of each cell, and then the places of each digit in each unit. */
enum { GM_CANDIDATES = 729, GM_GROUPS = 81 + 9 * GM_UNITS };

/* A bit for each unit, and after those one for each digit. */
typedef uint64_t gm_region;
#define GM_EVERYWHERE (~(gm_region)0)

static inline unsigned gm_digits_in(gm_region region) {
    return region >> GM_UNITS & GM_NINE;
}

/* Three views of the same candidates. A placed cell has none. */
typedef struct gm_candidate_grid {
    uint16_t marks[81];
    uint16_t places[GM_UNITS][9]; /* by digit: a bit for each position in the unit */
    gm_cell_set where[9];
    gm_cell_set open;
    gm_region changed; /* grows with each removal, until its user clears it */
} gm_candidate_grid;

/* The givens must not clash. */
void gm_start_candidates(gm_candidate_grid *grid, const uint8_t *puzzle);

/* A cell with one candidate counts as placed if no peer has that candidate. Otherwise it is open,
 * and placing it is a step. */
void gm_start_from_marks(gm_candidate_grid *grid, const uint16_t *marks);

void gm_place_digit(gm_candidate_grid *grid, unsigned cell, unsigned digit);

/* Places naked and hidden singles until there are none. The puzzle must have a solution. */
void gm_place_singles(gm_candidate_grid *grid);

/* A cell's row, column and box; and its position in each. */
typedef struct gm_spot {
    uint8_t unit[3], position[3];
    uint32_t units; /* a bit for each */
} gm_spot;

extern const gm_spot gm_spots[81];
extern const uint8_t gm_unit_cells[GM_UNITS][9];
extern const gm_cell_set gm_unit_sets[GM_UNITS], gm_peers[81];

static inline void gm_remove_candidate(gm_candidate_grid *grid, unsigned cell, unsigned digit) {
    const gm_spot *spot = &gm_spots[cell];
    grid->marks[cell] &= (uint16_t) ~(1U << digit);
    grid->where[digit] &= ~gm_only(cell);
    grid->changed |= spot->units | (gm_region)1 << (GM_UNITS + digit);
    for (size_t kind = 0; kind < 3; kind++)
        grid->places[spot->unit[kind]][digit] &= (uint16_t) ~(1U << spot->position[kind]);
}

static inline bool gm_has_candidate(const gm_candidate_grid *grid, unsigned candidate) {
    return grid->marks[candidate / 9] >> candidate % 9 & 1;
}

extern const uint8_t gm_bit_counts[GM_NINE + 1];

static inline unsigned gm_count_nine(unsigned bits) {
    return gm_bit_counts[bits];
}

static inline bool gm_is_pair(unsigned bits) {
    return gm_count_nine(bits) == 2;
}

/* A candidate's row, column or box, for the kinds 0 to 2; or its cell, for 3. */
static inline unsigned gm_group_of(unsigned candidate, unsigned kind) {
    return kind == 3 ? candidate / 9 : 81 + 9U * gm_spots[candidate / 9].unit[kind] + candidate % 9;
}

static inline unsigned gm_group_bits(const gm_candidate_grid *grid, unsigned group) {
    return group < 81 ? grid->marks[group] : grid->places[group / 9 - 9][group % 9];
}

static inline size_t gm_members_of(const gm_candidate_grid *grid, unsigned group,
                                   uint16_t members[9]) {
    size_t count = 0;
    FOR_EACH_BIT (bit, gm_group_bits(grid, group))
        members[count++] =
            (uint16_t)(group < 81 ? 9 * group + bit
                                  : 9U * gm_unit_cells[group / 9 - 9][bit] + group % 9);
    return count;
}

/* The cells at these positions of a unit. */
gm_cell_set gm_cells_at(unsigned unit, unsigned positions);

/* The cells whose row, column and box are all in the region. */
gm_cell_set gm_cells_in(gm_region region);

/* The cells that see all of these. */
gm_cell_set gm_common_peers(gm_cell_set cells);

/* The cells with from two to `most` candidates. */
gm_cell_set gm_narrow_cells(const gm_candidate_grid *grid, unsigned most);
