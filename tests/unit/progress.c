/* Long work tells how it is going. */
#include "gridmill/gridmill.h"
#include "support/unit.h"

typedef struct sums {
    _Atomic uint64_t of[GM_ATTEMPTS + 1];
} sums;

static void add(void *context, gm_measure measure, uint64_t more) {
    ((sums *)context)->of[measure] += more;
}

static gm_options heard_by(sums *heard) {
    gm_options options = GM_OPTIONS_INIT;
    options.progress = add;
    options.progress_context = heard;
    return options;
}

TEST(every_engine_tells_most_of_a_long_count) {
    static const char *const engines[] = {"lanes", "general", "branch=mrv"};
    static const uint8_t empty[2][81];
    for (size_t i = 0; i < sizeof engines / sizeof *engines; i++) {
        sums heard = {0};
        gm_options options = heard_by(&heard);
        uint8_t solutions[2][81];
        gm_result results[2];
        options.engine = engines[i];
        options.limit = i ? 20000 : 1000000;
        assert_int_equal(gm_solve_batch(&options, 2, empty[0], solutions[0], results), GM_SUCCESS);
        assert_in_range(heard.of[GM_SOLUTIONS], options.limit, 2 * options.limit);
        assert_in_range(heard.of[GM_GUESSES], results[0].guesses, 2 * results[0].guesses);
    }
}

TEST(generating_tells_its_attempts) {
    sums heard = {0};
    gm_options options = heard_by(&heard);
    gm_order order = GM_ORDER_INIT;
    uint8_t puzzle[81], solution[81];
    order.max_clues = 21;
    assert_int_equal(gm_generate(&options, &order, &(uint64_t){1}, 1, puzzle, solution, NULL),
                     GM_SUCCESS);
    assert_true(heard.of[GM_ATTEMPTS] > 1);
    assert_int_equal(heard.of[GM_SOLUTIONS], 0);
}

TEST(the_options_of_the_first_release_end_before_the_callback) {
    sums heard = {0};
    gm_options options = heard_by(&heard);
    uint8_t puzzle[81], solution[81];
    options.size = offsetof(gm_options, progress);
    assert_int_equal(gm_generate(&options, NULL, &(uint64_t){1}, 1, puzzle, solution, NULL),
                     GM_SUCCESS);
    assert_int_equal(heard.of[GM_ATTEMPTS], 0);
}

RUN_TESTS(cmocka_unit_test(every_engine_tells_most_of_a_long_count),
          cmocka_unit_test(generating_tells_its_attempts),
          cmocka_unit_test(the_options_of_the_first_release_end_before_the_callback))
