/* A node of the search: the candidates of one 9x9 grid, a 9-bit mask for each cell. */
#pragma once

#include "solver/lanes/vector.h"

enum { CELLS = 81, PADDED_CELLS = 96, ALL_DIGITS = 0x1ff };

/* Every guess on a stack has fixed one more cell. */
enum { MAX_DEPTH = CELLS + 1 };

/* The padding is zero. */
typedef union node {
    _Alignas(64) uint16_t cell[PADDED_CELLS];
    vec part[PADDED_CELLS / LANES];
} node;

INLINE vec without_lowest(vec digits) {
    return digits & (digits - 1);
}

INLINE uint16_t candidates_of(uint8_t given) {
    return given ? (uint16_t)(1U << (given - 1)) : ALL_DIGITS;
}

INLINE void node_from_givens(node *to, const uint8_t *givens) {
    for (size_t i = CELLS / LANES; i < PADDED_CELLS / LANES; i++)
        to->part[i] = (vec){0};
    size_t cell = 0;
#if defined(USE_AVX2) || defined(USE_AVX512)
    /* The low byte of a mask is looked up by the given, and the high byte by its own table. */
    const __m128i low = _mm_setr_epi8(-1, 1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0);
    const __m128i high = _mm_setr_epi8(1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0);
    for (; cell + 16 <= CELLS; cell += 16) {
        __m128i digits = _mm_loadu_si128((const __m128i *)(givens + cell));
        __m128i lows = _mm_shuffle_epi8(low, digits);
        __m128i highs = _mm_shuffle_epi8(high, digits);
        _mm256_store_si256(
            (__m256i *)(to->cell + cell),
            _mm256_setr_m128i(_mm_unpacklo_epi8(lows, highs), _mm_unpackhi_epi8(lows, highs)));
    }
#endif
    for (; cell < CELLS; cell++)
        to->cell[cell] = candidates_of(givens[cell]);
}

INLINE void node_from_marks(node *to, const uint16_t *marks) {
    memcpy(to->cell, marks, CELLS * sizeof *marks);
    memset(to->cell + CELLS, 0, (PADDED_CELLS - CELLS) * sizeof *marks);
}

/* Every cell must hold one candidate. */
INLINE void node_to_digits(const node *from, uint8_t *digits) {
    size_t cell = 0;
#if defined(USE_AVX2) || defined(USE_AVX512)
    /* Packing saturates the mask of 9 to 0xff, whose nibbles look up 4 and 5. */
    const __m128i low = _mm_setr_epi8(0, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 4);
    const __m128i high = _mm_setr_epi8(0, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 5);
    const __m128i nibble = _mm_set1_epi8(0xf);
    for (; cell + 16 <= CELLS; cell += 16) {
        const __m128i *masks = (const __m128i *)(from->cell + cell);
        __m128i bytes = _mm_packus_epi16(masks[0], masks[1]);
        __m128i lows = _mm_shuffle_epi8(low, bytes & nibble);
        __m128i highs = _mm_shuffle_epi8(high, _mm_srli_epi16(bytes, 4) & nibble);
        _mm_storeu_si128((__m128i *)(digits + cell), _mm_add_epi8(lows, highs));
    }
#endif
    for (; cell < CELLS; cell++)
        digits[cell] = (uint8_t)(__builtin_ctz(from->cell[cell]) + 1);
}
