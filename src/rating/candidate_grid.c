#include "rating/candidate_grid.h"

#include <string.h>

#define NINE(f, at)                                                                                \
    f(at), f((at) + 1), f((at) + 2), f((at) + 3), f((at) + 4), f((at) + 5), f((at) + 6),           \
        f((at) + 7), f((at) + 8)
#define TWENTY_SEVEN(f, at) NINE(f, at), NINE(f, (at) + 9), NINE(f, (at) + 18)
#define EIGHTY_ONE(f) TWENTY_SEVEN(f, 0), TWENTY_SEVEN(f, 27), TWENTY_SEVEN(f, 54)

#define BOX_OF(cell) ((cell) / 27 * 3 + (cell) % 9 / 3)
#define SPOT(c)                                                                                    \
    {                                                                                              \
        {(c) / 9, GM_COLUMNS + (c) % 9, GM_BOXES + BOX_OF(c)},                                     \
            {(c) % 9, (c) / 9, (c) / 9 % 3 * 3 + (c) % 3},                                         \
            1U << (c) / 9 | 1U << (GM_COLUMNS + (c) % 9) | 1U << (GM_BOXES + BOX_OF(c))            \
    }

#define FIRST(unit)                                                                                \
    ((unit) < 9 ? 9 * (unit) : (unit) < 18 ? (unit) % 9 : (unit) % 9 / 3 * 27 + (unit) % 3 * 3)
#define CELL(unit, i)                                                                              \
    (FIRST(unit) + ((unit) < 9 ? (i) : (unit) < 18 ? 9 * (i) : (i) / 3 * 9 + (i) % 3))
#define CELLS(u)                                                                                   \
    {                                                                                              \
        CELL(u, 0), CELL(u, 1), CELL(u, 2), CELL(u, 3), CELL(u, 4), CELL(u, 5), CELL(u, 6),        \
            CELL(u, 7), CELL(u, 8)                                                                 \
    }

#define ONE ((gm_cell_set)1)
#define FIRST_COLUMN (((ONE << 81) - 1) / GM_NINE)
#define FIRST_BOX (ONE * 7 * (1 | 1 << 9 | 1 << 18))
#define SET(unit)                                                                                  \
    (((unit) < 9 ? ONE * GM_NINE : (unit) < 18 ? FIRST_COLUMN : FIRST_BOX) << FIRST(unit))
#define PEERS(c)                                                                                   \
    ((SET((c) / 9) | SET(GM_COLUMNS + (c) % 9) | SET(GM_BOXES + BOX_OF(c))) ^ ONE << (c))

/* Each doubling of the table repeats it with one more bit. */
#define BITS_2(n) (n), (n) + 1, (n) + 1, (n) + 2
#define BITS_4(n) BITS_2(n), BITS_2((n) + 1), BITS_2((n) + 1), BITS_2((n) + 2)
#define BITS_6(n) BITS_4(n), BITS_4((n) + 1), BITS_4((n) + 1), BITS_4((n) + 2)
#define BITS_8(n) BITS_6(n), BITS_6((n) + 1), BITS_6((n) + 1), BITS_6((n) + 2)

const uint8_t gm_bit_counts[GM_NINE + 1] = {BITS_8(0), BITS_8(1)};
const gm_spot gm_spots[81] = {EIGHTY_ONE(SPOT)};
const uint8_t gm_unit_cells[GM_UNITS][9] = {TWENTY_SEVEN(CELLS, 0)};
const gm_cell_set gm_unit_sets[GM_UNITS] = {TWENTY_SEVEN(SET, 0)};
const gm_cell_set gm_peers[81] = {EIGHTY_ONE(PEERS)};

static void open_cell(gm_candidate_grid *grid, unsigned cell, unsigned marks) {
    const gm_spot *spot = &gm_spots[cell];
    grid->open |= gm_only(cell);
    grid->marks[cell] = (uint16_t)marks;
    FOR_EACH_BIT (digit, marks) {
        grid->where[digit] |= gm_only(cell);
        for (size_t kind = 0; kind < 3; kind++)
            grid->places[spot->unit[kind]][digit] |= (uint16_t)(1U << spot->position[kind]);
    }
}

void gm_start_candidates(gm_candidate_grid *grid, const uint8_t *puzzle) {
    unsigned placed[GM_UNITS] = {0};
    memset(grid, 0, sizeof *grid);
    for (unsigned cell = 0; cell < 81; cell++)
        for (size_t kind = 0; kind < 3; kind++)
            placed[gm_spots[cell].unit[kind]] |= 1U << puzzle[cell] >> 1;
    for (unsigned cell = 0; cell < 81; cell++) {
        const uint8_t *unit = gm_spots[cell].unit;
        if (!puzzle[cell])
            open_cell(grid, cell, GM_NINE & ~(placed[unit[0]] | placed[unit[1]] | placed[unit[2]]));
    }
}

void gm_start_from_marks(gm_candidate_grid *grid, const uint16_t *marks) {
    memset(grid, 0, sizeof *grid);
    for (unsigned cell = 0; cell < 81; cell++)
        open_cell(grid, cell, marks[cell]);
    for (unsigned digit = 0; digit < 9; digit++)
        FOR_EACH_CELL (cell, grid->where[digit])
            if (marks[cell] == 1U << digit && !(grid->where[digit] & gm_peers[cell]))
                gm_place_digit(grid, cell, digit);
}

void gm_place_digit(gm_candidate_grid *grid, unsigned cell, unsigned digit) {
    FOR_EACH_BIT (other, grid->marks[cell])
        gm_remove_candidate(grid, cell, (unsigned)other);
    FOR_EACH_CELL (peer, grid->where[digit] & gm_peers[cell])
        gm_remove_candidate(grid, peer, digit);
    grid->open &= ~gm_only(cell);
}

void gm_place_singles(gm_candidate_grid *grid) {
    for (gm_cell_set before = 0; grid->open != before;) {
        before = grid->open;
        FOR_EACH_CELL (cell, grid->open) {
            if (gm_is_single(grid->marks[cell]))
                gm_place_digit(grid, cell, (unsigned)__builtin_ctz(grid->marks[cell]));
        }
        for (unsigned unit = 0; unit < GM_UNITS && grid->open; unit++) {
            for (unsigned digit = 0; digit < 9; digit++) {
                unsigned places = grid->places[unit][digit];
                if (gm_count_nine(places) == 1)
                    gm_place_digit(grid, gm_unit_cells[unit][__builtin_ctz(places)], digit);
            }
        }
    }
}

gm_cell_set gm_cells_at(unsigned unit, unsigned positions) {
    gm_cell_set cells = 0;
    FOR_EACH_BIT (i, positions)
        cells |= gm_only(gm_unit_cells[unit][i]);
    return cells;
}

gm_cell_set gm_cells_in(gm_region region) {
    gm_cell_set cells = gm_only(81) - 1;
    FOR_EACH_BIT (unit, ~region & ((1U << GM_UNITS) - 1))
        cells &= ~gm_unit_sets[unit];
    return cells;
}

gm_cell_set gm_common_peers(gm_cell_set cells) {
    gm_cell_set common = gm_only(81) - 1;
    FOR_EACH_CELL (cell, cells)
        common &= gm_peers[cell];
    return common;
}

gm_cell_set gm_narrow_cells(const gm_candidate_grid *grid, unsigned most) {
    gm_cell_set at_least[10] = {~(gm_cell_set)0};
    for (unsigned digit = 0; digit < 9; digit++)
        for (unsigned count = most + 1; count; count--)
            at_least[count] |= at_least[count - 1] & grid->where[digit];
    return at_least[2] & ~at_least[most + 1];
}
