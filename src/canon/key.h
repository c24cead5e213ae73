/* 128-bit hashes that stand for puzzles. Among a billion, two collide with a chance of 1e-20.
 * Seeded data sets depend on them, so they must never change. */
#pragma once

#include "grid/shape.h"

typedef struct gm_key {
    uint64_t low, high; /* `low` is never 0 */
} gm_key;

/* A key of zeros is none, and loses to any. */
static inline gm_key gm_lesser_key(gm_key a, gm_key b) {
    return a.low && (!b.low || a.low < b.low || (a.low == b.low && a.high < b.high)) ? a : b;
}

/* Equal for equal grids. */
gm_key gm_text_key(gm_shape shape, const uint8_t *grid);

/* Equal for equivalent puzzles, whose givens must not clash. Where the shape has no canonical form
 * it hashes counts that no transformation changes, so other puzzles may share a key too. */
gm_key gm_class_key(gm_shape shape, const uint8_t *puzzle);
