/* Where to guess.
 *
 * Placing a digit takes it from the cell's peers, and the fewer candidates a peer has, the more
 * that tells. A digit's impact at a cell is the weight of the peers that hold it. The peers in the
 * cell's own two triads are left out: what happens there stays there. Among the cells with the
 * fewest candidates, the best has the largest product of impacts: both branches then shrink, which
 * is what keeps the tree small. */
#pragma once

#include "solver/lanes/node.h"

/* Nine sums, one for each digit, packed into a word so that one addition serves them all. A cell
 * and 16 peers weigh at most 17 * 4, which fits a field; on the way, fields may borrow. */
typedef uint64_t impacts;
enum { IMPACT_BITS = 7, IMPACT_MASK = (1 << IMPACT_BITS) - 1 };

#define WEIGHT(count) ((count) < 2 ? 0 : (count) == 2 ? 4 : (count) == 3 ? 2 : 1)
#define FIELD(mask, digit) ((impacts)((mask) >> (digit)&1) << (digit)*IMPACT_BITS)
#define FIELDS_3(mask, at) (FIELD(mask, at) | FIELD(mask, (at) + 1) | FIELD(mask, (at) + 2))
#define WEIGHTS_1(mask)                                                                            \
    (WEIGHT(__builtin_popcount(mask)) * (FIELDS_3(mask, 0) | FIELDS_3(mask, 3) | FIELDS_3(mask, 6)))
#define WEIGHTS_2(mask) WEIGHTS_1(mask), WEIGHTS_1((mask) + 1)
#define WEIGHTS_8(m) WEIGHTS_2(m), WEIGHTS_2((m) + 2), WEIGHTS_2((m) + 4), WEIGHTS_2((m) + 6)
#define WEIGHTS_32(m) WEIGHTS_8(m), WEIGHTS_8((m) + 8), WEIGHTS_8((m) + 16), WEIGHTS_8((m) + 24)
#define WEIGHTS_64(m) WEIGHTS_32(m), WEIGHTS_32((m) + 32)
#define WEIGHTS_256(m)                                                                             \
    WEIGHTS_64(m), WEIGHTS_64((m) + 64), WEIGHTS_64((m) + 128), WEIGHTS_64((m) + 192)

/* What a cell with these candidates adds to the impacts at its peers. */
static const impacts weights[ALL_DIGITS + 1] = {WEIGHTS_256(0), WEIGHTS_256(256)};

/* The impacts at a cell are `across` at its row triad, `down` at its column triad, and twice its
 * own weight: once to undo the sums' overlap, and once so that no factor is zero. */
typedef struct survey {
    impacts across[27]; /* by row and stack: the row and the box, less the triad in each */
    impacts down[27];   /* by band and column: the column, less the triad in it and in the box */
} survey;

INLINE void survey_band(const uint16_t *cell, impacts across[9], impacts down[9]) {
    impacts triad[9], row[3], box[3];
    UNROLLED
    for (size_t stack = 0; stack < 3; stack++) {
        impacts in[9];
        UNROLLED
        for (size_t i = 0; i < 9; i++)
            in[i] = weights[cell[i / 3 * 9 + 3 * stack + i % 3]];
        UNROLLED
        for (size_t i = 0; i < 3; i++) {
            triad[3 * i + stack] = in[3 * i] + in[3 * i + 1] + in[3 * i + 2];
            down[3 * stack + i] = in[i] + in[i + 3] + in[i + 6];
        }
        box[stack] = triad[stack] + triad[3 + stack] + triad[6 + stack];
    }
    UNROLLED
    for (size_t i = 0; i < 3; i++)
        row[i] = triad[3 * i] + triad[3 * i + 1] + triad[3 * i + 2];
    UNROLLED
    for (size_t i = 0; i < 9; i++)
        across[i] = row[i / 3] + box[i % 3] - 2 * triad[i];
}

INLINE void take_survey(const node *grid, survey *to) {
    ROLLED
    for (size_t band = 0; band < 3; band++)
        survey_band(grid->cell + 27 * band, to->across + 9 * band, to->down + 9 * band);
    for (impacts *down = to->down; down < to->down + 9; down++) {
        impacts column = down[0] + down[9] + down[18];
        UNROLLED
        for (size_t band = 0; band < 3; band++)
            down[9 * band] = column - 2 * down[9 * band];
    }
}

#define TRIADS_1(cell)                                                                             \
    { (cell) / 3, (cell) / 27 * 9 + (cell) % 9 }
#define TRIADS_3(c) TRIADS_1(c), TRIADS_1((c) + 1), TRIADS_1((c) + 2)
#define TRIADS_9(c) TRIADS_3(c), TRIADS_3((c) + 3), TRIADS_3((c) + 6)
#define TRIADS_27(c) TRIADS_9(c), TRIADS_9((c) + 9), TRIADS_9((c) + 18)

static const struct {
    uint8_t across, down;
} triads_at[CELLS] = {TRIADS_27(0), TRIADS_27(27), TRIADS_27(54)};

typedef struct cell_set {
    uint64_t word[2];
} cell_set;

/* The open cells that have the fewest candidates. The grid must have an open cell. */
INLINE cell_set tightest_cells(const node *grid) {
    enum { PARTS = (CELLS + LANES - 1) / LANES };
    vec rest[PARTS];
    UNROLLED
    for (size_t i = 0; i < PARTS; i++)
        rest[i] = without_lowest(grid->part[i]);
    cell_set cells = {{0, 0}};
    while (!(cells.word[0] | cells.word[1])) {
        UNROLLED
        for (size_t i = 0; i < PARTS; i++) {
            vec next = without_lowest(rest[i]);
            uint64_t ran_out = lane_bits((rest[i] != 0) & (next == 0));
            cells.word[i * LANES / 64] |= ran_out << (i * LANES % 64);
            rest[i] = next;
        }
    }
    return cells;
}

INLINE uint32_t impact_of_lowest(impacts all, unsigned digits) {
    return (uint32_t)(all >> __builtin_ctz(digits) * IMPACT_BITS) & IMPACT_MASK;
}

INLINE size_t weightiest_cell(const node *grid, cell_set cells) {
    survey around;
    take_survey(grid, &around);
    uint64_t best = 0;
    UNROLLED
    for (size_t word = 0; word < 2; word++) {
        FOR_EACH_BIT (bit, cells.word[word]) {
            size_t cell = 64 * word + bit;
            unsigned digits = grid->cell[cell];
            impacts all = around.across[triads_at[cell].across] +
                          around.down[triads_at[cell].down] + 2 * weights[digits];
            uint64_t score =
                impact_of_lowest(all, digits) * impact_of_lowest(all, digits & (digits - 1));
            uint64_t ranked = score << 8 | cell;
            best = ranked > best ? ranked : best;
        }
    }
    return best & 0xff;
}

/* Weighing costs as much as two steps, and pays only in a large tree. A grid
 * with many tight cells is about to give way, and so is one whose guesses keep holding. */
INLINE int enough_for_haste(uint64_t depth, uint64_t backtracks) {
    enum { MANY_CELLS = 10, CELLS_A_GUESS = 3, FEW_BACKTRACKS = 1 };
    return backtracks > FEW_BACKTRACKS ? CELLS + 1 : MANY_CELLS - CELLS_A_GUESS * (int)depth;
}

/* With `enough` tight cells to choose from, the first will do. */
INLINE size_t choose_cell(const node *grid, int enough) {
    cell_set cells = tightest_cells(grid);
    if (__builtin_popcountll(cells.word[0]) + __builtin_popcountll(cells.word[1]) < enough)
        return weightiest_cell(grid, cells);
    return (size_t)(cells.word[0] ? __builtin_ctzll(cells.word[0])
                                  : 64 + __builtin_ctzll(cells.word[1]));
}

/* Splits a stalled node in two: `guess` places a digit, and `rest` is left without it. */
INLINE void split(node *rest, node *guess, int enough) {
    size_t cell = choose_cell(rest, enough);
    uint16_t digits = rest->cell[cell];
    *guess = *rest;
    rest->cell[cell] = digits & (uint16_t)(digits - 1);
    guess->cell[cell] = digits ^ rest->cell[cell];
}
