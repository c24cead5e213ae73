#include "canon/solution_key.h"
#include "canon/key_set.h"
#include "canon/minlex.h"
#include "canon/transform.h"
#include "generate/fill.h"
#include "support/reference.h"
#include "support/unit.h"

static const gm_shape shapes[] = {{2, 2}, {2, 3}, {3, 2}, {2, 4},  {3, 3}, {5, 2},
                                  {3, 4}, {2, 7}, {4, 4}, {2, 12}, {5, 5}};

/* Each row is the first one shifted, so no line can be told from another. */
static void regular_grid(gm_shape shape, uint8_t *grid) {
    unsigned side = gm_side(shape);
    for (unsigned row = 0; row < side; row++)
        for (unsigned column = 0; column < side; column++)
            *grid++ =
                (uint8_t)((row % shape.box_rows * shape.box_cols + row / shape.box_rows + column) %
                              side +
                          1);
}

TEST(equivalent_grids_share_a_key_at_every_size) {
    gm_random random = {1};
    for (size_t k = 0; k < case_count(20) * (sizeof shapes / sizeof *shapes); k++) {
        gm_shape shape = shapes[k % (sizeof shapes / sizeof *shapes)];
        uint8_t grid[GM_MAX_CELLS], form[GM_MAX_CELLS];
        if (k % 4)
            random_solution(shape, &random, grid);
        else
            regular_grid(shape, grid);
        assert_false(reference_has_clash(shape, grid));
        gm_transform transform = gm_random_transform(shape, &random);
        gm_apply_transform(&transform, grid, form);
        gm_key key = gm_solution_key(shape, grid), same = gm_solution_key(shape, form);
        assert_memory_equal(&key, &same, sizeof key);
    }
}

static size_t count_keys(gm_shape shape, size_t grids) {
    gm_random random = {2};
    gm_key_set keys = {.has_values = false};
    gm_units units;
    gm_make_units(&units, shape);
    size_t count = 0;
    for (uint8_t grid[GM_MAX_CELLS]; grids--;) {
        gm_fill(&units, &random, grid);
        count += gm_key_set_add(&keys, gm_solution_key(shape, grid), NULL) == GM_ADDED;
    }
    gm_key_set_free(&keys);
    return count;
}

/* The counts of essentially different grids are Russell and Jarvis's. */
TEST(small_boards_have_the_published_number_of_keys) {
    assert_int_equal(count_keys((gm_shape){2, 2}, 100), 2);
    assert_int_equal(count_keys((gm_shape){2, 3}, 20000), 49);
}

TEST(random_grids_of_larger_boards_have_different_keys) {
    assert_int_equal(count_keys((gm_shape){3, 3}, 2000), 2000);
    assert_int_equal(count_keys((gm_shape){2, 5}, 2000), 2000);
    assert_int_equal(count_keys((gm_shape){4, 4}, 100), 100);
}

RUN_TESTS(cmocka_unit_test(equivalent_grids_share_a_key_at_every_size),
          cmocka_unit_test(small_boards_have_the_published_number_of_keys),
          cmocka_unit_test(random_grids_of_larger_boards_have_different_keys))
