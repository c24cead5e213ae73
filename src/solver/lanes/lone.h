/* The step of propagate.h for one 9x9 node, in a fifth of the time that a vector of nodes takes. It
 * computes the very same node, so a search may use either at any step.
 *
 * A sweep visits three boxes that share no line, then three more, then the last three. Here each
 * such *diagonal* is three vectors, one for each row of a box. A vector has a group of four lanes
 * for each band, with a lane for each column of its box. The fourth lane of a group repeats its
 * first, and the fourth group repeats the first group, so no lane needs masking. */
#pragma once

#include "solver/lanes/boxes.h"

#if defined(USE_AVX2) || defined(USE_AVX512)
#define HAS_LONE_STEP 1

typedef int16_t trio __attribute__((vector_size(32), may_alias));

/* In band b, diagonal p has the box of stack (b + p) % 3. */
typedef struct diagonal {
    trio cell[3];
    trio row[3], column; /* its triads; a row's is in all the lanes of its group */
    trio unplaced;
} diagonal;

INLINE trio shuffle_columns(trio of, uint64_t bytes_of_a_group) {
    long long low = (long long)bytes_of_a_group, high = low + 0x0808080808080808;
    return (trio)_mm256_shuffle_epi8((__m256i)of, _mm256_setr_epi64x(low, high, low, high));
}

INLINE trio next_column(trio of) {
    return shuffle_columns(of, 0x0302010005040302);
}

INLINE trio previous_column(trio of) {
    return shuffle_columns(of, 0x0504030201000504);
}

INLINE trio next_band(trio of) {
    return (trio)_mm256_permute4x64_epi64((__m256i)of, _MM_SHUFFLE(1, 0, 2, 1));
}

INLINE trio previous_band(trio of) {
    return (trio)_mm256_permute4x64_epi64((__m256i)of, _MM_SHUFFLE(2, 1, 0, 2));
}

INLINE trio in_any_column(trio of) {
    return of | next_column(of) | previous_column(of);
}

INLINE trio in_two_of(trio a, trio b, trio c) {
    return (a & b) | ((a | b) & c);
}

INLINE trio in_two_columns(trio of) {
    return in_two_of(of, next_column(of), previous_column(of));
}

INLINE trio trio_where_any(trio test, trio value) {
    return (trio)_mm256_sign_epi16((__m256i)value, (__m256i)test);
}

INLINE bool is_zero(trio all) {
    return _mm256_testz_si256((__m256i)all, (__m256i)all);
}

INLINE void note_diagonal(diagonal *it) {
    UNROLLED
    for (size_t i = 0; i < 3; i++)
        it->row[i] = in_any_column(it->cell[i]);
    it->column = it->cell[0] | it->cell[1] | it->cell[2];
}

INLINE void lone_locked_candidates(diagonal grid[3], size_t p) {
    const diagonal *a = &grid[(p + 1) % 3], *b = &grid[(p + 2) % 3];
    trio upper = next_band(b->column), lower = previous_band(a->column);
    trio down = (next_column(upper) & previous_column(lower)) |
                (previous_column(upper) & next_column(lower));
    UNROLLED
    for (size_t i = 0; i < 3; i++) {
        size_t second = (i + 1) % 3, third = (i + 2) % 3;
        grid[p].cell[i] &= (a->row[second] & b->row[third]) | (a->row[third] & b->row[second]);
        grid[p].cell[i] &= down;
    }
}

INLINE trio lone_naked_singles(diagonal *it) {
    trio single[3];
    UNROLLED
    for (size_t i = 0; i < 3; i++)
        single[i] = it->cell[i] & ((it->cell[i] & (it->cell[i] - 1)) == 0);
    trio taken = in_any_column(single[0] | single[1] | single[2]);
    trio sum = single[0] + single[1] + single[2];
    UNROLLED
    for (size_t i = 0; i < 3; i++)
        it->cell[i] = (it->cell[i] & ~taken) | single[i];
    return (sum + next_column(sum) + previous_column(sum)) ^ taken;
}

/* Leaves the triads as they were before it. */
INLINE void lone_hidden_singles(diagonal *it) {
    note_diagonal(it);
    it->unplaced = in_two_of(it->row[0], it->row[1], it->row[2]) | in_two_columns(it->column);
    UNROLLED
    for (size_t i = 0; i < 3; i++)
        it->cell[i] &= ~trio_where_any(it->cell[i] & ~it->unplaced, it->unplaced);
}

/* What a triad's cells may hold, if these digits are confined to it. */
INLINE trio allowed_by(trio confined, trio *overfull) {
    trio beyond_one = confined & (confined - 1), beyond_two = beyond_one & (beyond_one - 1);
    *overfull |= beyond_two & (beyond_two - 1);
    return confined | (beyond_two == 0);
}

INLINE trio lone_full_triads(diagonal *it) {
    trio overfull = {0}, in_rows = in_two_of(it->row[0], it->row[1], it->row[2]);
    trio down = allowed_by(it->column & ~in_two_columns(it->column), &overfull);
    UNROLLED
    for (size_t i = 0; i < 3; i++)
        it->cell[i] &= allowed_by(it->row[i] & ~in_rows, &overfull) & down;
    return overfull;
}

INLINE trio lone_placeable(const diagonal grid[3]) {
    trio digits = grid[0].column | previous_band(grid[1].column) | next_band(grid[2].column);
    UNROLLED
    for (size_t i = 0; i < 3; i++)
        digits &= (grid[0].row[i] | grid[1].row[i] | grid[2].row[i]) &
                  (grid[i].row[0] | grid[i].row[1] | grid[i].row[2]);
    return digits;
}

/* The triads must have been noted, and are afterwards. */
INLINE outcome lone_step(diagonal grid[3]) {
    trio broken = {0}, newly_placed = {0}, open = {0};
    UNROLLED
    for (size_t p = 0; p < 3; p++) {
        lone_locked_candidates(grid, p);
        broken |= lone_naked_singles(&grid[p]);
        lone_hidden_singles(&grid[p]);
        note_diagonal(&grid[p]);
    }
    UNROLLED
    for (size_t p = 0; p < 3; p++) {
        lone_locked_candidates(grid, p);
        lone_hidden_singles(&grid[p]);
        broken |= lone_full_triads(&grid[p]);
        note_diagonal(&grid[p]);
    }
    UNROLLED
    for (size_t p = 0; p < 3; p++) {
        trio before = grid[p].unplaced;
        lone_locked_candidates(grid, p);
        lone_naked_singles(&grid[p]);
        lone_hidden_singles(&grid[p]);
        note_diagonal(&grid[p]);
        newly_placed |= grid[p].unplaced ^ before;
        open |= grid[p].unplaced;
        broken |= (grid[p].cell[0] == 0) | (grid[p].cell[1] == 0) | (grid[p].cell[2] == 0);
    }
    bool is_dead = !is_zero(broken | (lone_placeable(grid) ^ ALL_DIGITS));
    bool is_solved = !is_dead & is_zero(open);
    return (outcome){is_dead, is_solved, !is_dead & !is_solved & is_zero(newly_placed)};
}

INLINE size_t first_of_triad(size_t band, size_t p, size_t row) {
    return 27 * band + 9 * row + 3 * ((band + p) % 3);
}

INLINE void load_diagonals(diagonal grid[3], const uint16_t *node) {
    UNROLLED
    for (size_t i = 0; i < 9; i++) {
        long long of[3];
        UNROLLED
        for (size_t band = 0; band < 3; band++)
            memcpy(&of[band], node + first_of_triad(band, i / 3, i % 3), sizeof *of);
        grid[i / 3].cell[i % 3] = shuffle_columns(
            (trio)_mm256_setr_epi64x(of[0], of[1], of[2], of[0]), 0x0100050403020100);
    }
    UNROLLED
    for (size_t p = 0; p < 3; p++)
        note_diagonal(&grid[p]);
}

/* Triads go out in reading order, so that each overwrites the fourth lane of the one before. */
INLINE void store_diagonals(const diagonal grid[3], uint16_t *node) {
    _Pragma("GCC unroll 27") for (size_t triad = 0; triad < 27; triad++) {
        size_t band = triad / 9, p = (triad % 3 + 3 - band) % 3;
        long long group = ((__m256i)grid[p].cell[triad / 3 % 3])[band];
        memcpy(node + 3 * triad, &group, sizeof group);
    }
    node[CELLS] = 0;
}

/* Takes thorough steps until the node is dead, solved or stalled, and counts them. */
static __attribute__((noinline)) outcome settle_lone(uint16_t *node, uint64_t *steps) {
    diagonal grid[3];
    outcome result;
    load_diagonals(grid, node);
    do {
        result = lone_step(grid);
        ++*steps;
    } while (!(result.dead | result.solved | result.stalled));
    if (!result.dead)
        store_diagonals(grid, node);
    return result;
}

#endif
