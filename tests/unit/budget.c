/* max_guesses in the functions that rest on searches: running out is never taken for a verdict. */
#include "gridmill/gridmill.h"
#include "support/unit.h"

enum { COUNT = 20 };

typedef struct sample {
    gm_options no_guesses;
    uint8_t puzzles[COUNT][81], solutions[COUNT][81];
    gm_result results[COUNT]; /* without a guess */
    size_t hard;              /* a puzzle that those leave unsolved */
} sample;

/* Generating takes no budget. */
static sample make_sample(const char *rules) {
    sample it = {.no_guesses = GM_OPTIONS_INIT};
    uint64_t ids[COUNT];
    uint8_t found[COUNT][81];
    it.no_guesses.max_guesses = 0;
    it.no_guesses.rules = rules;
    for (size_t i = 0; i < COUNT; i++)
        ids[i] = i + 1;
    assert_int_equal(
        gm_generate(&it.no_guesses, NULL, ids, COUNT, it.puzzles[0], it.solutions[0], NULL),
        GM_SUCCESS);
    assert_int_equal(gm_solve_batch(&it.no_guesses, COUNT, it.puzzles[0], found[0], it.results),
                     GM_SUCCESS);
    while (it.hard < COUNT && it.results[it.hard].solutions)
        it.hard++;
    assert_true(it.hard < COUNT);
    return it;
}

static int receive(void *context, const uint8_t *puzzle) {
    (void)context, (void)puzzle;
    return 0;
}

TEST(ratings_and_analyses_have_the_status) {
    sample it = make_sample(NULL);
    gm_rating ratings[COUNT];
    gm_analysis analyses[COUNT];
    uint8_t redundant[COUNT][81];
    assert_int_equal(gm_rate(&it.no_guesses, COUNT, it.puzzles[0], NULL, NULL, ratings),
                     GM_SUCCESS);
    assert_int_equal(
        gm_analyze(&it.no_guesses, GM_REDUNDANT, COUNT, it.puzzles[0], redundant[0], analyses),
        GM_SUCCESS);
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(ratings[i].status, it.results[i].status);
        /* A minimal puzzle less a clue has a second solution, which takes a guess to find. */
        assert_int_equal(analyses[i].status, GM_GAVE_UP);
        assert_int_equal(analyses[i].known, 0);
    }
}

TEST(functions_without_a_status_fail) {
    sample it = make_sample(NULL);
    const uint8_t *hard = it.puzzles[it.hard];
    gm_mining mining = GM_MINING_INIT;
    mining.starts = hard;
    mining.start_count = mining.rounds = 1;
    assert_int_equal(gm_effort(&it.no_guesses, hard, &(double){0}), GM_ERROR_GAVE_UP);
    assert_int_equal(gm_neighbours(&it.no_guesses, hard, 1, 1, receive, NULL), GM_ERROR_GAVE_UP);
    assert_int_equal(gm_mine(&it.no_guesses, &mining, 1, &(gm_mined){0}, &(size_t){0}),
                     GM_ERROR_GAVE_UP);
}

static void check_minimizing_and_scoring(const char *rules) {
    sample it = make_sample(rules);
    gm_score score;
    it.solutions[it.hard][0] = 0;
    assert_int_equal(
        gm_score_batch(&it.no_guesses, 1, it.puzzles[it.hard], it.solutions[it.hard], &score),
        GM_SUCCESS);
    assert_true(score.gave_up && !score.is_correct);

    uint8_t thinned[COUNT][81];
    memcpy(thinned, it.puzzles, sizeof thinned);
    assert_int_equal(gm_minimize(&it.no_guesses, GM_SYMMETRY_NONE, COUNT, thinned[0]),
                     GM_ERROR_GAVE_UP);
    assert_memory_equal(thinned, it.puzzles, sizeof thinned);
}

TEST(no_needed_clue_goes_and_a_score_is_marked) {
    check_minimizing_and_scoring(NULL);
    check_minimizing_and_scoring("diagonal");
}

RUN_TESTS(cmocka_unit_test(ratings_and_analyses_have_the_status),
          cmocka_unit_test(functions_without_a_status_fail),
          cmocka_unit_test(no_needed_clue_goes_and_a_score_is_marked))
