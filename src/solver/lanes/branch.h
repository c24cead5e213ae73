/* Where to guess in a 9x9, for LANES nodes at once.
 *
 * A guess picks one of a cell's two or three candidates, or one of a digit's two places in a unit.
 * The tree stays small if every alternative has a large *impact*: the weight of the candidates that
 * it rules out. A candidate weighs more the nearer its loss comes to forcing something, which is in
 * a cell with two candidates, and in a unit where its digit has two or three places. Peers in the
 * alternative's own two triads are left out: what happens there stays there.
 *
 * The sums are bytes, so a lane works on two digits at a time, and five passes cover all nine. A
 * sum that overflows costs a good choice, and never a wrong one. */
#pragma once

#include "solver/lanes/boxes.h"

/* Any candidate has the plain weight, and the others are added to it. These numbers gave the
 * smallest trees on four collections of hard puzzles, and their neighbours do nearly as well. */
enum { PLAIN_WEIGHT = 3, PAIR_WEIGHT = 3, TWO_PLACES_WEIGHT = 2, THREE_PLACES_WEIGHT = 1 };

/* The sum of the alternatives' impacts is multiplied by this, since a third one has its price. */
enum { TWO_CANDIDATES = 60, THREE_CANDIDATES = 33, TWO_PLACES = 65 };

enum { PASSES = 5, UNITS = 27, FIRST_COLUMN = 9, FIRST_BOX = 18 };

/* A choice below this is a cell. Any other is this plus the digit times UNITS plus the unit. */
enum { FIRST_UNIT_CHOICE = 128 };

/* Some value of one digit's candidates, added up by triad and by unit. */
typedef struct sums {
    bytes row_triad[9][3], column_triad[9][3]; /* by box */
    bytes unit[UNITS];
} sums;

/* What is known of one cell. */
typedef struct notes {
    bytes halves;     /* its candidates: five digits in one byte, and four in the other */
    bytes own_weight; /* of each of them, before the units add to it */
    bytes weight;     /* of this pass's digit; 0 where that is no candidate */
    vec factor;       /* for its number of candidates; 0 unless that is two or three */
    bytes impact;     /* of all its candidates together */
} notes;

typedef struct survey {
    vec cell[PADDED_CELLS];
    notes at[CELLS];
    bytes best_impact, best_unit_pass; /* among the digits with two places in a unit */
} survey;

INLINE void add_up_box(sums *to, size_t box, const bytes value[9]) {
    bytes whole = {0};
    UNROLLED
    for (size_t i = 0; i < 3; i++) {
        whole += to->row_triad[box][i] = value[3 * i] + value[3 * i + 1] + value[3 * i + 2];
        to->column_triad[box][i] = value[i] + value[i + 3] + value[i + 6];
    }
    to->unit[FIRST_BOX + box] = whole;
}

INLINE void add_up_lines(sums *of) {
    UNROLLED
    for (size_t line = 0; line < 9; line++) {
        size_t band = line / 3 * 3, stack = line / 3, i = line % 3;
        of->unit[line] =
            of->row_triad[band][i] + of->row_triad[band + 1][i] + of->row_triad[band + 2][i];
        of->unit[FIRST_COLUMN + line] = of->column_triad[stack][i] +
                                        of->column_triad[stack + 3][i] +
                                        of->column_triad[stack + 6][i];
    }
}

INLINE notes *corner_in(survey *grid, size_t band, size_t stack) {
    return opaque(grid->at + 27 * band + 3 * stack);
}

#define FOR_EACH_BOX_AT(band, stack)                                                               \
    ROLLED                                                                                         \
    for (size_t(band) = 0; (band) < 3; (band)++)                                                   \
        ROLLED                                                                                     \
    for (size_t(stack) = 0; (stack) < 3; (stack)++)

/* Leaves all ones in `weight` where the digit is a candidate. As those are -1, so are the sums. */
INLINE void count_places(survey *grid, bytes digit, sums *minus_places) {
    FOR_EACH_BOX_AT (band, stack) {
        notes *corner = corner_in(grid, band, stack);
        bytes is_place[9];
        UNROLLED
        for (size_t i = 0; i < 9; i++)
            corner[in_box(i)].weight = is_place[i] =
                (bytes)((corner[in_box(i)].halves & digit) == digit);
        add_up_box(minus_places, 3 * band + stack, is_place);
    }
    add_up_lines(minus_places);
}

INLINE bytes has_places(bytes minus_places, int count) {
    return (bytes)(minus_places == (uint8_t)-count);
}

INLINE void weigh_candidates(survey *grid, const sums *minus_places, sums *weights) {
    bytes of_unit[UNITS];
    for (size_t unit = 0; unit < UNITS; unit++)
        of_unit[unit] = (has_places(minus_places->unit[unit], 2) & TWO_PLACES_WEIGHT) |
                        (has_places(minus_places->unit[unit], 3) & THREE_PLACES_WEIGHT);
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
        add_up_box(weights, box, weight);
    }
    add_up_lines(weights);
}

/* A triad lies in two of the cell's units, so it is taken off twice. The cell itself is then in
 * three units and in both triads, and adding it once more leaves it out too. */
INLINE void find_impacts(survey *grid, const sums *weights, sums *impacts) {
    FOR_EACH_BOX_AT (band, stack) {
        notes *corner = corner_in(grid, band, stack);
        size_t box = 3 * band + stack;
        const bytes *row = weights->unit + 3 * band;
        const bytes *column = weights->unit + FIRST_COLUMN + 3 * stack;
        bytes impact[9], across[3], down[3];
        UNROLLED
        for (size_t i = 0; i < 3; i++) {
            across[i] = row[i] + weights->unit[FIRST_BOX + box] - 2 * weights->row_triad[box][i];
            down[i] = column[i] - 2 * weights->column_triad[box][i];
        }
        UNROLLED
        for (size_t i = 0; i < 9; i++) {
            bytes own = corner[in_box(i)].weight;
            impact[i] = bytes_where_any(own, across[i / 3] + down[i % 3] + own);
            corner[in_box(i)].impact += impact[i];
        }
        add_up_box(impacts, box, impact);
    }
    add_up_lines(impacts);
}

INLINE void survey_two_digits(survey *grid, unsigned pass) {
    sums minus_places, weights, impacts;
    count_places(grid, (bytes){0} + (uint8_t)(1U << pass), &minus_places);
    weigh_candidates(grid, &minus_places, &weights);
    find_impacts(grid, &weights, &impacts);
    bytes best = grid->best_impact, where = grid->best_unit_pass;
    bytes here = (bytes){0} + (uint8_t)(pass * UNITS);
    for (size_t unit = 0; unit < UNITS; unit++, here += 1) {
        bytes better =
            greatest_bytes(best, impacts.unit[unit] & has_places(minus_places.unit[unit], 2));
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

/* A score has its cell in its low bits, so that the greatest names the best cell. Any open cell
 * scores something, so that there always is a choice. */
INLINE vec best_choices(const survey *grid) {
    enum { CELL_BITS = FIRST_UNIT_CHOICE - 1 };
    vec score = {0}, index = (vec){0} + FIRST_UNIT_CHOICE;
    ROLLED
    for (size_t cell = 0; cell < CELLS; cell++, index += 1) {
        const notes *at = &grid->at[cell];
        vec impact = low_bytes(at->impact) + high_bytes(at->impact);
        vec is_open = without_lowest(grid->cell[cell]);
        score = greatest(score, (impact * at->factor & ~CELL_BITS) + where_any(is_open, index));
    }
    vec choice = score & CELL_BITS;
    for (int half = 0; half < 2; half++) {
        vec other = (half ? high_bytes : low_bytes)(grid->best_impact) * TWO_PLACES;
        vec unit = (half ? high_bytes : low_bytes)(grid->best_unit_pass) +
                   (int16_t)(FIRST_UNIT_CHOICE + half * PASSES * UNITS);
        choice ^= (choice ^ unit) & (other > score - FIRST_UNIT_CHOICE);
        score = greatest(score, other + FIRST_UNIT_CHOICE);
    }
    return choice;
}

/* The choice for each of these stalled nodes. */
static __attribute__((noinline)) void choose(uint16_t *const nodes[LANES],
                                             uint16_t choices[LANES]) {
    survey grid;
    gather(grid.cell, nodes, CELLS);
    ROLLED
    for (size_t cell = 0; cell < CELLS; cell++) {
        vec digits = grid.cell[cell], second = without_lowest(digits);
        grid.at[cell].halves = (bytes)((digits & ((1 << PASSES) - 1)) | digits >> PASSES << 8);
        vec third = without_lowest(second), is_pair = third == 0;
        vec factor = (is_pair & (TWO_CANDIDATES - THREE_CANDIDATES)) + THREE_CANDIDATES;
        grid.at[cell].own_weight = ((bytes)is_pair & PAIR_WEIGHT) + PLAIN_WEIGHT;
        grid.at[cell].factor = where_any(second, factor & (without_lowest(third) == 0));
        grid.at[cell].impact = (bytes){0};
    }
    grid.best_impact = grid.best_unit_pass = (bytes){0};
    ROLLED
    for (unsigned pass = 0; pass < PASSES; pass++)
        survey_two_digits(&grid, pass);
    vec best = best_choices(&grid);
    memcpy(choices, &best, sizeof best);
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
