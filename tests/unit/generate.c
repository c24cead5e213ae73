#include <string.h>

#include "generate/swaps.h"
#include "generate/thin.h"
#include "gridmill/gridmill.h"
#include "support/reference.h"
#include "support/unit.h"

enum { COUNT = 12 };

/* Adds a cell and its images, by the definition of each symmetry. */
static void mark_orbit(gm_symmetry symmetry, unsigned side, unsigned r, unsigned c, bool *orbit) {
    unsigned last = side - 1;
    if (orbit[r * side + c])
        return;
    orbit[r * side + c] = true;
    if (symmetry == GM_SYMMETRY_ROTATE180)
        mark_orbit(symmetry, side, last - r, last - c, orbit);
    if (symmetry == GM_SYMMETRY_ROTATE90 || symmetry == GM_SYMMETRY_FULL)
        mark_orbit(symmetry, side, c, last - r, orbit);
    if (symmetry == GM_SYMMETRY_MIRROR || symmetry == GM_SYMMETRY_FULL)
        mark_orbit(symmetry, side, r, last - c, orbit);
    if (symmetry == GM_SYMMETRY_FLIP)
        mark_orbit(symmetry, side, last - r, c, orbit);
    if (symmetry == GM_SYMMETRY_DIAGONAL)
        mark_orbit(symmetry, side, c, r, orbit);
}

static void assert_minimal(gm_shape shape, gm_symmetry symmetry, const uint8_t *puzzle) {
    unsigned side = gm_side(shape);
    assert_int_equal(reference_count(shape, puzzle, 2), 1);
    for (unsigned cell = 0; cell < side * side; cell++) {
        bool orbit[GM_MAX_CELLS] = {false};
        uint8_t less[GM_MAX_CELLS];
        mark_orbit(symmetry, side, cell / side, cell % side, orbit);
        for (unsigned i = 0; i < side * side; i++) {
            assert_true(!orbit[i] || !puzzle[i] == !puzzle[cell]);
            less[i] = orbit[i] ? 0 : puzzle[i];
        }
        assert_true(!puzzle[cell] || reference_count(shape, less, 2) == 2);
    }
}

TEST(puzzles_are_unique_minimal_and_symmetric) {
    static const gm_shape shapes[] = {{2, 2}, {2, 3}, {4, 2}, {3, 3}, {2, 5}};
    static uint8_t puzzles[COUNT * GM_MAX_CELLS], solutions[COUNT * GM_MAX_CELLS];
    const uint64_t ids[COUNT] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, UINT64_MAX};
    for (size_t k = 0; k < 5 * (size_t)(GM_SYMMETRY_FULL + 1); k++) {
        gm_shape shape = shapes[k % 5];
        size_t cells = gm_cells(shape), count = cells > 81 ? 1 : COUNT;
        gm_options options = GM_OPTIONS_INIT;
        gm_order order = GM_ORDER_INIT;
        options.box_rows = shape.box_rows;
        options.box_cols = shape.box_cols;
        order.symmetry = (uint32_t)(k / 5);
        assert_int_equal(gm_generate(&options, &order, ids, count, puzzles, solutions, NULL),
                         GM_SUCCESS);
        for (size_t i = 0; i < count; i++) {
            assert_true(reference_is_solution(shape, puzzles + i * cells, solutions + i * cells));
            assert_minimal(shape, (gm_symmetry)order.symmetry, puzzles + i * cells);
        }
        assert_int_equal(gm_minimize(&options, (gm_symmetry)order.symmetry, 1, solutions),
                         GM_SUCCESS);
        assert_minimal(shape, (gm_symmetry)order.symmetry, solutions);
    }
}

TEST(shortcuts_agree_with_the_reference_and_settle_most_clues) {
    const gm_shape shape = {3, 3};
    gm_random random = {1};
    unsigned evident = 0, spare = 0, unavoidable = 0, needed = 0;
    for (size_t k = 0; k < COUNT; k++) {
        uint8_t puzzle[81];
        gm_clue_masks clues = {0};
        gm_swaps swaps;
        random_solution(shape, &random, puzzle);
        gm_find_swaps(&swaps, puzzle);
        for (unsigned cell = 0; cell < 81; cell++)
            gm_toggle_clue(&clues, cell, puzzle[cell]);
        for (unsigned turn = 0; turn < 81; turn++) {
            unsigned cell = turn * 31 % 81;
            uint8_t digit = puzzle[cell];
            puzzle[cell] = 0;
            gm_toggle_clue(&clues, cell, digit);
            bool is_evident = gm_is_single_at(&clues, cell, digit);
            bool is_unavoidable = gm_is_in_blank_swap(&swaps, &clues, cell, digit);
            bool is_needed = reference_count(shape, puzzle, 2) == 2;
            assert_false(is_needed ? is_evident : is_unavoidable);
            evident += is_evident;
            unavoidable += is_unavoidable;
            ++*(is_needed ? &needed : &spare);
            if (is_needed) {
                puzzle[cell] = digit;
                gm_toggle_clue(&clues, cell, digit);
            }
        }
    }
    assert_true(2 * evident > spare && 3 * unavoidable > needed);
}

TEST(knowing_the_solution_changes_no_puzzle) {
    enum { GRIDS = 82 };
    const gm_options options = GM_OPTIONS_INIT;
    static gm_units units;
    gm_random random = {2};
    gm_make_units(&units, (gm_shape){3, 3});
    for (unsigned symmetry = 0; symmetry <= GM_SYMMETRY_FULL; symmetry++) {
        uint8_t solutions[GRIDS][81], puzzles[2][GRIDS][81];
        gm_thinning tasks[2][GRIDS];
        gm_orbits orbits;
        gm_make_orbits(&orbits, 9, (gm_symmetry)symmetry);
        for (unsigned i = 0; i < GRIDS; i++) {
            random_solution(units.shape, &random, solutions[i]);
            for (size_t knows = 0; knows < 2; knows++)
                tasks[knows][i] =
                    (gm_thinning){.puzzle = memcpy(puzzles[knows][i], solutions[i], 81),
                                  .solution = knows ? solutions[i] : NULL,
                                  .random = random,
                                  .target = i,
                                  .fewest = i - i % 3,
                                  .most = 81};
        }
        for (size_t knows = 0; knows < 2; knows++)
            assert_int_equal(gm_thin(&options, &units, &orbits, tasks[knows], GRIDS), GM_SUCCESS);
        assert_memory_equal(puzzles[0], puzzles[1], sizeof puzzles[0]);
    }
}

TEST(an_order_takes_grades_known_solutions_and_room_for_all_rules) {
    char message[GM_MESSAGE_SIZE];
    static char rules[COUNT][2 * GM_MADE_RULES_SIZE];
    uint8_t known[COUNT][36], puzzles[COUNT][36], solutions[COUNT][36], forms[2][36];
    const uint64_t ids[COUNT] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    gm_options plain = GM_OPTIONS_INIT;
    plain.box_rows = 2;
    plain.message = message;
    gm_options options = plain;
    gm_order order = GM_ORDER_INIT;
    assert_int_equal(gm_generate(&plain, NULL, ids, COUNT, *known, *solutions, NULL), GM_SUCCESS);
    options.rules = "thermo,killer";
    order.grade = "hard";
    order.is_uniform = 1;
    order.against = *known;
    order.against_count = COUNT;
    order.rules_size = sizeof *rules;
    uint8_t made[COUNT][36];
    assert_int_equal(
        gm_generate_variants(&options, &order, ids, COUNT, *puzzles, *made, *rules, NULL),
        GM_SUCCESS);
    for (size_t i = 0; i < COUNT; i++) {
        gm_options own = plain;
        gm_graded graded;
        own.rules = rules[i];
        assert_int_equal(gm_grade_batch(&own, 1, puzzles[i], &graded), GM_SUCCESS);
        assert_string_equal(graded.grade, "hard");
        assert_int_equal(gm_canonical(&plain, made[i], forms[0]), GM_SUCCESS);
        for (size_t k = 0; k < COUNT; k++) {
            assert_int_equal(gm_canonical(&plain, solutions[k], forms[1]), GM_SUCCESS);
            assert_memory_not_equal(forms[0], forms[1], sizeof *forms);
        }
    }
    order.rules_size = 20;
    assert_int_equal(gm_generate_variants(&options, &order, ids, 1, *puzzles, *made, *rules, NULL),
                     GM_ERROR_ARGUMENT);
    assert_non_null(strstr(message, "rules_size"));
    memset(known[3], 0, sizeof *known);
    assert_int_equal(gm_generate(&plain, &order, ids, 1, *puzzles, *made, NULL), GM_ERROR_ARGUMENT);
    assert_string_equal(message, "against[3]: it has several solutions");
    order.grade = "tough";
    assert_int_equal(gm_generate(&plain, &order, ids, 1, *puzzles, *made, NULL), GM_ERROR_ARGUMENT);
    assert_non_null(strstr(message, "'tough'"));
}

RUN_TESTS(cmocka_unit_test(puzzles_are_unique_minimal_and_symmetric),
          cmocka_unit_test(shortcuts_agree_with_the_reference_and_settle_most_clues),
          cmocka_unit_test(knowing_the_solution_changes_no_puzzle),
          cmocka_unit_test(an_order_takes_grades_known_solutions_and_room_for_all_rules))
