/* The stated needs are true: at the smallest stack that a function accepts, nothing overflows. */
#include <pthread.h>

#include "base/span.h"
#include "solver/solve.h"
#include "support/unit.h"

enum { GRIDS = 64, MOST_BYTES = 1750 << 10 };

static const uint8_t empty[GRIDS * GM_MAX_CELLS];
static uint8_t puzzle[GM_MAX_CELLS], solutions[GRIDS * GM_MAX_CELLS];

typedef struct call {
    gm_error (*work)(const gm_options *options);
    gm_options options;
    gm_error error;
} call;

static void *make_call(void *context) {
    call *it = context;
    it->error = it->work(&it->options);
    return NULL;
}

static void work_on_least_stack(gm_error (*work)(const gm_options *), gm_shape shape,
                                uint64_t limit, const char *rules) {
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
    call it = {work, GM_OPTIONS_INIT, GM_ERROR_STACK};
    it.options.box_rows = shape.box_rows;
    it.options.box_cols = shape.box_cols;
    it.options.limit = limit;
    it.options.rules = rules;
    it.options.threads = 1;
    for (size_t size = 32 << 10; it.error == GM_ERROR_STACK && size < MOST_BYTES; size += 4096) {
        pthread_attr_t attributes;
        pthread_t thread;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, size);
        if (pthread_create(&thread, &attributes, make_call, &it) == 0)
            pthread_join(thread, NULL);
        pthread_attr_destroy(&attributes);
    }
    assert_int_equal(it.error, GM_SUCCESS);
}

/* Enough of them to fill every stack of the lane engine. */
static gm_error solve_empty_grids(const gm_options *options) {
    static gm_result results[GRIDS];
    size_t count = gm_side(gm_shape_in(options)) > 16 ? 1 : GRIDS;
    gm_error error = gm_solve_batch(options, count, empty, solutions, results);
    return error || results[0].status == GM_MULTIPLE ? error : GM_ERROR_ARGUMENT;
}

/* One puzzle has its stack checked only once it needs all the lanes. */
static gm_error count_one(const gm_options *options) {
    gm_result result;
    gm_error error = gm_solve(options, empty, solutions, &result);
    return error || result.solutions == options->limit ? error : GM_ERROR_ARGUMENT;
}

/* Five cells of a row share four digits, which only a turn of the general engine sees. */
static gm_error refute_one(const gm_options *options) {
    uint16_t marks[81];
    gm_result result;
    for (size_t cell = 0; cell < 81; cell++)
        marks[cell] = cell < 9 && cell % 2 == 0 ? 0x1e0
                      : cell < 27               ? 0x1ff
                                  : (uint16_t)(7 << (cell / 9 + cell % 9 / 3) % 3 * 3);
    gm_error error = gm_solve_marks_batch(options, 1, marks, solutions, &result);
    return error || result.status == GM_UNSOLVABLE ? error : GM_ERROR_ARGUMENT;
}

static gm_error solve_in_vain(const gm_options *options) {
    gm_result result;
    gm_error error = gm_solve_batch(options, 1, empty, solutions, &result);
    return error || result.status == GM_UNSOLVABLE ? error : GM_ERROR_ARGUMENT;
}

static gm_error generate(const gm_options *options) {
    static char rules[GM_MADE_RULES_SIZE];
    const uint64_t id = 1;
    return options->rules
               ? gm_generate_variants(options, NULL, &id, 1, puzzle, solutions, rules, NULL)
               : gm_generate(options, NULL, &id, 1, puzzle, solutions, NULL);
}

static gm_error minimize(const gm_options *options) {
    return gm_minimize(options, GM_SYMMETRY_NONE, 1, solutions);
}

static int ignore(void *context, const uint8_t *grid) {
    (void)context;
    (void)grid;
    return 0;
}

static gm_error list_neighbours(const gm_options *options) {
    return gm_neighbours(options, puzzle, 1, 1, ignore, NULL);
}

static gm_error mine(const gm_options *options) {
    gm_mining mining = GM_MINING_INIT;
    gm_mined best;
    size_t count;
    mining.rounds = 2;
    mining.starts = puzzle;
    mining.start_count = 1;
    return gm_mine(options, &mining, 1, &best, &count);
}

TEST(solving) {
    static const gm_shape shapes[] = {{2, 2}, {3, 3}, {4, 4}, {2, 8}, {5, 5}};
    for (uint64_t limit = 2; limit <= 20000; limit *= 10)
        work_on_least_stack(count_one, shapes[1], limit, NULL);
    work_on_least_stack(refute_one, shapes[1], 2, NULL);
    for (size_t i = 0; i < GM_COUNT(shapes); i++) {
        work_on_least_stack(solve_empty_grids, shapes[i], 40, NULL);
        work_on_least_stack(solve_empty_grids, shapes[i], 250, NULL);
        work_on_least_stack(solve_empty_grids, shapes[i], 2, ".AllDifferent~R1C1~R4C4");
    }
}

/* Regions that leave thousands of templates, and a sum that keeps the search going until its
 * checks. */
TEST(long_searches) {
    work_on_least_stack(
        solve_in_vain, (gm_shape){3, 3}, 2,
        ".NoBoxes.Jigsaw~"
        "000000004111111111222222523233333363044444474555555525686766366777747767888888688"
        ".Sum~81_=_2_2_2_2_2_2_2_2~R1C1~R2C4~R3C7~R4C2~R5C5~R6C8~R7C3~R8C6");
}

TEST(making_variants) {
    work_on_least_stack(generate, (gm_shape){3, 3}, 2, "killer,jigsaw");
    for (uint8_t columns = 3; columns <= 4; columns++) {
        work_on_least_stack(generate, (gm_shape){3, columns}, 2, "diagonal");
        work_on_least_stack(minimize, (gm_shape){3, columns}, 2, "diagonal");
    }
}

TEST(hunting) {
    work_on_least_stack(generate, (gm_shape){3, 3}, 2, NULL);
    work_on_least_stack(list_neighbours, (gm_shape){3, 3}, 2, NULL);
    work_on_least_stack(mine, (gm_shape){3, 3}, 2, NULL);
}

RUN_TESTS(cmocka_unit_test(solving), cmocka_unit_test(long_searches),
          cmocka_unit_test(making_variants), cmocka_unit_test(hunting))
