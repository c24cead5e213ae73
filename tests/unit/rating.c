/* Solve paths are sound. GRIDMILL_PUZZLES names a file of plain 9x9 lines to check as well. */
#include <stdio.h>

#include "gridmill/gridmill.h"
#include "support/reference.h"
#include "support/unit.h"

typedef struct replay {
    uint8_t grid[81], solution[81];
    uint16_t eliminated[81];
    unsigned dearest;
} replay;

static void take_step(void *context, const gm_step *step) {
    replay *it = context;
    bool has_effect = false;
    for (size_t cell = 0; cell < 81; cell++) {
        assert_false(step->eliminated[cell] >> (it->solution[cell] - 1) & 1);
        assert_false(step->eliminated[cell] & it->eliminated[cell]);
        assert_true(!step->placed[cell] ||
                    (!it->grid[cell] && step->placed[cell] == it->solution[cell]));
        has_effect |= step->eliminated[cell] || step->placed[cell];
        it->eliminated[cell] |= step->eliminated[cell];
        it->grid[cell] |= step->placed[cell];
    }
    assert_true(has_effect);
    it->dearest = step->tenths > it->dearest ? step->tenths : it->dearest;
}

static unsigned check_path(const uint8_t *puzzle, bool is_nested) {
    replay it = {.dearest = 0};
    gm_result result;
    gm_rating rating;
    memcpy(it.grid, puzzle, 81);
    assert_int_equal(gm_solve_batch(NULL, 1, puzzle, it.solution, &result), GM_SUCCESS);
    gm_error error = is_nested
                         ? gm_rate_nested(NULL, GM_TO_RATING, 1, puzzle, take_step, &it, &rating)
                         : gm_rate(NULL, 1, puzzle, take_step, &it, &rating);
    assert_int_equal(error, GM_SUCCESS);
    assert_true(rating.is_exact || !is_nested);
    assert_int_equal(rating.status, result.status);
    assert_int_equal(rating.is_exact, memcmp(it.grid, it.solution, 81) == 0);
    assert_true(rating.is_exact ? rating.tenths == it.dearest : rating.tenths >= it.dearest);
    return rating.tenths;
}

TEST(no_step_removes_a_true_digit_and_the_path_solves_the_puzzle) {
    unsigned dearest = 0;
    for (uint64_t id = 1; id <= case_count(1000); id++) {
        uint8_t puzzle[81], solution[81];
        assert_int_equal(gm_generate(NULL, NULL, &id, 1, puzzle, solution, NULL), GM_SUCCESS);
        unsigned tenths = check_path(puzzle, false);
        dearest = tenths > dearest ? tenths : dearest;
    }
    assert_true(dearest > 85);
}

TEST(the_same_holds_for_nested_chains) {
    uint8_t easter_monster[81]; /* by JPF */
    grid_from_text(
        "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1",
        easter_monster);
    assert_int_equal(check_path(easter_monster, false), 95);
    assert_true(check_path(easter_monster, true) > 110);
}

TEST(the_same_holds_for_a_file_of_puzzles) {
    const char *path = getenv("GRIDMILL_PUZZLES");
    FILE *file = path ? fopen(path, "r") : NULL;
    if (!file) {
        print_message("GRIDMILL_PUZZLES names no readable file\n");
        skip();
    }
    size_t checked = 0;
    for (char line[83]; fgets(line, sizeof line, file); checked++) {
        uint8_t puzzle[sizeof line];
        grid_from_text(line, puzzle);
        check_path(puzzle, true);
    }
    assert_int_equal(fclose(file), 0);
    assert_true(checked > 0);
}

RUN_TESTS(cmocka_unit_test(no_step_removes_a_true_digit_and_the_path_solves_the_puzzle),
          cmocka_unit_test(the_same_holds_for_nested_chains),
          cmocka_unit_test(the_same_holds_for_a_file_of_puzzles))
