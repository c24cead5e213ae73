/* The changes that leave a puzzle the same puzzle: reordering bands, stacks, and the lines within
 * them; relabelling digits; and transposing, where boxes are square. */
#pragma once

#include "base/random.h"
#include "grid/shape.h"

typedef struct gm_transform {
    gm_shape shape;
    bool is_transposed;
    uint8_t row[GM_MAX_SIDE], column[GM_MAX_SIDE]; /* where each comes from */
    uint8_t digit[GM_MAX_SIDE + 1];                /* what each becomes */
} gm_transform;

/* Uniform over all of them. Seeded data sets depend on this, so it must never change. */
gm_transform gm_random_transform(gm_shape shape, gm_random *random);

/* The one for form number `copy`, from 0, of the record with this id. This must never change. */
gm_transform gm_seeded_transform(gm_shape shape, uint64_t seed, uint64_t id, uint64_t copy);

/* A bit for each of the changes that make up the symmetries of the square, and for the complement,
 * which takes the digit d to side + 1 - d. */
enum {
    GM_FLIP_ROWS = 1,
    GM_FLIP_COLUMNS = 2,
    GM_TRANSPOSE = 4,
    GM_COMPLEMENT = 8,
    GM_SQUARE_SYMMETRIES = 16
};

/* It transposes whatever the boxes. */
gm_transform gm_square_symmetry(gm_shape shape, unsigned changes);

static inline size_t gm_source_of_cell(const gm_transform *transform, size_t cell) {
    size_t side = gm_side(transform->shape);
    size_t row = transform->row[cell / side], column = transform->column[cell % side];
    return transform->is_transposed ? column * side + row : row * side + column;
}

void gm_apply_transform(const gm_transform *transform, const uint8_t *from, uint8_t *to);
