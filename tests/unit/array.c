/* What only an array in memory can have: a mask, and any strides. Files test the rest. */
#include "io/array.h"

#include "support/unit.h"

static const int16_t items[2][16] = {{1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, -7},
                                     {0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0}};

static gm_ndarray two_grids(void) {
    return (gm_ndarray){.items = items,
                        .kind = 'i',
                        .item_size = sizeof **items,
                        .is_big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__,
                        .axes = 3,
                        .shape = {2, 4, 4},
                        .strides = {32, 8, 2}};
}

static gm_array_grids interpreted(const gm_ndarray *array) {
    gm_array_grids grids;
    gm_failure failure = {0};
    assert_int_equal(gm_interpret_array(array, 2, (gm_shape){0, 0}, &grids, &failure), GM_ARRAY_OK);
    return grids;
}

TEST(a_masked_cell_is_a_blank_whatever_it_holds) {
    gm_ndarray array = two_grids();
    gm_array_grids grids = interpreted(&array);
    char fault[GM_MAX_GRID_FAULT];
    assert_true(gm_find_grid_fault(&grids, 0, fault));
    assert_string_equal(fault, "r4c4 is -7, expected 0 to 4");

    array.mask = (const uint8_t[]){0, 0, 0, 1}; /* the last column of every grid */
    array.mask_strides[2] = 1;
    grids = interpreted(&array);
    uint8_t cells[2][16];
    assert_int_equal(gm_convert_grids(&grids, 0, 2, *cells), 0);
    for (size_t i = 0; i < 32; i++)
        assert_int_equal(cells[i / 16][i % 16], i % 4 == 3 ? 0 : items[i / 16][i % 16]);
}

TEST(a_view_may_be_reversed_and_transposed) {
    gm_ndarray array = two_grids();
    array.items = items[1];
    memcpy(array.strides, (ptrdiff_t[]){-32, 2, 8}, 3 * sizeof(ptrdiff_t));
    gm_array_grids grids = interpreted(&array);
    uint8_t cells[2][16];
    assert_int_equal(gm_convert_grids(&grids, 0, 2, *cells), 1);
    for (size_t i = 0; i < 16; i++) {
        assert_int_equal(cells[0][i], items[1][i % 4 * 4 + i / 4]);
        assert_int_equal(cells[1][i], i == 15 ? GM_NO_DIGIT : items[0][i % 4 * 4 + i / 4]);
    }
}

TEST(a_refusal_tells_the_shape_from_the_type) {
    gm_ndarray array = two_grids();
    gm_failure failure = {0};
    assert_int_equal(gm_check_array(&array, (gm_shape){3, 3}, &failure), GM_ARRAY_BAD_SHAPE);
    assert_non_null(strstr(failure.message, "(N, 9, 9), not (2, 4, 4)"));
    array.kind = 'c';
    assert_int_equal(gm_check_array(&array, (gm_shape){0, 0}, &failure), GM_ARRAY_BAD_TYPE);
}

RUN_TESTS(cmocka_unit_test(a_masked_cell_is_a_blank_whatever_it_holds),
          cmocka_unit_test(a_view_may_be_reversed_and_transposed),
          cmocka_unit_test(a_refusal_tells_the_shape_from_the_type))
