#include <math.h>
#include <stdio.h>

#include "lab/pairing.h"
#include "lab/rules.h"
#include "support/reference.h"
#include "support/unit.h"

static void check_strategy(const char *strategy, gm_random *random) {
    static const gm_shape shapes[] = {{2, 2}, {2, 3}, {3, 2}, {3, 3}, {3, 3}, {3, 4}};
    for (size_t i = 0; i < case_count(60); i++) {
        gm_shape shape = shapes[i % 6];
        unsigned cells = gm_cells(shape);
        uint8_t puzzle[GM_MAX_CELLS], solution[GM_MAX_CELLS];
        gm_options options = GM_OPTIONS_INIT;
        gm_result result;
        options.box_rows = shape.box_rows;
        options.box_cols = shape.box_cols;
        options.engine = strategy;
        options.limit = 20;
        /* Random cells without propagation are hopeless on all but dense grids. */
        unsigned percent = strstr(strategy, "none,branch=random") ? 70
                           : cells < 81                           ? 20
                           : cells == 81                          ? 37
                                                                  : 55;
        random_solution(shape, random, puzzle);
        keep_clues(shape, random, puzzle, cells * percent / 100);
        if (i % 5 < 2)
            spoil(shape, random, puzzle, i % 10);
        assert_int_equal(gm_solve_batch(&options, 1, puzzle, solution, &result), GM_SUCCESS);
        assert_int_equal(result.solutions, reference_count(shape, puzzle, options.limit));
        assert_int_equal(reference_is_solution(shape, puzzle, solution), result.solutions > 0);
        assert_int_equal(result.status == GM_INVALID, reference_has_clash(shape, puzzle));
        /* A guess splits the search in two, so a whole tree has one more leaf than guesses. */
        if (result.complete && result.status != GM_INVALID)
            assert_int_equal(result.guesses + 1, result.backtracks + result.solutions);
    }
}

/* 48 of the 288 grids of 4x4 have no repeat on either diagonal. */
TEST(strategies_take_rules_as_text) {
    const char *each[] = {"diagonal", NULL, ".Cage~3~R1C1~R1C2"};
    uint8_t puzzles[3 * 16] = {0}, solutions[3 * 16];
    gm_result results[3];
    gm_options options = GM_OPTIONS_INIT;
    options.box_rows = options.box_cols = 2;
    options.limit = 0;
    options.each_rules = each;
    options.engine = "norvig";
    assert_int_equal(gm_solve_batch(&options, 3, puzzles, solutions, results), GM_SUCCESS);
    assert_int_equal(results[0].solutions, 48);
    assert_int_equal(results[1].solutions, 288);
    assert_int_equal(results[2].solutions, 288 / 6);
    options.engine = "dlx";
    assert_int_equal(gm_solve_batch(&options, 3, puzzles, solutions, results), GM_ERROR_ARGUMENT);
    assert_int_equal(gm_solve_batch(&options, 2, puzzles, solutions, results), GM_SUCCESS);
    assert_int_equal(results[0].solutions, 48);
}

TEST(every_strategy_agrees_with_the_reference) {
    gm_random random = {1};
    check_strategy("dlx", &random);
    for (const gm_lab_rule *p = gm_propagations; p->name; p++) {
        for (const gm_lab_rule *b = gm_branchings; strcmp(b->name, "plugin") != 0; b++) {
            for (const gm_lab_rule *o = gm_orderings; o->name; o++) {
                char strategy[100];
                snprintf(strategy, sizeof strategy, "propagate=%s,branch=%s,order=%s", p->name,
                         b->name, o->name);
                check_strategy(strategy, &random);
            }
        }
    }
}

enum { FORMS = 5 };

/* Log-normal, with a median of 1. */
static double factor(gm_random *random, double sigma) {
    double u = (gm_random_below(random, 1U << 30) + 0.5) / (1U << 30);
    double v = gm_random_below(random, 1U << 30) / (double)(1U << 30);
    return exp(sigma * sqrt(-2 * log(u)) * cos(2 * M_PI * v));
}

/* In how many of the trials, per thousand, the interval holds the true ratio of 2. Puzzles differ
 * widely, and each suits one strategy better in all its forms. */
static unsigned coverage(unsigned trials, uint64_t puzzles, bool groups_forms) {
    gm_random random = {1};
    unsigned covered = 0;
    for (uint64_t trial = 0; trial < trials; trial++) {
        gm_pools ours = {{0}}, theirs = {{0}};
        for (uint64_t puzzle = 0; puzzle < puzzles; puzzle++) {
            double work = 1e6 * factor(&random, 1);
            double own = 2 * work * factor(&random, 0.5), other = work * factor(&random, 0.5);
            for (uint64_t form = 0; form < FORMS; form++) {
                uint64_t group = groups_forms ? puzzle : puzzle * FORMS + form;
                gm_pool(&ours, group, (uint64_t)(own * factor(&random, 0.3)));
                gm_pool(&theirs, group, (uint64_t)(other * factor(&random, 0.3)));
            }
        }
        gm_ratio ratio = gm_paired_ratio(&ours, &theirs, trial);
        covered += ratio.low <= 2 && 2 <= ratio.high;
    }
    unsigned share = 1000 * covered / trials;
    print_message("%u puzzles, resampling %s: %.1f%% of %u\n", (unsigned)puzzles,
                  groups_forms ? "puzzles" : "forms", share / 10.0, trials);
    return share;
}

TEST(the_interval_covers_the_true_ratio_about_as_often_as_it_claims) {
    assert_in_range(coverage(1000, 20, true), 920, 975);
    assert_in_range(coverage(500, 100, true), 920, 975);
    assert_in_range(coverage(200, 1000, true), 910, 985);
    assert_in_range(coverage(200, 20, false), 0, 800);
    assert_true(isnan(gm_paired_ratio(&(gm_pools){{3}}, &(gm_pools){{1}}, 1).low));
}

RUN_TESTS(cmocka_unit_test(every_strategy_agrees_with_the_reference),
          cmocka_unit_test(strategies_take_rules_as_text),
          cmocka_unit_test(the_interval_covers_the_true_ratio_about_as_often_as_it_claims))
