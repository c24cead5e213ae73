/* Vectors of 16-bit lanes, and the few operations that the compilers' vector extensions cannot
 * spell well. Each has a portable form; the others compute the same thing faster. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "grid/units.h"

#ifndef LANES
#define LANES 8
#endif

#if LANES == 32 && defined(__AVX512BW__)
#define USE_AVX512
#include <immintrin.h>
#elif LANES == 16 && defined(__AVX2__)
#define USE_AVX2
#include <immintrin.h>
#elif LANES == 8 && defined(__SSE2__)
#define USE_SSE2
#include <emmintrin.h>
#elif LANES == 8 && defined(__aarch64__)
#define USE_NEON
#include <arm_neon.h>
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")
/* For the outer loops: unrolled, a step outgrows the processor's instruction caches. */
#define ROLLED _Pragma("GCC unroll 1")

/* A comparison gives all ones in the lanes where it holds: a "flag" below. */
typedef int16_t vec __attribute__((vector_size(2 * LANES), may_alias));

/* The same bits as unsigned lanes, whose arithmetic wraps; and as two bytes in each lane. */
typedef uint16_t uvec __attribute__((vector_size(2 * LANES), may_alias));
typedef uint8_t bytes __attribute__((vector_size(2 * LANES), may_alias));

INLINE vec without_lowest(vec digits) {
    return digits & (vec)((uvec)digits - 1);
}

/* The same pointer, of which the compiler knows nothing. gcc then reaches what lies around it by
 * constant offsets, where it would otherwise work out each address and hold it in a register. */
INLINE void *opaque(void *pointer) {
    __asm__("" : "+r"(pointer));
    return pointer;
}

/* `value` in the lanes where `test`, which is never negative, is not zero; zero elsewhere. */
INLINE vec where_any(vec test, vec value) {
#if defined(USE_AVX512)
    return (vec)_mm512_maskz_mov_epi16(_mm512_test_epi16_mask((__m512i)test, (__m512i)test),
                                       (__m512i)value);
#elif defined(USE_AVX2)
    return (vec)_mm256_sign_epi16((__m256i)value, (__m256i)test);
#else
    return value & (test != 0);
#endif
}

INLINE bytes bytes_where_any(bytes test, bytes value) {
#if defined(USE_AVX512)
    return (bytes)_mm512_maskz_mov_epi8(_mm512_test_epi8_mask((__m512i)test, (__m512i)test),
                                        (__m512i)value);
#elif defined(USE_AVX2)
    return (bytes)_mm256_sign_epi8((__m256i)value, (__m256i)test);
#else
    return value & ~(bytes)(test == 0);
#endif
}

INLINE vec greatest(vec a, vec b) {
#if defined(USE_AVX512)
    return (vec)_mm512_max_epi16((__m512i)a, (__m512i)b);
#elif defined(USE_AVX2)
    return (vec)_mm256_max_epi16((__m256i)a, (__m256i)b);
#else
    return a ^ ((a ^ b) & (a < b));
#endif
}

INLINE bytes greatest_bytes(bytes a, bytes b) {
#if defined(USE_AVX512)
    return (bytes)_mm512_max_epu8((__m512i)a, (__m512i)b);
#elif defined(USE_AVX2)
    return (bytes)_mm256_max_epu8((__m256i)a, (__m256i)b);
#else
    return a ^ ((a ^ b) & (bytes)(a < b));
#endif
}

INLINE vec least(vec a, vec b) {
#if defined(USE_AVX512)
    return (vec)_mm512_min_epi16((__m512i)a, (__m512i)b);
#elif defined(USE_AVX2)
    return (vec)_mm256_min_epi16((__m256i)a, (__m256i)b);
#elif defined(USE_SSE2)
    return (vec)_mm_min_epi16((__m128i)a, (__m128i)b);
#elif defined(USE_NEON)
    return (vec)vminq_s16((int16x8_t)a, (int16x8_t)b);
#else
    return b ^ ((a ^ b) & (a < b));
#endif
}

/* One bit for each lane whose flag is raised. */
INLINE uint32_t lane_bits(vec flags) {
#if defined(USE_AVX512)
    return _mm512_movepi16_mask((__m512i)flags);
#elif defined(USE_AVX2)
    __m128i low = _mm256_castsi256_si128((__m256i)flags);
    __m128i high = _mm256_extracti128_si256((__m256i)flags, 1);
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(low, high));
#elif defined(USE_SSE2)
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16((__m128i)flags, _mm_setzero_si128()));
#elif defined(USE_NEON)
    return (uint32_t)vaddvq_s16((int16x8_t)(flags & (vec){1, 2, 4, 8, 16, 32, 64, 128}));
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES; lane++)
        bits |= (uint32_t)(flags[lane] & 1) << lane;
    return bits;
#endif
}

/* A bit for each of 32 cells, whose flags fill as many vectors as that takes. */
INLINE uint32_t cell_bits(const vec flags[32 / LANES]) {
#if defined(USE_AVX2)
    __m256i packed = _mm256_packs_epi16((__m256i)flags[0], (__m256i)flags[1]);
    return (uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(packed, 0xd8));
#else
    uint32_t bits = 0;
    for (size_t i = 0; i < 32 / LANES; i++)
        bits |= lane_bits(flags[i]) << i * LANES;
    return bits;
#endif
}

/* Shuffles are cheap only within an octet, a 128-bit run of 8 lanes. These two move a vector by
 * octets: its octet k lies at `at + 8 * k * LANES`, which is 8 vectors after the one before. */
enum { OCTET_STRIDE = 8 * LANES };

INLINE vec load_octets(const int16_t *at) {
#if defined(USE_AVX512)
    __m512i value = _mm512_castsi128_si512(*(const __m128i *)at);
    value = _mm512_inserti32x4(value, *(const __m128i *)(at + OCTET_STRIDE), 1);
    value = _mm512_inserti32x4(value, *(const __m128i *)(at + 2 * OCTET_STRIDE), 2);
    return (vec)_mm512_inserti32x4(value, *(const __m128i *)(at + 3 * OCTET_STRIDE), 3);
#elif defined(USE_AVX2)
    return (vec)_mm256_loadu2_m128i((const __m128i *)(at + OCTET_STRIDE), (const __m128i *)at);
#else
    vec value;
    for (size_t k = 0; k < LANES / 8; k++)
        memcpy((int16_t *)&value + 8 * k, at + k * OCTET_STRIDE, 16);
    return value;
#endif
}

INLINE void store_octets(int16_t *at, vec value) {
#if defined(USE_AVX512)
    *(__m128i *)at = _mm512_castsi512_si128((__m512i)value);
    *(__m128i *)(at + OCTET_STRIDE) = _mm512_extracti32x4_epi32((__m512i)value, 1);
    *(__m128i *)(at + 2 * OCTET_STRIDE) = _mm512_extracti32x4_epi32((__m512i)value, 2);
    *(__m128i *)(at + 3 * OCTET_STRIDE) = _mm512_extracti32x4_epi32((__m512i)value, 3);
#elif defined(USE_AVX2)
    _mm256_storeu2_m128i((__m128i *)(at + OCTET_STRIDE), (__m128i *)at, (__m256i)value);
#else
    for (size_t k = 0; k < LANES / 8; k++)
        memcpy(at + k * OCTET_STRIDE, (const int16_t *)&value + 8 * k, 16);
#endif
}

/* ZIP(a, b, 0) interleaves the lower halves of each octet of a and b; ZIP(a, b, 4) the upper. */
#define ZIP_PAIR(at) (at), (at) + LANES
#define ZIP_8(at) ZIP_PAIR(at), ZIP_PAIR((at) + 1), ZIP_PAIR((at) + 2), ZIP_PAIR((at) + 3)
#define ZIP_16(at) ZIP_8(at), ZIP_8((at) + 8)
#define ZIP_32(at) ZIP_16(at), ZIP_16((at) + 16)
#define ZIP_PASTE(lanes, at) ZIP_##lanes(at)
#define ZIP_ORDER(lanes, at) ZIP_PASTE(lanes, at)
#ifdef __clang__
#define ZIP(a, b, at) __builtin_shufflevector(a, b, ZIP_ORDER(LANES, at))
#else
#define ZIP(a, b, at) __builtin_shuffle(a, b, (vec){ZIP_ORDER(LANES, at)})
#endif

/* Transposes the 8x8 matrix in each octet: three perfect shuffles. */
INLINE void transpose_octets(vec rows[8]) {
    UNROLLED
    for (int round = 0; round < 3; round++) {
        vec zipped[8];
        UNROLLED
        for (size_t i = 0; i < 4; i++) {
            zipped[2 * i] = ZIP(rows[i], rows[i + 4], 0);
            zipped[2 * i + 1] = ZIP(rows[i], rows[i + 4], 4);
        }
        UNROLLED
        for (size_t i = 0; i < 8; i++)
            rows[i] = zipped[i];
    }
}

/* Lane k of `to[i]` gets `nodes[k][i]`, eight nodes at a time, until the first `used` are done; the
 * other lanes get zeros. Both sides need room up to a multiple of LANES cells. */
INLINE void gather(vec *to, uint16_t *const nodes[LANES], size_t used, size_t cells) {
    if (used <= LANES - 8)
        for (size_t i = 0; i < cells; i++)
            *(vec *)opaque(to + i) = (vec){0};
    ROLLED
    for (size_t lane = 0; lane < used; lane += 8) {
        const uint16_t *node[8];
        memcpy(node, nodes + lane, sizeof node);
        ROLLED
        for (size_t first = 0; first < cells; first += LANES) {
            vec rows[8];
            UNROLLED
            for (size_t i = 0; i < 8; i++)
                rows[i] = *(const vec *)(node[i] + first);
            transpose_octets(rows);
            UNROLLED
            for (size_t i = 0; i < 8; i++)
                store_octets((int16_t *)(to + first + i) + lane, rows[i]);
        }
    }
}

INLINE void scatter(const vec *from, uint16_t *const nodes[LANES], size_t used, size_t cells) {
    ROLLED
    for (size_t lane = 0; lane < used; lane += 8) {
        uint16_t *node[8];
        memcpy(node, nodes + lane, sizeof node);
        ROLLED
        for (size_t first = 0; first < cells; first += LANES) {
            vec rows[8];
            UNROLLED
            for (size_t i = 0; i < 8; i++)
                rows[i] = load_octets((const int16_t *)(from + first + i) + lane);
            transpose_octets(rows);
            UNROLLED
            for (size_t i = 0; i < 8; i++)
                *(vec *)(node[i] + first) = rows[i];
        }
    }
}
