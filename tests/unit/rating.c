/* Solve paths are sound. GRIDMILL_PUZZLES names a file of plain 9x9 lines to check as well. */
#include <stdio.h>

#include "base/random.h"
#include "gridmill/gridmill.h"
#include "support/reference.h"
#include "support/unit.h"

typedef struct replay {
    uint8_t grid[81], solution[81];
    uint16_t eliminated[81];
    unsigned dearest;
    uint64_t techniques;
} replay;

static uint64_t set_of(const char *name) {
    for (size_t i = 0; gm_technique_name(i); i++)
        if (strcmp(gm_technique_name(i), name) == 0)
            return UINT64_C(1) << i;
    fail_msg("%s is not listed", name);
    return 0;
}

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
    it->techniques |= set_of(step->technique);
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

static gm_status solve_marks(const uint16_t *marks) {
    uint8_t solution[81];
    gm_result result;
    assert_int_equal(gm_solve_marks_batch(NULL, 1, marks, solution, &result), GM_SUCCESS);
    return (gm_status)result.status;
}

/* Adds false candidates to a solution for as long as it stays the only one. Those that a given of
 * the puzzle rules out are left out, but some givens are forgotten first. */
static void make_marks(uint64_t id, uint16_t marks[81], uint8_t solution[81]) {
    gm_random random = gm_stream_for(1, id);
    uint8_t puzzle[81];
    assert_int_equal(gm_generate(NULL, NULL, &id, 1, puzzle, solution, NULL), GM_SUCCESS);
    for (size_t cell = 0; cell < 81; cell++)
        marks[cell] = (uint16_t)(1U << (solution[cell] - 1));
    for (uint64_t forgotten = id % 4 ? id % 3 : id % 200; forgotten; forgotten--)
        puzzle[gm_random_below(&random, 81)] = 0;
    for (uint64_t tries = 400 + id % 7 * 300; tries; tries--) {
        size_t cell = gm_random_below(&random, 81), digit = 1 + gm_random_below(&random, 9);
        bool is_open = !puzzle[cell];
        for (size_t i = 0; i < 9; i++)
            is_open &= puzzle[cell / 9 * 9 + i] != digit && puzzle[9 * i + cell % 9] != digit &&
                       puzzle[cell / 27 * 27 + cell % 9 / 3 * 3 + i / 3 * 9 + i % 3] != digit;
        uint16_t before = marks[cell];
        marks[cell] |= (uint16_t)(is_open << (digit - 1));
        if (marks[cell] != before && solve_marks(marks) != GM_UNIQUE)
            marks[cell] = before;
    }
}

/* Returns the techniques of the path. */
static uint64_t check_path_of_marks(uint64_t id) {
    replay it = {.dearest = 0};
    uint16_t marks[81];
    uint64_t techniques;
    gm_rating rating;
    make_marks(id, marks, it.solution);
    for (size_t cell = 0; cell < 81; cell++)
        it.eliminated[cell] = 0x1ff & ~marks[cell];
    gm_rating_task task = {sizeof task, .marks = marks, .receive = take_step, .context = &it,
                           .techniques = &techniques};
    assert_int_equal(gm_rate_task(NULL, &task, 1, &rating), GM_SUCCESS);
    assert_int_equal(rating.status, GM_UNIQUE);
    assert_int_equal(techniques, it.techniques);
    assert_true(rating.is_exact ? rating.tenths == it.dearest : rating.tenths >= it.dearest);
    for (size_t cell = 0; cell < 81 && rating.is_exact; cell++)
        assert_true(it.grid[cell] || marks[cell] == 1U << (it.solution[cell] - 1));
    return techniques;
}

TEST(the_same_holds_for_pencilmarks_with_the_techniques_that_need_uniqueness) {
    uint64_t used = 0;
    /* Loops and graves are rare. The ids from 240 soon have both. */
    for (uint64_t i = 0; i < case_count(110); i++)
        used |= check_path_of_marks(240 + i);
    assert_true(used & set_of("unique rectangle"));
    assert_true(used & set_of("unique loop"));
    assert_true(used & set_of("bivalue universal grave"));
}

TEST(techniques_have_different_names_that_fit_a_set) {
    for (size_t i = 0; gm_technique_name(i); i++) {
        assert_true(i < 64);
        assert_int_equal(set_of(gm_technique_name(i)), UINT64_C(1) << i);
    }
    assert_null(gm_technique_name(SIZE_MAX));
}

TEST(a_task_is_checked_and_only_unique_pencilmarks_are_rated) {
    uint16_t marks[2][81] = {{0}};
    uint64_t techniques[] = {1, 1};
    gm_rating ratings[2];
    for (size_t cell = 0; cell < 81; cell++)
        marks[1][cell] = 0x1ff;
    gm_rating_task task = GM_RATING_TASK_INIT;
    assert_int_equal(gm_rate_task(NULL, NULL, 2, ratings), GM_ERROR_ARGUMENT);
    assert_int_equal(gm_rate_task(NULL, &task, 2, ratings), GM_ERROR_ARGUMENT);
    task.marks = (const uint16_t *)marks;
    task.techniques = techniques;
    assert_int_equal(gm_rate_task(NULL, &task, 2, ratings), GM_SUCCESS);
    assert_int_equal(ratings[0].status, solve_marks(marks[0]));
    assert_int_equal(ratings[1].status, GM_MULTIPLE);
    assert_false(techniques[0] || techniques[1]);
    task.puzzles = (uint8_t[2 * 81]){0};
    assert_int_equal(gm_rate_task(NULL, &task, 2, ratings), GM_ERROR_ARGUMENT);
    task.puzzles = NULL;
    marks[1][80] = 0x200;
    assert_int_equal(gm_rate_task(NULL, &task, 2, ratings), GM_ERROR_ARGUMENT);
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
          cmocka_unit_test(the_same_holds_for_pencilmarks_with_the_techniques_that_need_uniqueness),
          cmocka_unit_test(techniques_have_different_names_that_fit_a_set),
          cmocka_unit_test(a_task_is_checked_and_only_unique_pencilmarks_are_rated),
          cmocka_unit_test(the_same_holds_for_a_file_of_puzzles))
