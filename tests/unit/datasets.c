#include <math.h>

#include "api/datasets.h"
#include "canon/transform.h"
#include "grid/rules/reading.h"
#include "support/reference.h"
#include "support/unit.h"

static const gm_board classic = {.shape = {3, 3}};

static gm_dataset_batch batch_of(uint8_t (*cells)[81], size_t count) {
    return (gm_dataset_batch){{&classic, count, .cells = *cells}, .records = count};
}

/* A solved grid with one blank, which is unique. */
static void random_puzzle(uint64_t seed, uint8_t *puzzle) {
    gm_random random = gm_stream_for(1, seed);
    random_solution(classic.shape, &random, puzzle);
    puzzle[40] = 0;
}

static void disguise(const uint8_t *puzzle, uint64_t seed, uint8_t *form) {
    gm_transform transform = gm_seeded_transform(classic.shape, seed, 1, 0);
    gm_apply_transform(&transform, puzzle, form);
}

static void list_finding(void *context, uint64_t line, gm_audit_finding finding,
                         const char *detail) {
    gm_put_format(context, "%u %s: %s\n", (unsigned)line, gm_audit_finding_names[finding], detail);
}

/* `test` is optional. */
static void assert_findings(const gm_dataset_batch *train, const gm_dataset_batch *test,
                            const char *expected) {
    gm_auditor auditor = {0};
    gm_failure failure = {0};
    gm_buffer list = {0};
    for (int is_test = 0; is_test <= (test != NULL); is_test++) {
        assert_true(
            gm_audit_file(&auditor, is_test ? "test" : "train", is_test || !test, &failure));
        assert_int_equal(
            gm_audit_batch(NULL, &auditor, is_test ? test : train, list_finding, &list, &failure),
            GM_SUCCESS);
    }
    assert_string_equal(gm_buffer_string(&list), expected);
    gm_buffer_free(&list);
    gm_auditor_free(&auditor);
}

/* `expected` has a 1 for each record that is kept, and a 0 for the others. */
static void assert_kept(const char *by, const gm_dataset_batch *against,
                        const gm_dataset_batch *batch, const char *expected) {
    gm_deduplicator dedup = {0};
    gm_failure failure = {0};
    bool is_kept[8];
    assert_true(gm_dedup_by(&dedup, by, &failure));
    if (against)
        assert_int_equal(gm_dedup_batch(NULL, &dedup, against, NULL, &failure), GM_SUCCESS);
    assert_int_equal(gm_dedup_batch(NULL, &dedup, batch, is_kept, &failure), GM_SUCCESS);
    for (size_t i = 0; i < batch->records; i++)
        assert_int_equal(is_kept[i], expected[i] == '1');
    gm_deduplicator_free(&dedup);
}

TEST(dedup_drops_what_its_basis_calls_a_repeat) {
    uint8_t cells[5][81];
    random_puzzle(1, cells[0]);
    memcpy(cells[1], cells[0], 81);
    disguise(cells[0], 1, cells[2]);
    memcpy(cells[3], cells[0], 81);
    cells[3][0] = 0;
    random_puzzle(2, cells[4]);
    gm_dataset_batch batch = batch_of(cells, 5), against = batch_of(cells + 4, 1);
    assert_kept("text", NULL, &batch, "10111");
    assert_kept("class", NULL, &batch, "10011");
    assert_kept("solution", NULL, &batch, "10001");
    assert_kept("class", &against, &batch, "10010");
    batch.reasons = (const char *[]){"short", NULL, "short", NULL, NULL, NULL, NULL};
    batch.records = 7;
    assert_kept("solution", NULL, &batch, "1110001");
}

TEST(audit_cites_the_first_of_a_repeat) {
    uint8_t train[2][81], test[4][81] = {0};
    random_puzzle(1, train[0]);
    disguise(train[0], 1, train[1]);
    disguise(train[0], 2, test[0]);
    memcpy(test[1], train[0], 81);
    test[1][0] = 0;
    random_puzzle(2, test[2]);
    gm_dataset_batch first = batch_of(train, 2), second = batch_of(test, 4);
    second.reasons = (const char *[]){NULL, "short", NULL, NULL, NULL};
    second.records = 5;
    second.records_before = 10;
    assert_findings(&first, &second,
                    "2 duplicate: the same puzzle as line 1\n"
                    "11 leak: the same puzzle as line 1 of train\n"
                    "12 malformed: short\n"
                    "13 shared_solution: the same solution as line 1 of train\n"
                    "15 multiple: two solutions or more\n");
}

TEST(variants_with_the_same_givens_differ_by_their_rules) {
    static gm_rule_store stores[2];
    uint8_t cells[3][81] = {0};
    const gm_rules *king = gm_parse_rules(&stores[0], classic.shape, "antiking", NULL);
    const gm_rules *diagonal = gm_parse_rules(&stores[1], classic.shape, "diagonal", NULL);
    gm_dataset_batch train = batch_of(cells, 1), test = batch_of(cells, 2);
    train.puzzles.rules = &king;
    test.puzzles.rules = (const gm_rules *[]){diagonal, king};
    assert_findings(&train, &test,
                    "1 multiple: two solutions or more\n"
                    "1 multiple: two solutions or more\n"
                    "2 multiple: two solutions or more\n"
                    "2 leak: the same puzzle as line 1 of train\n");
    assert_kept("class", NULL, &test, "11");
}

TEST(pencilmarks_with_the_same_givens_differ_by_their_marks) {
    uint8_t cells[3][81], answers[3][81];
    uint16_t marks[3][81];
    gm_random random = {1};
    random_solution(classic.shape, &random, answers[0]);
    for (size_t i = 0; i < 3; i++) {
        memmove(answers[i], answers[0], 81);
        memset(cells[i], 0, 81);
        for (size_t cell = 0; cell < 81; cell++)
            marks[i][cell] = 0x1ff;
    }
    marks[1][1] &= (uint16_t) ~(1U << (answers[0][1] - 1));
    gm_dataset_batch batch = batch_of(cells, 3);
    batch.puzzles.marks = *marks;
    assert_kept("text", NULL, &batch, "110");
    assert_kept("solution", NULL, &batch, "110");
    assert_kept("class", NULL, &batch, "110");
    batch.answers = *answers;
    assert_findings(&batch, NULL,
                    "1 multiple: two solutions or more\n"
                    "2 multiple: two solutions or more\n"
                    "2 wrong_answer: r1c2 is none of the pencilmarks\n"
                    "3 multiple: two solutions or more\n"
                    "3 duplicate: the same puzzle as line 1\n");
}

TEST(equivalent_puzzles_share_a_split_and_others_are_left_out) {
    enum { PAIRS = 200, COUNT = 2 * PAIRS + 1 };
    static uint8_t cells[COUNT][81];
    uint8_t splits[COUNT];
    for (size_t i = 0; i < PAIRS; i++) {
        random_puzzle(i, cells[i]);
        disguise(cells[i], i, cells[PAIRS + i]);
    }
    gm_dataset_batch batch = batch_of(cells, COUNT);
    gm_splitter splitter = {.test = 0.3, .val = 0.2, .seed = 1};
    gm_options hasty = GM_OPTIONS_INIT;
    hasty.limit = 1;
    assert_int_equal(gm_split_batch(&hasty, &splitter, &batch, NULL, splits, &(gm_failure){0}),
                     GM_SUCCESS);
    assert_memory_equal(splits, splits + PAIRS, PAIRS);
    assert_int_equal(splits[COUNT - 1], GM_LEFT_OUT_AS_NOT_UNIQUE);
    assert_in_range(splitter.count[GM_TEST], 80, 160);
    assert_in_range(splitter.count[GM_VAL], 44, 116);
    gm_splitter_free(&splitter);
}

TEST(shares_out_of_range_are_refused) {
    const double shares[][2] = {{-0.1, 0}, {0, 1.5}, {NAN, 0}, {0.6, 0.6}};
    for (size_t i = 0; i < GM_COUNT(shares); i++) {
        gm_failure failure = {0};
        gm_splitter splitter = {.test = shares[i][0], .val = shares[i][1]};
        assert_int_equal(
            gm_split_batch(NULL, &splitter, &(gm_dataset_batch){0}, NULL, NULL, &failure),
            GM_ERROR_ARGUMENT);
        assert_true(gm_has_failed(&failure));
    }
}

/* More records than the library takes at a time, of which every third is malformed. */
TEST(records_keep_their_puzzles_throughout_a_long_batch) {
    enum { RECORDS = 45000, PUZZLES = RECORDS / 3 * 2 };
    static const gm_board small = {.shape = {2, 2}};
    static uint8_t cells[PUZZLES][16], splits[RECORDS];
    static const char *reasons[RECORDS];
    for (size_t i = 0, puzzle = 0; i < RECORDS; i++) {
        if (i % 3 == 0)
            reasons[i] = "short";
        else
            grid_from_text(i % 7 ? "123434122143432." : "11..............", cells[puzzle++]);
    }
    gm_dataset_batch batch = {{&small, PUZZLES, .cells = *cells}, RECORDS, .reasons = reasons};
    assert_int_equal(
        gm_split_batch(NULL, &(gm_splitter){0}, &batch, NULL, splits, &(gm_failure){0}),
        GM_SUCCESS);
    for (size_t i = 0; i < RECORDS; i++)
        assert_int_equal(splits[i], i % 3 && i % 7 ? GM_TRAIN : GM_LEFT_OUT_AS_NOT_UNIQUE);
}

RUN_TESTS(cmocka_unit_test(dedup_drops_what_its_basis_calls_a_repeat),
          cmocka_unit_test(audit_cites_the_first_of_a_repeat),
          cmocka_unit_test(variants_with_the_same_givens_differ_by_their_rules),
          cmocka_unit_test(pencilmarks_with_the_same_givens_differ_by_their_marks),
          cmocka_unit_test(equivalent_puzzles_share_a_split_and_others_are_left_out),
          cmocka_unit_test(shares_out_of_range_are_refused),
          cmocka_unit_test(records_keep_their_puzzles_throughout_a_long_batch))
