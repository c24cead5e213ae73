/* A node of the search, and the singles in it. */
#pragma once

#include "solver/variant/kernel/digits.h"

/* Houses are looked at in groups, each house in a lane. */
enum { HOUSE_GROUP = 32, HOUSE_GROUP_VECTORS = HOUSE_GROUP / LANES };

typedef struct node {
    _Alignas(64) uint16_t candidates[GM_PADDED_CELLS];
    uint16_t missing[GM_MOST_HOUSES]; /* the digits that each house has yet to place */
    gm_cell_set open;                 /* the cells that are not placed yet */
    unsigned guessed;                 /* the cell at which it was last split */
    unsigned tried;                   /* the digit that was guessed there, as a mask */
    uint64_t dead_ends, grids;        /* how many of each the search had met by then */
} node;

/* Two digits that no cell has, so that the padding is never empty or single. */
enum { PADDING = 3 << 12 };

INLINE void start_node(const gm_model *model, const uint32_t *candidates, node *at) {
    for (size_t cell = 0; cell < GM_PADDED_CELLS; cell++)
        at->candidates[cell] =
            cell < model->cells ? model->allowed[cell] & (uint16_t)candidates[cell] : PADDING;
    for (size_t house = 0; house < GM_MOST_HOUSES; house++)
        at->missing[house] = house < model->house_count ? (uint16_t)((1U << model->side) - 1) : 0;
    at->open = gm_only(model->cells) - 1;
    at->guessed = 0;
}

/* The cells whose flags are raised. */
INLINE gm_cell_set cells_of(const vec flags[VECTORS]) {
    gm_cell_set cells = 0;
    UNROLLED
    for (size_t word = 0; word < GM_PADDED_CELLS / 32; word++)
        cells |= (gm_cell_set)cell_bits(flags + word * 32 / LANES) << 32 * word;
    return cells;
}

INLINE gm_cell_set differences(const uint16_t *first, const uint16_t *second) {
    vec flags[VECTORS];
    for (size_t i = 0; i < VECTORS; i++)
        flags[i] = ((const vec *)first)[i] != ((const vec *)second)[i];
    return cells_of(flags);
}

/* Returns the cells that are left without a candidate, if any. */
INLINE gm_cell_set place_naked_singles(const gm_model *model, node *at) {
    vec *all = (vec *)at->candidates, is_single[VECTORS], is_empty[VECTORS];
    for (;;) {
        for (size_t i = 0; i < VECTORS; i++) {
            is_single[i] = without_lowest(all[i]) == 0;
            is_empty[i] = all[i] == 0;
        }
        gm_cell_set empty = cells_of(is_empty), fresh = cells_of(is_single) & at->open;
        if (empty || !fresh)
            return empty;
        at->open ^= fresh;
        FOR_EACH_CELL (cell, fresh) {
            int16_t digit = (int16_t)at->candidates[cell];
            UNROLLED
            for (size_t i = 0; i < VECTORS; i++)
                all[i] &= ~(((const vec *)model->sees[cell])[i] & digit);
            UNROLLED
            for (size_t i = 0; i < GM_MOST_HOUSES / LANES; i++)
                ((vec *)at->missing)[i] &= ~(((const vec *)model->lies_in[cell])[i] & digit);
        }
    }
}

/* For each house of a group, the digits with at least one, two and three open places. */
typedef struct place_counts {
    vec once[HOUSE_GROUP_VECTORS], twice[HOUSE_GROUP_VECTORS], thrice[HOUSE_GROUP_VECTORS];
} place_counts;

INLINE place_counts count_places(const gm_model *model, const node *at, size_t first_house) {
    place_counts found = {0};
    for (unsigned half = 0; half < 2; half++) {
        FOR_EACH_BIT (bit, (uint64_t)(at->open >> 64 * half)) {
            size_t cell = (size_t)64 * half + bit;
            const vec *lies_in = (const vec *)(model->lies_in[cell] + first_house);
            UNROLLED
            for (size_t i = 0; i < HOUSE_GROUP_VECTORS; i++) {
                vec digits = lies_in[i] & (int16_t)at->candidates[cell];
                found.thrice[i] |= found.twice[i] & digits;
                found.twice[i] |= found.once[i] & digits;
                found.once[i] |= digits;
            }
        }
    }
    return found;
}

/* Returns a house that cannot hold its digits, if there is one. Naked singles must be placed. */
INLINE gm_cell_set find_hidden_singles(const gm_model *model, node *at) {
    for (size_t first = 0; first < model->house_count; first += HOUSE_GROUP) {
        place_counts places = count_places(model, at, first);
        const vec *missing = (const vec *)(at->missing + first);
        vec lacks[HOUSE_GROUP_VECTORS], has_single[HOUSE_GROUP_VECTORS],
            singles[HOUSE_GROUP_VECTORS];
        for (size_t i = 0; i < HOUSE_GROUP_VECTORS; i++) {
            lacks[i] = places.once[i] != missing[i];
            singles[i] = places.once[i] & ~places.twice[i];
            has_single[i] = singles[i] != 0;
        }
        if (cell_bits(lacks))
            return model->houses[first + (size_t)__builtin_ctz(cell_bits(lacks))];
        FOR_EACH_BIT (lane, cell_bits(has_single)) {
            uint16_t digits = (uint16_t)singles[lane / LANES][lane % LANES];
            FOR_EACH_CELL (cell, model->houses[first + lane] & at->open) {
                uint16_t own = at->candidates[cell] & digits;
                at->candidates[cell] = own ? own & (uint16_t)-own : at->candidates[cell];
            }
        }
    }
    return 0;
}

/* The digits with at most two places in some house of the first group that has this cell. */
INLINE unsigned paired_digits(const gm_model *model, const place_counts *places, unsigned cell) {
    vec digits = {0};
    for (size_t i = 0; i < HOUSE_GROUP_VECTORS; i++)
        digits |= ((const vec *)model->lies_in[cell])[i] & ~places->thrice[i];
    octet folded = {0};
    for (size_t i = 0; i < LANES / 8; i++)
        folded |= ((const octet *)&digits)[i];
    return union_of(folded);
}
