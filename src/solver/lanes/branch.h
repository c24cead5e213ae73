/* Where to guess.
 *
 * Placing a digit takes it from the cell's peers, and the fewer candidates a peer has, the more
 * that tells. A digit's impact at a cell is the weight of the peers that hold it. Among the cells
 * with the fewest candidates, the best has the largest product of impacts: both branches then
 * shrink, which is what keeps the tree small. */
#ifndef GM_SOLVER_LANES_BRANCH_H
#define GM_SOLVER_LANES_BRANCH_H

#include "solver/lanes/node.h"

/* Nine sums, one for each digit, packed into a word so that one addition serves them all. A cell
 * and its 20 peers weigh at most 21 * 6, which fits a field. */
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

/* The impacts at a cell are `across` at its row triad plus `down` at its column triad. */
typedef struct survey {
    impacts across[9][3]; /* by row and stack: the row, and the rest of the box */
    impacts down[3][9];   /* by band and column: the column outside the box */
} survey;

INLINE void take_survey(const node *grid, survey *to) {
    for (size_t band = 0; band < 3; band++) {
        impacts row[3] = {0};
        UNROLLED
        for (size_t stack = 0; stack < 3; stack++) {
            impacts across[3] = {0};
            UNROLLED
            for (size_t column = 3 * stack; column < 3 * stack + 3; column++) {
                impacts down = 0;
                UNROLLED
                for (size_t line = 0; line < 3; line++) {
                    impacts weight = weights[grid->cell[27 * band + 9 * line + column]];
                    across[line] += weight;
                    down += weight;
                }
                to->down[band][column] = down;
            }
            UNROLLED
            for (size_t line = 0; line < 3; line++) {
                row[line] += across[line];
                to->across[3 * band + line][stack] =
                    across[(line + 1) % 3] + across[(line + 2) % 3];
            }
        }
        UNROLLED
        for (size_t i = 0; i < 9; i++)
            to->across[3 * band + i / 3][i % 3] += row[i / 3];
    }
    for (size_t column = 0; column < 9; column++) {
        impacts top = to->down[0][column], middle = to->down[1][column], low = to->down[2][column];
        to->down[0][column] = middle + low;
        to->down[1][column] = top + low;
        to->down[2][column] = top + middle;
    }
}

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
    uint32_t best = 0;
    for (unsigned word = 0; word < 2; word++) {
        FOR_EACH_BIT (bit, cells.word[word]) {
            unsigned cell = 64 * word + (unsigned)bit, digits = grid->cell[cell];
            unsigned row = cell / 9, column = cell % 9;
            impacts all = around.across[row][column / 3] + around.down[row / 3][column];
            uint32_t score =
                impact_of_lowest(all, digits) * impact_of_lowest(all, digits & (digits - 1));
            uint32_t ranked = score << 8 | cell;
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

#endif
