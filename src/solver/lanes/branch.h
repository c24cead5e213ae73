/* Where to guess in a 9x9, for LANES nodes at once.
 *
 * A guess picks one of a cell's two or three candidates, or one of a digit's two places in a unit.
 * The tree stays small if every alternative has a large *impact*: the weight of the candidates that
 * it rules out. A candidate weighs more the nearer its loss comes to forcing something, which is in
 * a cell with two candidates, and in a unit where its digit has two or three places. Peers in the
 * alternative's own two triads are left out, since losses there seldom force anything elsewhere.
 *
 * The sums are bytes, so a lane works on two digits at a time, and five passes cover all nine. A
 * sum that overflows costs a good choice, and never a wrong one. */
#pragma once

#include "solver/lanes/boxes.h"

/* Any candidate has the plain weight, and the others are added to it. Less weight for the units
 * saves a few guesses in a hundred on the usual hard puzzles, but triples them on sparse ones whose
 * difficulty lies in a few digits. */
enum { PLAIN_WEIGHT = 3, PAIR_WEIGHT = 2, FEW_PLACES_WEIGHT = 2, FEW_PLACES = 3 };

/* The sum of the alternatives' impacts is multiplied by this. It is lower for three candidates,
 * since a third branch makes the tree larger. */
enum { TWO_CANDIDATES = 60, THREE_CANDIDATES = 33, TWO_PLACES = 65 };

enum { PASSES = 5, UNITS = 27, FIRST_COLUMN = 9, FIRST_BOX = 18 };

/* A choice below this is a cell. Any other is this plus the digit times UNITS plus the unit. */
enum { FIRST_UNIT_CHOICE = 128 };

/* Some value of one digit's candidates, added up by triad. */
typedef struct triad_sums {
    bytes row[3], column[3];
} triad_sums;

/* What is known of one cell. */
typedef struct notes {
    vec halves;       /* its candidates: five digits in one byte, and four in the other */
    bytes own_weight; /* of each of them, before the units add to it */
    bytes weight;     /* of this pass's digit; 0 where that is no candidate */
    bytes impact;     /* of all its candidates together */
} notes;

/* It is all read five times over, so it is kept small enough for the first-level cache. */
typedef struct impact_table {
    notes at[CELLS];
    triad_sums box[9];                 /* of whatever was added up last */
    bytes best_impact, best_unit_pass; /* among the digits with two places in a unit */
} impact_table;

INLINE void add_up_box(impact_table *grid, size_t box, const bytes value[9], bytes by_unit[UNITS]) {
    triad_sums *sums = &grid->box[box];
    bytes whole = {0};
    UNROLLED
    for (size_t i = 0; i < 3; i++) {
        whole += sums->row[i] = value[3 * i] + value[3 * i + 1] + value[3 * i + 2];
        sums->column[i] = value[i] + value[i + 3] + value[i + 6];
    }
    by_unit[FIRST_BOX + box] = whole;
}

INLINE void add_up_lines(const impact_table *grid, bytes by_unit[UNITS]) {
    UNROLLED
    for (size_t line = 0; line < 9; line++) {
        const triad_sums *band = &grid->box[line / 3 * 3], *stack = &grid->box[line / 3];
        size_t i = line % 3;
        by_unit[line] = band[0].row[i] + band[1].row[i] + band[2].row[i];
        by_unit[FIRST_COLUMN + line] = stack[0].column[i] + stack[3].column[i] + stack[6].column[i];
    }
}

INLINE notes *corner_in(impact_table *grid, size_t band, size_t stack) {
    return opaque(grid->at + 27 * band + 3 * stack);
}

#define FOR_EACH_BOX_AT(band, stack)                                                               \
    ROLLED                                                                                         \
    for (size_t(band) = 0; (band) < 3; (band)++)                                                   \
        ROLLED                                                                                     \
    for (size_t(stack) = 0; (stack) < 3; (stack)++)

/* Leaves all ones in `weight` where the digit is a candidate. As those are -1, so are the sums. */
INLINE void count_places(impact_table *grid, bytes digit, bytes minus_places[UNITS]) {
    FOR_EACH_BOX_AT (band, stack) {
        notes *corner = corner_in(grid, band, stack);
        bytes is_place[9];
        UNROLLED
        for (size_t i = 0; i < 9; i++)
            corner[in_box(i)].weight = is_place[i] =
                (bytes)(((bytes)corner[in_box(i)].halves & digit) == digit);
        add_up_box(grid, 3 * band + stack, is_place, minus_places);
    }
    add_up_lines(grid, minus_places);
}

INLINE void weigh_candidates(impact_table *grid, const bytes minus_places[UNITS],
                             bytes weights[UNITS]) {
    bytes of_unit[UNITS];
    for (size_t unit = 0; unit < UNITS; unit++)
        of_unit[unit] = (bytes)(-minus_places[unit] <= FEW_PLACES) & FEW_PLACES_WEIGHT;
    FOR_EACH_BOX_AT (band, stack) {
        notes *corner = corner_in(grid, band, stack);
        size_t box = 3 * band + stack;
        const bytes *row = of_unit + 3 * band, *column = of_unit + FIRST_COLUMN + 3 * stack;
        bytes weight[9], across[3];
        UNROLLED
        for (size_t i = 0; i < 3; i++)
            across[i] = row[i] + of_unit[FIRST_BOX + box];
        UNROLLED
        for (size_t i = 0; i < 9; i++)
            weight[i] = corner[in_box(i)].weight &=
                corner[in_box(i)].own_weight + across[i / 3] + column[i % 3];
        add_up_box(grid, box, weight, weights);
    }
    add_up_lines(grid, weights);
}

/* A triad lies in two of the cell's units, so it is taken off twice. The cell itself is then in
 * three units and in both triads, and adding it once more leaves it out too. */
INLINE void find_impacts(impact_table *grid, const bytes weights[UNITS], bytes impacts[UNITS]) {
    FOR_EACH_BOX_AT (band, stack) {
        notes *corner = corner_in(grid, band, stack);
        size_t box = 3 * band + stack;
        const bytes *row = weights + 3 * band;
        const bytes *column = weights + FIRST_COLUMN + 3 * stack;
        bytes impact[9], across[3], down[3];
        UNROLLED
        for (size_t i = 0; i < 3; i++) {
            across[i] = row[i] + weights[FIRST_BOX + box] - 2 * grid->box[box].row[i];
            down[i] = column[i] - 2 * grid->box[box].column[i];
        }
        UNROLLED
        for (size_t i = 0; i < 9; i++) {
            bytes own = corner[in_box(i)].weight;
            impact[i] = bytes_where_any(own, across[i / 3] + down[i % 3] + own);
            corner[in_box(i)].impact += impact[i];
        }
        add_up_box(grid, box, impact, impacts);
    }
    add_up_lines(grid, impacts);
}

/* Each lane may be in a pass of its own: `digit` has the pass's bit, and `here` its first unit. */
INLINE void survey_two_digits(impact_table *grid, bytes digit, bytes here) {
    bytes minus_places[UNITS], weights[UNITS], impacts[UNITS];
    count_places(grid, digit, minus_places);
    weigh_candidates(grid, minus_places, weights);
    find_impacts(grid, weights, impacts);
    bytes best = grid->best_impact, where = grid->best_unit_pass;

    for (size_t unit = 0; unit < UNITS; unit++, here += 1) {
        bytes better =
            greatest_bytes(best, impacts[unit] & (bytes)(minus_places[unit] == (uint8_t)-2));
        where = greatest_bytes(where, here & ~(bytes)(better == best)); /* `here` only grows */
        best = better;
    }
    grid->best_impact = best;
    grid->best_unit_pass = where;
}

INLINE vec low_bytes(bytes both) {
    return (vec)both & 0xff;
}

INLINE vec high_bytes(bytes both) {
    return (vec)((uvec)both >> 8);
}

INLINE vec halves_of(vec digits) {
    return (digits & ((1 << PASSES) - 1)) | digits >> PASSES << 8;
}

INLINE bytes own_weight_of(vec digits) {
    return ((bytes)(without_lowest(without_lowest(digits)) == 0) & PAIR_WEIGHT) + PLAIN_WEIGHT;
}

enum { CELL_BITS = FIRST_UNIT_CHOICE - 1 };

/* A score has its cell in its low bits, so that the greatest names the best cell. Any open cell
 * scores something, so that there always is a choice. `index` is the cell plus FIRST_UNIT_CHOICE.
 */
INLINE vec score_of_cell(vec halves, bytes impacts, vec index) {
    vec second = without_lowest(halves), third = without_lowest(second);
    vec factor = ((third == 0) & (TWO_CANDIDATES - THREE_CANDIDATES)) + THREE_CANDIDATES;
    vec impact = (low_bytes(impacts) + high_bytes(impacts)) & (without_lowest(third) == 0);
    return where_any(second, (impact * factor & ~CELL_BITS) + index);
}

/* The best cell, unless a digit's two places are better. */
INLINE vec best_choices(vec score, bytes unit_impact, bytes unit_pass) {
    vec choice = score & CELL_BITS;
    for (int half = 0; half < 2; half++) {
        vec other = (half ? high_bytes : low_bytes)(unit_impact)*TWO_PLACES;
        vec unit = (half ? high_bytes : low_bytes)(unit_pass) +
                   (int16_t)(FIRST_UNIT_CHOICE + half * PASSES * UNITS);
        choice ^= (choice ^ unit) & (other > score - FIRST_UNIT_CHOICE);
        score = greatest(score, other + FIRST_UNIT_CHOICE);
    }
    return choice;
}

/* The choice for each of these stalled nodes. */
static __attribute__((noinline)) void choose_many(uint16_t *const nodes[LANES], size_t used,
                                                  uint16_t choices[LANES]) {
    impact_table grid;
    vec candidates[PADDED_CELLS];
    gather(candidates, nodes, used, CELLS);
    ROLLED
    for (size_t cell = 0; cell < CELLS; cell++) {
        grid.at[cell].halves = halves_of(candidates[cell]);
        grid.at[cell].own_weight = own_weight_of(candidates[cell]);

        grid.at[cell].impact = (bytes){0};
    }
    grid.best_impact = grid.best_unit_pass = (bytes){0};
    ROLLED
    for (unsigned pass = 0; pass < PASSES; pass++)
        survey_two_digits(&grid, (bytes){0} + (uint8_t)(1U << pass),
                          (bytes){0} + (uint8_t)(pass * UNITS));
    vec score = {0}, index = (vec){0} + FIRST_UNIT_CHOICE;
    ROLLED
    for (size_t cell = 0; cell < CELLS; cell++, index += 1)
        score = greatest(score, score_of_cell(grid.at[cell].halves, grid.at[cell].impact, index));
    vec best = best_choices(score, grid.best_impact, grid.best_unit_pass);
    memcpy(choices, &best, sizeof best);
}

#define CELL_INDEX(cell) (FIRST_UNIT_CHOICE + (cell))
static const _Alignas(NODE_ALIGNMENT) int16_t index_of_cell[PADDED_CELLS] = {FOR_81(CELL_INDEX)};

/* Each cell's impacts lie in the first lanes of a vector. This leaves their sums side by side. */
INLINE void add_up_passes(const impact_table *grid, uint16_t sums[PADDED_CELLS]) {
    ROLLED
    for (size_t first = 0; first < CELLS; first += 8) {
        vec rows[8];
        UNROLLED
        for (size_t i = 0; i < 8; i++)
            rows[i] = (vec)grid->at[first + i < CELLS ? first + i : 0].impact;
        transpose_octets(rows);
        bytes sum = {0};
        UNROLLED
        for (size_t pass = 0; pass < PASSES; pass++)
            sum += (bytes)rows[pass];
        memcpy(sums + first, &sum, 8 * sizeof *sums);
    }
}

/* The same choice for one node, whose passes go side by side in the first lanes. */
static __attribute__((noinline)) uint16_t choose_one(const uint16_t *node) {
    _Alignas(NODE_ALIGNMENT) int16_t halves[PADDED_CELLS], weights[PADDED_CELLS];
    _Alignas(NODE_ALIGNMENT) uint16_t impacts[PADDED_CELLS] = {0};
    impact_table grid;
    for (size_t i = 0; i < PADDED_CELLS; i += LANES) {
        *(vec *)(halves + i) = halves_of(*(const vec *)(node + i));
        *(bytes *)(weights + i) = own_weight_of(*(const vec *)(node + i));
    }
    UNROLLED
    for (size_t cell = 0; cell < CELLS; cell++) {
        grid.at[cell].halves = (vec){0} + halves[cell];
        grid.at[cell].own_weight = (bytes)((vec){0} + weights[cell]);
        grid.at[cell].impact = (bytes){0};
    }
    grid.best_impact = grid.best_unit_pass = (bytes){0};
    const vec digits = {1, 2, 4, 8, 16}, passes = {0, 1, 2, 3, 4};
    survey_two_digits(&grid, (bytes)(digits * 0x101), (bytes)(passes * (UNITS * 0x101)));

    add_up_passes(&grid, impacts);
    vec score = {0};
    for (size_t i = 0; i < PADDED_CELLS; i += LANES)
        score = greatest(score, score_of_cell(*(vec *)(halves + i), *(bytes *)(impacts + i),
                                              *(const vec *)(index_of_cell + i)));
    int16_t best = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        best = (int16_t)(score[lane] > best ? score[lane] : best);
    /* Of equal units the earliest pass's wins, as when the passes follow each other. */
    unsigned unit[2] = {0, 0};
    UNROLLED
    for (size_t i = 0; i < (size_t)2 * PASSES; i++) {
        unsigned rank = (unsigned)grid.best_impact[i] << 8 | (uint8_t)~grid.best_unit_pass[i];
        unit[i % 2] = rank > unit[i % 2] ? rank : unit[i % 2];
    }
    return (uint16_t)best_choices((vec){best},
                                  (bytes){(uint8_t)(unit[0] >> 8), (uint8_t)(unit[1] >> 8)},
                                  (bytes){(uint8_t)~unit[0], (uint8_t)~unit[1]})[0];
}

INLINE void choose(uint16_t *const nodes[LANES], size_t used, uint16_t choices[LANES]) {
    enum { MOST_CHOSEN_SINGLY = 2 };
    if (used > MOST_CHOSEN_SINGLY)
        choose_many(nodes, used, choices);
    else
        for (size_t i = 0; i < used; i++)
            choices[i] = choose_one(nodes[i]);
}

/* Splits a node by its choice: `guess` gets the first alternative, and `rest` the others. */
INLINE void split_by(uint16_t *rest, uint16_t *guess, unsigned choice) {
    if (choice < FIRST_UNIT_CHOICE) {
        split_and_place(rest, guess, choice);
        return;
    }
    const uint8_t *cell = cells_by_unit + (choice - FIRST_UNIT_CHOICE) % UNITS * 9;
    unsigned digit = (choice - FIRST_UNIT_CHOICE) / UNITS, places = 0;
    UNROLLED
    for (size_t i = 0; i < 9; i++)
        places += (rest[cell[i]] & 1U << digit) << i;
    place(guess, rest, cell[(unsigned)__builtin_ctz(places) - digit], (uint16_t)(1U << digit));
    place(rest, rest, cell[31 - (unsigned)__builtin_clz(places) - digit], (uint16_t)(1U << digit));
}
