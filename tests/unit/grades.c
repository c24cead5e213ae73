#include "rating/strength/fillings.h"
#include "rating/strength/grader.h"
#include "support/reference.h"
#include "support/unit.h"

static void keep_each_matching(const uint32_t *masks, size_t count, size_t index, uint32_t *chosen,
                               uint32_t used, uint32_t *kept) {
    for (size_t i = 0; i < count && index == count; i++)
        kept[i] |= chosen[i];
    FOR_EACH_BIT (bit, index < count ? masks[index] & ~used : 0) {
        chosen[index] = 1U << bit;
        keep_each_matching(masks, count, index + 1, chosen, used | 1U << bit, kept);
    }
}

TEST(a_mask_keeps_the_bits_that_it_has_in_some_matching) {
    enum { COUNT = 6, ALL = 0x1a7 };
    uint64_t chance = 1;
    for (size_t i = 0; i < case_count(5000); i++) {
        uint32_t masks[COUNT], chosen[COUNT], expected[COUNT] = {0};
        for (size_t k = 0; k < COUNT; k++) {
            chance = chance * 6364136223846793005U + 1;
            masks[k] = (uint32_t)(chance >> 40) & ALL;
        }
        keep_each_matching(masks, COUNT, 0, chosen, 0, expected);
        assert_int_equal(gm_keep_matched(masks, COUNT, ALL), expected[0] != 0);
        if (expected[0])
            assert_memory_equal(masks, expected, sizeof masks);
    }
}

/* Every third minimal puzzle loses a clue, or gets a wrong one. */
TEST(only_a_unique_puzzle_is_solved_by_a_strength_and_then_by_each_greater_one) {
    enum { COUNT = 300, CELLS = 36 };
    static uint8_t puzzles[COUNT][CELLS], solutions[COUNT][CELLS];
    gm_graded graded[COUNT];
    gm_options options = GM_OPTIONS_INIT;
    options.box_rows = 2;
    uint64_t ids[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        ids[i] = i + 1;
    gm_grader grader = {0};
    assert_true(gm_prepare_grader(&grader, (gm_shape){2, 3}, NULL));
    assert_int_equal(gm_generate(&options, NULL, ids, COUNT, *puzzles, *solutions, NULL),
                     GM_SUCCESS);
    for (size_t i = 0; i < COUNT; i += 3)
        puzzles[i][i / 3 % CELLS] =
            puzzles[i][i / 3 % CELLS] ? 0 : solutions[i][i / 3 % CELLS] % 6 + 1;
    assert_int_equal(gm_grade_batch(&options, COUNT, *puzzles, graded), GM_SUCCESS);
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(graded[i].status == GM_UNIQUE, i % 3 != 0);
        assert_int_equal(graded[i].level < 0, !graded[i].grade);
        gm_strength needed = i % 3 ? (gm_strength)graded[i].level : GM_EXTREME_GRADE;
        for (gm_strength most = GM_EASY_GRADE; most <= GM_EXTREME_GRADE; most++) {
            assert_int_equal(gm_is_solved_by(&grader, puzzles[i], most), needed <= most);
            assert_int_equal(gm_strength_needed(&grader, puzzles[i], NULL, most),
                             needed <= most ? needed : most + 1);
        }
    }
    gm_free_grader(&grader);
}

TEST(a_batch_takes_the_rules_of_each_puzzle) {
    uint8_t puzzles[3][16] = {{1, 2, 3, 0, 2, 1, 0, 0, 3, 0, 1}};
    memcpy(puzzles[1], puzzles[0], sizeof *puzzles);
    gm_graded graded[3];
    gm_options options = GM_OPTIONS_INIT;
    options.box_rows = options.box_cols = 2;
    options.each_rules = (const char *[]){"latin", "", "latin"};
    assert_int_equal(gm_grade_batch(&options, 3, *puzzles, graded), GM_SUCCESS);
    assert_string_equal(graded[0].grade, "easy");
    assert_int_equal(graded[1].status, GM_INVALID);
    assert_int_equal(graded[2].status, GM_MULTIPLE);
    assert_int_equal(gm_grade_batch(&options, 3, *puzzles, NULL), GM_ERROR_ARGUMENT);
    options.each_rules = (const char *[]){"latin", "", "no such rule"};
    assert_int_equal(gm_grade_batch(&options, 3, *puzzles, graded), GM_ERROR_RULES);
}

RUN_TESTS(
    cmocka_unit_test(a_mask_keeps_the_bits_that_it_has_in_some_matching),
    cmocka_unit_test(only_a_unique_puzzle_is_solved_by_a_strength_and_then_by_each_greater_one),
    cmocka_unit_test(a_batch_takes_the_rules_of_each_puzzle))
