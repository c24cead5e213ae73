#include "canon/transform.h"

static void permute(gm_random *random, uint8_t *order, unsigned count, unsigned first) {
    for (unsigned i = 0; i < count; i++) {
        unsigned other = gm_random_below(random, i + 1);
        order[i] = order[other];
        order[other] = (uint8_t)(first + i);
    }
}

static void permute_lines(gm_random *random, uint8_t *order, unsigned bands, unsigned lines) {
    uint8_t band[GM_MAX_SIDE] = {0};
    permute(random, band, bands, 0);
    for (unsigned i = 0; i < bands; i++)
        permute(random, order + i * lines, lines, band[i] * lines);
}

gm_transform gm_random_transform(gm_shape shape, gm_random *random) {
    gm_transform transform = {.shape = shape};
    transform.is_transposed = gm_random_below(random, 2) && shape.box_rows == shape.box_cols;
    permute_lines(random, transform.row, shape.box_cols, shape.box_rows);
    permute_lines(random, transform.column, shape.box_rows, shape.box_cols);
    permute(random, transform.digit + 1, gm_side(shape), 1);
    return transform;
}

gm_transform gm_seeded_transform(gm_shape shape, uint64_t seed, uint64_t id, uint64_t copy) {
    gm_random random = gm_stream_for(gm_stream_for(~seed, id).state, copy);
    return gm_random_transform(shape, &random);
}

gm_transform gm_square_symmetry(gm_shape shape, unsigned changes) {
    gm_transform transform = {.shape = shape, .is_transposed = changes & GM_TRANSPOSE};
    for (unsigned i = 0, last = gm_side(shape) - 1; i <= last; i++) {
        transform.row[i] = (uint8_t)(changes & GM_FLIP_ROWS ? last - i : i);
        transform.column[i] = (uint8_t)(changes & GM_FLIP_COLUMNS ? last - i : i);
        transform.digit[i + 1] = (uint8_t)(1 + (changes & GM_COMPLEMENT ? last - i : i));
    }
    return transform;
}

void gm_apply_transform(const gm_transform *transform, const uint8_t *from, uint8_t *to) {
    size_t side = gm_side(transform->shape);
    size_t down = transform->is_transposed ? 1 : side, across = transform->is_transposed ? side : 1;
    for (size_t row = 0; row < side; row++)
        for (size_t column = 0; column < side; column++)
            *to++ =
                transform
                    ->digit[from[transform->row[row] * down + transform->column[column] * across]];
}
