/* Hard 9x9s, which get all the lanes. tests/cases/hard-marks.txt has pencilmarks that were made
 * from solved grids, by adding random candidates for as long as the solution stayed unique. */
#include <stdio.h>

#include "solver/isa.h"
#include "support/unit.h"

enum { PUZZLES = 8, CASES = 3 * PUZZLES };

static uint16_t marks[CASES][81];
static uint8_t solutions[CASES][81];
static gm_result results[CASES];

static void solve_all(const gm_options *options) {
    assert_int_equal(gm_solve_marks_batch(options, CASES, *marks, *solutions, results), GM_SUCCESS);
}

/* Each puzzle comes as it is, without its solution, and with a few cells left free. */
static void make_cases(void) {
    FILE *file = fopen("tests/cases/hard-marks.txt", "r");
    char line[81 * 9 + 2];
    assert_non_null(file);
    memset(marks, 0, sizeof marks);
    for (size_t i = 0; i < PUZZLES; i++) {
        assert_non_null(fgets(line, sizeof line, file));
        for (size_t k = 0; k < (size_t)81 * 9 * 3; k++)
            marks[i + k % 3 * PUZZLES][k / 27] |= (uint16_t)((line[k / 3] != '.') << k / 3 % 9);
    }
    fclose(file);
    solve_all(NULL);
    for (size_t i = 0; i < PUZZLES; i++) {
        assert_true(results[i].status == GM_UNIQUE && results[i].guesses > 512);
        marks[PUZZLES + i][i] ^= (uint16_t)(1U << (solutions[i][i] - 1));
        for (size_t cell = i; cell < 81; cell += 20)
            marks[2 * PUZZLES + i][cell] = 0x1ff;
    }
}

TEST(the_engines_agree) {
    gm_result general[CASES];
    gm_options options = GM_OPTIONS_INIT;
    make_cases();
    options.limit = 40;
    options.engine = "general";
    solve_all(&options);
    memcpy(general, results, sizeof general);
    options.engine = NULL;
    solve_all(&options);
    for (size_t i = 0; i < CASES; i++) {
        assert_int_equal(results[i].status, general[i].status);
        assert_int_equal(results[i].solutions, general[i].solutions);
    }
}

static int count_one(void *count, const uint8_t *solution) {
    (void)solution;
    ++*(uint64_t *)count;
    return 0;
}

TEST(a_result_depends_on_its_puzzle_alone) {
    gm_options options = GM_OPTIONS_INIT;
    make_cases();
    for (options.limit = 1; options.limit < 100; options.limit *= 8) {
        options.isa = GM_ISA_BASELINE;
        solve_all(&options);
        options.isa = GM_ISA_AUTO;
        for (size_t i = 0; i < CASES; i++) {
            uint8_t solution[81];
            uint64_t received = 0;
            gm_result alone;
            assert_int_equal(gm_solve_marks_batch(&options, 1, marks[i], solution, &alone),
                             GM_SUCCESS);
            alone.time_ns = results[i].time_ns;
            assert_memory_equal(&alone, &results[i], sizeof alone);
            assert_memory_equal(solution, solutions[i], 81);
            assert_int_equal(gm_enumerate_marks(&options, marks[i], count_one, &received, &alone),
                             GM_SUCCESS);
            assert_int_equal(received, results[i].solutions);
        }
    }
}

TEST(the_budget_is_kept) {
    gm_options options = GM_OPTIONS_INIT;
    make_cases();
    for (options.max_guesses = 500; options.max_guesses < 700; options.max_guesses += 12) {
        solve_all(&options);
        for (size_t i = 0; i < PUZZLES; i++)
            assert_true(results[i].status == GM_GAVE_UP &&
                        results[i].guesses == options.max_guesses);
    }
}

RUN_TESTS(cmocka_unit_test(the_engines_agree),
          cmocka_unit_test(a_result_depends_on_its_puzzle_alone),
          cmocka_unit_test(the_budget_is_kept))
