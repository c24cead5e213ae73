/* Counting by bands, against search and known counts. */
#include <stdio.h>

#include "count/sum.h"
#include "solver/general/singles.h"
#include "solver/isa.h"
#include "solver/solve.h"
#include "support/reference.h"
#include "support/unit.h"

static const gm_shape nine = {3, 3};

/* Besides random cells, whole digits and lines go, so that there is something to exchange. */
static void make_marks(gm_random *random, uint16_t marks[81]) {
    uint8_t grid[81];
    random_solution(nine, random, grid);
    unsigned digits = gm_random_below(random, 33) / 8, columns = gm_random_below(random, 49) / 16;
    unsigned rows = gm_random_below(random, 49) / 16, shift = gm_random_below(random, 3) * 3;
    unsigned clues = 24 + 6 * digits + 5 * (columns + rows) + gm_random_below(random, 20);
    keep_clues(nine, random, grid, clues < 81 ? clues : 81);
    bool has_marks = gm_random_below(random, 4) == 0;
    for (unsigned cell = 0; cell < 81; cell++) {
        bool is_blank =
            grid[cell] <= digits || (cell + shift) % 9 < columns || (cell / 9 + shift) % 9 < rows;
        marks[cell] = is_blank ? 0x1ff : (uint16_t)(1U << (grid[cell] - 1));
        if (has_marks && !is_blank)
            marks[cell] |= (uint16_t)(1U << gm_random_below(random, 12) & 0x1f0);
    }
}

TEST(bands_count_what_a_search_counts) {
    gm_random random = {1};
    gm_units units;
    size_t merged = 0, several_blocks = 0;
    gm_make_units(&units, nine);
    for (size_t compared = 0; compared < case_count(3000);) {
        uint16_t marks[81];
        uint8_t solution[81];
        uint32_t candidates[81];
        gm_result result;
        gm_options options = GM_OPTIONS_INIT;
        gm_batch batch = {&options, 1, NULL, solution, &result, .marks = marks};
        options.limit = compared % 64 ? 1500 : 100000;
        options.isa = compared % 4 ? GM_ISA_AUTO : GM_ISA_BASELINE;
        options.threads = compared % 16 ? 1 : 2;
        make_marks(&random, marks);

        assert_int_equal(gm_run_batch(&batch), GM_SUCCESS);
        if (!result.complete)
            continue;
        gm_candidates_in(&batch, 0, candidates);
        gm_apply_singles(&units, candidates);
        gm_band_plan *plan = gm_plan_bands(candidates);
        gm_wide count;

        gm_complete_plan(plan);
        assert_int_equal(gm_sum_bands(&options, plan, 0, &count), GM_SUCCESS);
        assert_int_equal(count, result.solutions);
        merged += plan->lane_way_count < plan->stack[GM_IN_LANES]->way_count;
        several_blocks += plan->lane_way_count > GM_BLOCK_WAYS;
        compared++;
        free(plan);
    }
    print_message("%zu with digits merged, %zu in several blocks\n", merged, several_blocks);
    assert_true(merged > 100 && several_blocks > 100);
}

static gm_result count_with(gm_options options, const char *text) {
    uint8_t puzzle[81] = {0}, solution[81];
    gm_result result;
    grid_from_text(text, puzzle);
    assert_int_equal(gm_solve(&options, puzzle, solution, &result), GM_SUCCESS);
    assert_true(reference_is_solution(nine, puzzle, solution));
    return result;
}

static gm_options counting(uint64_t limit) {
    gm_options options = GM_OPTIONS_INIT;
    options.limit = limit;
    return options;
}

TEST(known_counts) {
    FILE *file = fopen("tests/cases/sparse-counts.tsv", "r");
    char line[128];
    size_t seen = 0;
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    for (; fgets(line, sizeof line, file); seen++) {
        line[81] = '\0';
        gm_result result = count_with(counting(0), line);
        assert_int_equal(result.solutions, strtoull(line + 82, NULL, 10));
        assert_true(result.complete);
    }
    assert_int_equal(seen, 22);
    fclose(file);
}

TEST(a_count_past_64_bits_is_reported_and_exact) {
    char text[GM_COUNT_SIZE], message[GM_MESSAGE_SIZE];
    gm_result result = count_with(counting(0), "");
    assert_int_equal(gm_spell_solutions(&result, text), GM_SUCCESS);
    assert_string_equal(text, "6670903752021072936960");
    assert_true(result.solutions == UINT64_MAX && !result.complete && result.status == GM_MULTIPLE);

    uint64_t count;
    gm_options options = GM_OPTIONS_INIT;
    options.message = message;
    assert_int_equal(gm_count(&options, (uint8_t[81]){[40] = 5}, &count), GM_ERROR_OVERFLOW);
    assert_true(count == UINT64_MAX);
    assert_non_null(strstr(message, "741211528002341437440")); /* a ninth */
}

static const char sparse[] =
    ".35.7....7.1.....6.4.......4.......7....651.....4...6........................89..";
enum { SPARSE_COUNT = 153698638 };

TEST(limits_and_budgets_hold) {
    for (uint64_t limit = SPARSE_COUNT - 1; limit <= SPARSE_COUNT + 1; limit++) {
        gm_result result = count_with(counting(limit), sparse);
        assert_int_equal(result.solutions, limit < SPARSE_COUNT ? limit : SPARSE_COUNT);
        assert_int_equal(result.complete, limit > SPARSE_COUNT);
    }
    gm_options options = counting(0);
    options.max_guesses = 5000;
    gm_result result = count_with(options, sparse);
    assert_true(!result.complete && result.guesses == 5000);
}

typedef struct listener {
    uint64_t solutions, enough;
    int is_cancelled;
} listener;

static void hear(void *context, gm_measure measure, uint64_t more) {
    listener *it = context;
    it->solutions += measure == GM_SOLUTIONS ? more : 0;
    it->is_cancelled = it->solutions > it->enough;
}

TEST(a_count_tells_its_progress_and_can_be_stopped) {
    listener heard = {.enough = SPARSE_COUNT};
    gm_options options = counting(0);
    options.threads = 1;
    options.progress = hear;
    options.progress_context = &heard;
    options.cancel = &heard.is_cancelled;
    count_with(options, sparse);
    assert_in_range(heard.solutions, SPARSE_COUNT / 2, SPARSE_COUNT);

    uint8_t puzzle[81];
    uint64_t count;
    heard = (listener){.enough = SPARSE_COUNT / 100};
    grid_from_text(sparse, puzzle);
    assert_int_equal(gm_count(&options, puzzle, &count), GM_ERROR_CANCELLED);
    assert_true(heard.solutions < SPARSE_COUNT / 2);
}

TEST(pencilmarks_whose_tables_would_not_fit_are_searched) {
    uint32_t candidates[81];
    for (unsigned cell = 0; cell < 81; cell++)
        candidates[cell] = 0x1ff ^ 1U << (cell + cell / 9 * 4) % 9;
    gm_band_plan *plan = gm_plan_bands(candidates);
    assert_true(plan->work == UINT64_MAX);
    free(plan);
}

RUN_TESTS(cmocka_unit_test(bands_count_what_a_search_counts), cmocka_unit_test(known_counts),
          cmocka_unit_test(a_count_past_64_bits_is_reported_and_exact),
          cmocka_unit_test(limits_and_budgets_hold),
          cmocka_unit_test(a_count_tells_its_progress_and_can_be_stopped),
          cmocka_unit_test(pencilmarks_whose_tables_would_not_fit_are_searched))
