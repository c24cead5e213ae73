/* The lane engine, against the reference. GRIDMILL_CASES=10000000 makes it the long run. */
#include "solver/isa.h"
#include "support/reference.h"
#include "support/unit.h"

enum { CELLS = 81, LARGEST = 256, BATCH = 250, KINDS = 8 };
static const gm_shape nine = {3, 3};

typedef struct batch {
    uint8_t puzzles[BATCH][CELLS], solutions[BATCH][CELLS];
    gm_result results[BATCH];
} batch;

/* Full, unique, multiple and sparse grids; and each again with a cell changed. */
static void make_batch(gm_random *random, batch *to) {
    static const unsigned fewest[KINDS / 2] = {78, 30, 22, 0}, spread[KINDS / 2] = {4, 20, 10, 20};
    uint8_t full[CELLS];
    for (size_t i = 0; i < BATCH; i++) {
        size_t kind = i % KINDS / 2;
        if (i % KINDS == 0)
            random_solution(nine, random, full);
        memcpy(to->puzzles[i], full, CELLS);
        keep_clues(nine, random, to->puzzles[i],
                   fewest[kind] + gm_random_below(random, spread[kind]));
        if (i % 2)
            spoil(nine, random, to->puzzles[i], gm_random_below(random, 4) != 0);
    }
}

static void solve(const gm_options *options, batch *all) {
    assert_int_equal(
        gm_solve_batch(options, BATCH, all->puzzles[0], all->solutions[0], all->results),
        GM_SUCCESS);
}

static gm_status expected_status(const uint8_t *puzzle, uint64_t count) {
    if (reference_has_clash(nine, puzzle))
        return GM_INVALID;
    return count == 0 ? GM_UNSOLVABLE : count == 1 ? GM_UNIQUE : GM_MULTIPLE;
}

TEST(verdicts_counts_and_solutions_match_the_reference) {
    gm_random random = {1};
    size_t seen[GM_OK] = {0};
    batch all;
    for (size_t done = 0; done < case_count(10000); done += BATCH) {
        gm_options options = GM_OPTIONS_INIT;
        options.limit = done / BATCH % 8 ? 2 : 100;
        make_batch(&random, &all);
        solve(&options, &all);
        for (size_t i = 0; i < BATCH; i++) {
            uint64_t count = reference_count(nine, all.puzzles[i], options.limit);
            assert_int_equal(all.results[i].status, expected_status(all.puzzles[i], count));
            assert_int_equal(all.results[i].solutions, count);
            assert_int_equal(all.results[i].complete, count < options.limit);
            assert_int_equal(reference_is_solution(nine, all.puzzles[i], all.solutions[i]),
                             count > 0);
            seen[all.results[i].status]++;
        }
    }
    print_message("%zu unique, %zu multiple, %zu unsolvable, %zu invalid\n", seen[GM_UNIQUE],
                  seen[GM_MULTIPLE], seen[GM_UNSOLVABLE], seen[GM_INVALID]);
    assert_true(seen[GM_UNIQUE] && seen[GM_MULTIPLE] && seen[GM_UNSOLVABLE] && seen[GM_INVALID]);
}

static void assert_same(const batch *all, size_t i, const uint8_t *solution, gm_result result) {
    result.time_ns = all->results[i].time_ns;
    assert_memory_equal(&result, &all->results[i], sizeof result);
    assert_memory_equal(solution, all->solutions[i], CELLS);
}

/* A batch on this instruction set gives what each of its puzzles gives alone on the baseline. */
static void compare_with_baseline(gm_options options, gm_isa isa, const uint8_t *puzzles) {
    static uint8_t solutions[BATCH * LARGEST];
    size_t cells = gm_cells(gm_shape_in(&options));
    gm_result results[BATCH], alone;
    uint8_t solution[LARGEST];
    options.isa = (int32_t)isa;
    assert_int_equal(gm_solve_batch(&options, BATCH, puzzles, solutions, results), GM_SUCCESS);
    options.isa = GM_ISA_BASELINE;
    for (size_t i = 0; i < BATCH; i++) {
        assert_int_equal(gm_solve(&options, puzzles + i * cells, solution, &alone), GM_SUCCESS);
        alone.time_ns = results[i].time_ns;
        assert_memory_equal(&alone, &results[i], sizeof alone);
        assert_memory_equal(solution, solutions + i * cells, cells);
    }
}

static void check_instruction_set(gm_isa isa) {
    static const gm_shape others[] = {{2, 2}, {2, 3}, {3, 2}, {2, 5}, {3, 4}, {5, 3}, {4, 4}};
    static uint8_t puzzles[BATCH * LARGEST];
    gm_random random = {2};
    gm_options options = GM_OPTIONS_INIT;
    batch all;
    if (!gm_isa_find(isa))
        skip();
    for (options.limit = 1; options.limit < 1000; options.limit *= 3) {
        options.max_guesses = options.limit == 81 ? 150 : GM_UNLIMITED;
        make_batch(&random, &all);
        compare_with_baseline(options, isa, all.puzzles[0]);
    }
    options.limit = 2;
    for (const gm_shape *shape = others; shape < others + sizeof others / sizeof *others; shape++) {
        unsigned cells = gm_cells(*shape);
        uint8_t full[LARGEST];
        options.box_rows = shape->box_rows;
        options.box_cols = shape->box_cols;
        random_solution(*shape, &random, full);
        for (size_t i = 0; i < BATCH; i++) {
            uint8_t *puzzle = memcpy(puzzles + i * cells, full, cells);
            keep_clues(*shape, &random, puzzle, cells * (35 + gm_random_below(&random, 30)) / 100);
            if (i % 3 == 0)
                spoil(*shape, &random, puzzle, i % 2);
        }
        compare_with_baseline(options, isa, puzzles);
    }
}

TEST(a_result_does_not_depend_on_the_batch) {
    check_instruction_set(GM_ISA_BASELINE);
}

TEST(avx2_gives_the_same_results) {
    check_instruction_set(GM_ISA_AVX2);
}

TEST(avx512_gives_the_same_results) {
    check_instruction_set(GM_ISA_AVX512);
}

gm_kernel gm_kernel_wide;

TEST(thirty_two_lanes_give_the_same_results) {
    gm_random random = {4};
    batch narrow, wide;
    for (uint64_t limit = 2; limit < 300; limit *= 5) {
        gm_options options = GM_OPTIONS_INIT;
        options.limit = limit;
        make_batch(&random, &narrow);
        gm_batch task = {.options = &options,
                         .count = BATCH,
                         .puzzles = narrow.puzzles[0],
                         .solutions = narrow.solutions[0],
                         .results = narrow.results};
        assert_true(gm_kernel_baseline(&task));
        task.solutions = wide.solutions[0];
        task.results = wide.results;
        assert_true(gm_kernel_wide(&task));
        for (size_t i = 0; i < BATCH; i++)
            assert_same(&narrow, i, wide.solutions[i], wide.results[i]);
    }
}

TEST(the_guess_budget_is_kept_and_never_changes_a_verdict) {
    gm_random random = {3};
    gm_options options = GM_OPTIONS_INIT;
    batch free_run, capped;
    size_t gave_up = 0;
    make_batch(&random, &free_run);
    capped = free_run;
    solve(&options, &free_run);
    for (options.max_guesses = 0; options.max_guesses < 20; options.max_guesses += 3) {
        solve(&options, &capped);
        for (size_t i = 0; i < BATCH; i++) {
            if (free_run.results[i].guesses <= options.max_guesses) {
                assert_same(&free_run, i, capped.solutions[i], capped.results[i]);
                continue;
            }
            assert_int_equal(capped.results[i].status, GM_GAVE_UP);
            assert_int_equal(capped.results[i].guesses, options.max_guesses);
            gave_up++;
        }
    }
    assert_true(gave_up > 0);
}

enum { SOLUTIONS = 2718 };

typedef struct collection {
    size_t count;
    uint8_t grid[SOLUTIONS][CELLS];
} collection;

static int collect(void *context, const uint8_t *solution) {
    collection *all = context;
    assert_true(all->count < SOLUTIONS);
    memcpy(all->grid[all->count++], solution, CELLS);
    return 0;
}

static int compare_grids(const void *a, const void *b) {
    return memcmp(a, b, CELLS);
}

TEST(enumeration_gives_each_solution_once_and_in_one_order) {
    static collection best, baseline;
    uint8_t puzzle[CELLS];
    gm_options options = GM_OPTIONS_INIT;
    gm_result result;
    grid_from_text(
        "31...9......18........3...5.....4....21.....4..6..79...4.3.8..2.......7..9...6...",
        puzzle);
    options.limit = 0;
    assert_int_equal(gm_enumerate(&options, puzzle, collect, &best, &result), GM_SUCCESS);
    options.isa = GM_ISA_BASELINE;
    assert_int_equal(gm_enumerate(&options, puzzle, collect, &baseline, &result), GM_SUCCESS);
    assert_int_equal(best.count, SOLUTIONS);
    assert_memory_equal(&best, &baseline, sizeof best);
    qsort(best.grid, SOLUTIONS, CELLS, compare_grids);
    for (size_t i = 0; i < SOLUTIONS; i++) {
        assert_true(reference_is_solution(nine, puzzle, best.grid[i]));
        assert_true(i == 0 || compare_grids(best.grid[i - 1], best.grid[i]) != 0);
    }
}

static int count_one(void *count, const uint8_t *solution) {
    *(uint64_t *)count += solution[0] != 0;
    return 0;
}

/* Counting takes much of its total from the memo, and enumeration meets every solution. */
TEST(remembered_counts_are_exact_and_save_guesses) {
    gm_random random = {6};
    uint64_t counting = 0, enumerating = 0;
    for (size_t i = 0; i < 40; i++) {
        uint8_t puzzle[CELLS], solution[CELLS];
        gm_options options = GM_OPTIONS_INIT;
        gm_result counted, listed;
        uint64_t met = 0;
        options.limit = 30000;
        random_solution(nine, &random, puzzle);
        keep_clues(nine, &random, puzzle, 22 + gm_random_below(&random, 5));
        assert_int_equal(gm_solve(&options, puzzle, solution, &counted), GM_SUCCESS);
        assert_int_equal(gm_enumerate(&options, puzzle, count_one, &met, &listed), GM_SUCCESS);
        assert_int_equal(counted.solutions, met);
        assert_int_equal(counted.complete, met < options.limit);
        counting += counted.guesses;
        enumerating += listed.guesses;
    }
    assert_true(3 * counting < 2 * enumerating);
}

TEST(bad_arguments_and_cancellation_are_errors) {
    uint8_t puzzle[CELLS] = {10}, solution[CELLS];
    gm_options options = GM_OPTIONS_INIT;
    gm_result result;
    assert_int_equal(gm_solve_batch(NULL, 1, puzzle, solution, &result), GM_ERROR_ARGUMENT);
    puzzle[0] = 0;
    assert_int_equal(gm_solve_batch(NULL, 1, puzzle, NULL, &result), GM_ERROR_ARGUMENT);
    assert_int_equal(gm_solve_batch(NULL, 0, NULL, NULL, NULL), GM_SUCCESS);
    const int raised = 1;
    options.cancel = &raised;
    options.limit = 0;
    assert_int_equal(gm_solve_batch(&options, 1, puzzle, solution, &result), GM_ERROR_CANCELLED);
    options.box_rows = 9;
    assert_int_equal(gm_solve_batch(&options, 1, puzzle, solution, &result), GM_ERROR_ARGUMENT);
}

RUN_TESTS(cmocka_unit_test(verdicts_counts_and_solutions_match_the_reference),
          cmocka_unit_test(a_result_does_not_depend_on_the_batch),
          cmocka_unit_test(avx2_gives_the_same_results),
          cmocka_unit_test(avx512_gives_the_same_results),
          cmocka_unit_test(remembered_counts_are_exact_and_save_guesses),
          cmocka_unit_test(thirty_two_lanes_give_the_same_results),
          cmocka_unit_test(the_guess_budget_is_kept_and_never_changes_a_verdict),
          cmocka_unit_test(enumeration_gives_each_solution_once_and_in_one_order),
          cmocka_unit_test(bad_arguments_and_cancellation_are_errors))
