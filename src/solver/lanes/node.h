/* A node of the search: the candidates of one grid of up to 16x16, a 16-bit mask for each cell.
 * Zeros pad it to whole vectors of the widest kind. */
#pragma once

#include "solver/lanes/vector.h"

enum { MOST_CELLS = 16 * 16, NODE_ALIGNMENT = 64, PADDING_UNIT = 32 };

#define PADDED(cells) (((cells) + PADDING_UNIT - 1) / PADDING_UNIT * PADDING_UNIT)

/* What became of the nodes in a step: a bit for each lane. A lane in none of the three is still
 * making progress. */
typedef struct outcome {
    uint32_t dead, solved, stalled;
} outcome;

/* `open` has the digits with several places in some box, and `newly_placed` those that lost all
 * but one in the last sweep.
 *
 * Where each digit has one place in each box and no cell is empty, every cell is a single. If each
 * digit also has a place in every line, that is a solution by definition. A stalled lane always has
 * a cell to split, since its last hidden singles changed nothing. */
INLINE outcome outcome_of(vec dead, vec open, vec newly_placed) {
    vec solved = ~dead & (open == 0);
    vec stalled = ~dead & ~solved & (newly_placed == 0);
    return (outcome){lane_bits(dead), lane_bits(solved), lane_bits(stalled)};
}

INLINE void clear_padding(uint16_t *node, size_t cells) {
    memset(node + PADDED(cells) - PADDING_UNIT, 0, PADDING_UNIT * sizeof *node);
}

/* Sixteen cells at a time. The last sixteen overlap those before them. */
INLINE size_t start_of_sixteen(size_t next, size_t cells) {
    return next + 16 > cells ? cells - 16 : next;
}

#define FOR_EACH_SIXTEEN(first, cells)                                                             \
    UNROLLED                                                                                       \
    for (size_t next = 0, (first) = 0; next < (cells);                                             \
         (first) = start_of_sixteen(next += 16, cells))

INLINE void node_from_givens(uint16_t *node, const uint8_t *givens, size_t cells,
                             uint16_t all_digits) {
    clear_padding(node, cells);
#if defined(USE_AVX2) || defined(USE_AVX512)
    const __m128i low = _mm_setr_epi8(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0);
    const __m256i bit = _mm256_setr_m128i(low, low), all = _mm256_set1_epi16((int16_t)all_digits);
    FOR_EACH_SIXTEEN (first, cells) {
        /* The low byte of a mask is looked up at digit - 1, and the high byte at digit - 9. */
        __m256i digit = _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)(givens + first)));
        __m256i index =
            _mm256_sub_epi8(digit | _mm256_slli_epi16(digit, 8), _mm256_set1_epi16(0x901));
        __m256i blank = _mm256_cmpeq_epi16(digit, _mm256_setzero_si256());
        _mm256_storeu_si256((__m256i *)(node + first),
                            _mm256_shuffle_epi8(bit, index) | (blank & all));
    }
#else
    for (size_t cell = 0; cell < cells; cell++)
        node[cell] = givens[cell] ? (uint16_t)(1U << (givens[cell] - 1)) : all_digits;
#endif
}

INLINE void node_from_marks(uint16_t *node, const uint16_t *marks, size_t cells) {
    clear_padding(node, cells);
    memcpy(node, marks, cells * sizeof *marks);
}

/* Every cell must hold one candidate. */
INLINE void node_to_digits(const uint16_t *node, uint8_t *digits, size_t cells) {
#if defined(USE_AVX2) || defined(USE_AVX512)
    /* Each power of two shifts another four bits of this de Bruijn sequence to the top. */
    const __m256i sequence = _mm256_set1_epi16(0x09af);
    const __m128i digit = _mm_setr_epi8(1, 2, 3, 6, 4, 10, 7, 12, 16, 5, 9, 11, 15, 8, 14, 13);
    FOR_EACH_SIXTEEN (first, cells) {
        __m256i masks = _mm256_loadu_si256((const __m256i *)(node + first));
        __m256i top = _mm256_srli_epi16(_mm256_mullo_epi16(masks, sequence), 12);
        __m128i index =
            _mm_packus_epi16(_mm256_castsi256_si128(top), _mm256_extracti128_si256(top, 1));
        _mm_storeu_si128((__m128i *)(digits + first), _mm_shuffle_epi8(digit, index));
    }
#else
    for (size_t cell = 0; cell < cells; cell++)
        digits[cell] = gm_lowest_digit(node[cell]);
#endif
}

/* The first of the open cells that have the fewest candidates, and how many they are. */
typedef struct tightest {
    size_t cell;
    unsigned count;
} tightest;

INLINE tightest cells_with(const uint16_t *node, size_t cells, unsigned candidates) {
    uint64_t bits[MOST_CELLS / 64] = {0};
    tightest found = {0, 0};
    UNROLLED
    for (size_t first = 0; first < cells; first += PADDING_UNIT) {
        vec flags[PADDING_UNIT / LANES];
        for (size_t i = 0; i < PADDING_UNIT / LANES; i++) {
            vec rest = ((const vec *)(node + first))[i];
            for (unsigned k = 1; k < candidates; k++)
                rest = without_lowest(rest);
            flags[i] = (without_lowest(rest) == 0) ^ (rest == 0);
        }
        bits[first / 64] |= (uint64_t)cell_bits(flags) << first % 64;
    }
    for (size_t word = (cells + 63) / 64; word--;) {
        found.cell = bits[word] ? 64 * word + (size_t)__builtin_ctzll(bits[word]) : found.cell;
        found.count += (unsigned)__builtin_popcountll(bits[word]);
    }
    return found;
}

/* The node must have an open cell. */
INLINE tightest tightest_cells(const uint16_t *node, size_t cells) {
    tightest found = cells_with(node, cells, 2);
    ROLLED
    for (unsigned candidates = 3; !found.count; candidates++)
        found = cells_with(node, cells, candidates);
    return found;
}

/* Splits a node in two: `guess` places a cell's lowest candidate, and `rest` is left without it. */
INLINE void split_cell(uint16_t *rest, uint16_t *guess, size_t cells, size_t cell) {
    uint16_t digits = rest[cell];
    memcpy(guess, rest, PADDED(cells) * sizeof *rest);
    rest[cell] = digits & (uint16_t)(digits - 1);
    guess[cell] = digits ^ rest[cell];
}
