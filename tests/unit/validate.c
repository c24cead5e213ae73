#include "gridmill/gridmill.h"
#include "support/reference.h"
#include "support/unit.h"

TEST(every_shape_agrees_with_the_reference) {
    gm_random random = {1};
    size_t clashing = 0, cases = 1600;
    for (size_t i = 0; i < cases; i++) {
        gm_shape shape = {(uint8_t)(2 + i % 4), (uint8_t)(2 + i / 4 % 4)};
        gm_options options = GM_OPTIONS_INIT;
        uint8_t grid[GM_MAX_CELLS] = {0};
        gm_clash clash;
        size_t count;
        options.box_rows = shape.box_rows;
        options.box_cols = shape.box_cols;
        for (unsigned k = 0; k < gm_side(shape); k++)
            spoil(shape, &random, grid, false);
        assert_int_equal(gm_validate(&options, grid, &clash, 1, &count), GM_SUCCESS);
        assert_int_equal(count != 0, reference_has_clash(shape, grid));
        clashing += count != 0;
        for (size_t k = 0; count && k < clash.count; k++)
            assert_int_equal(grid[clash.cells[k]], clash.digit);
    }
    assert_in_range(clashing, cases / 10, cases * 9 / 10);
}

TEST(a_clash_is_reported_once_for_each_unit) {
    uint8_t grid[81] = {7, 7, 0, 0, 0, 0, 0, 0, 7};
    gm_clash clashes[4];
    size_t count;
    assert_int_equal(gm_validate(NULL, grid, clashes, 4, &count), GM_SUCCESS);
    assert_int_equal(count, 2);
    assert_memory_equal(&clashes[0], (&(gm_clash){GM_ROW, 0, 7, 3, {0, 1, 8}}), sizeof(gm_clash));
    assert_memory_equal(&clashes[1], (&(gm_clash){GM_BOX, 0, 7, 2, {0, 1}}), sizeof(gm_clash));
}

RUN_TESTS(cmocka_unit_test(every_shape_agrees_with_the_reference),
          cmocka_unit_test(a_clash_is_reported_once_for_each_unit))
