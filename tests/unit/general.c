/* The general engine, against the reference and the lane engine. */
#include "solver/solve.h"
#include "support/reference.h"
#include "support/unit.h"

static gm_options options_for(gm_shape shape, uint64_t limit) {
    gm_options options = GM_OPTIONS_INIT;
    options.box_rows = shape.box_rows;
    options.box_cols = shape.box_cols;
    options.limit = limit;
    options.engine = "general";
    return options;
}

static gm_result solve(const gm_options *options, const uint8_t *puzzle) {
    uint8_t solution[GM_MAX_CELLS];
    gm_result result;
    assert_int_equal(gm_solve_batch(options, 1, puzzle, solution, &result), GM_SUCCESS);
    assert_int_equal(reference_is_solution(gm_shape_in(options), puzzle, solution),
                     result.solutions > 0);
    return result;
}

TEST(every_shape_agrees_with_the_reference) {
    gm_random random = {1};
    for (unsigned i = 0; i < GM_MAX_SIDE * GM_MAX_SIDE; i++) {
        gm_shape shape = {(uint8_t)(i % GM_MAX_SIDE), (uint8_t)(i / GM_MAX_SIDE)};
        if (shape.box_rows < 2 || shape.box_cols < 2 || gm_side(shape) > 25)
            continue;
        unsigned side = gm_side(shape), cells = gm_cells(shape), seen = 0;
        /* As sparse as the reference can bear. */
        unsigned fewest = cells * (side <= 6 ? 10 : side <= 10 ? 28 : side <= 16 ? 44 : 54) / 100;
        for (size_t k = 0; k < case_count(20000) / cells + 20; k++) {
            uint8_t puzzle[GM_MAX_CELLS];
            gm_options options = options_for(shape, k % 4 ? 2 : 60);
            random_solution(shape, &random, puzzle);
            keep_clues(shape, &random, puzzle,
                       fewest + gm_random_below(&random, k % 5 ? cells / 6 : cells - fewest));
            if (k % 3 == 0)
                spoil(shape, &random, puzzle, k % 9);
            gm_result result = solve(&options, puzzle);
            assert_int_equal(result.solutions, reference_count(shape, puzzle, options.limit));
            assert_int_equal(result.complete, result.solutions < options.limit);
            assert_int_equal(result.status == GM_INVALID, reference_has_clash(shape, puzzle));
            options.engine = "lanes";
            gm_result lanes = solve(&options, puzzle);
            assert_int_equal(lanes.status, result.status);
            assert_int_equal(lanes.solutions, result.solutions);
            assert_int_equal(lanes.complete, result.complete);
            seen |= 1U << result.status;
        }
        assert_true(seen >> GM_UNIQUE & seen >> GM_MULTIPLE & seen >> GM_UNSOLVABLE & 1);
    }
}

TEST(known_counts) {
    uint8_t grid[36] = {0};
    gm_options four = options_for((gm_shape){2, 2}, 0), six = options_for((gm_shape){2, 3}, 0);
    assert_int_equal(solve(&four, grid).solutions, 288);
    grid_from_text("123456", grid);
    assert_int_equal(solve(&six, grid).solutions, 28200960 / 720);
}

/* Long enough to learn, restart and forget in the middle of a count. */
TEST(counts_stay_exact_while_it_learns) {
    static const char *const hard[] = {
        "31...9......18........3...5.....4....21.....4..6..79...4.3.8..2.......7..9...6...",
        "9...7....2...9..53.6..124..84...1.9.5.....8...31..4.....37..68..9..5.74147......."};
    gm_random random = {2};
    size_t compared = 0;
    for (unsigned i = 0; i < 40; i++) {
        uint8_t puzzle[81];
        grid_from_text(hard[i % 2], puzzle);
        keep_clues((gm_shape){3, 3}, &random, puzzle, i % 2 ? 62 : 77);
        gm_options options = options_for((gm_shape){3, 3}, 200000);
        options.engine = "lanes";
        gm_result lanes = solve(&options, puzzle);
        options.engine = "general";
        if (lanes.complete)
            assert_int_equal(solve(&options, puzzle).solutions, lanes.solutions);
        compared += lanes.complete && lanes.solutions > 30000;
    }
    assert_true(compared > 0);
}

/* Five digits share four cells of the first row; the rest is empty, so lanes would search long. */
TEST(a_lane_that_makes_no_headway_hands_over) {
    uint16_t marks[81];
    uint8_t solution[81];
    gm_result result;
    gm_options options = GM_OPTIONS_INIT;
    for (size_t cell = 0; cell < 81; cell++)
        marks[cell] = cell < 9 && (cell % 2 == 0) ? 0x1e0
                      : cell < 27                 ? 0x1ff
                                  : (uint16_t)(7 << (cell / 9 + cell % 9 / 3) % 3 * 3);
    assert_int_equal(gm_solve_marks_batch(&options, 1, marks, solution, &result), GM_SUCCESS);
    assert_int_equal(result.status, GM_UNSOLVABLE);
    assert_int_equal(result.guesses, 512);
    options.max_guesses = 512;
    assert_int_equal(gm_solve_marks_batch(&options, 1, marks, solution, &result), GM_SUCCESS);
    assert_int_equal(result.status, GM_GAVE_UP);
}

RUN_TESTS(cmocka_unit_test(every_shape_agrees_with_the_reference), cmocka_unit_test(known_counts),
          cmocka_unit_test(counts_stay_exact_while_it_learns),
          cmocka_unit_test(a_lane_that_makes_no_headway_hands_over))
