/* The public functions, as a program sees them: through the public headers alone. */
#include <stdio.h>
#include <unistd.h>

#include "gridmill/read.h"
#include "support/unit.h"

#define EASY "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
#define SOLVED "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
#define INKALA "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
#define KILLER ".Cage~4~R1C1~R1C2"

#define OK(call) assert_int_equal(call, GM_SUCCESS)

/* Needs a variable called `message`. */
#define FAILS(call, error, words)                                                                  \
    do {                                                                                           \
        *message = '\0';                                                                           \
        assert_int_equal(call, error);                                                             \
        if (!strstr(message, words))                                                               \
            fail_msg("'%s' lacks '%s'", message, words);                                           \
    } while (0)

typedef struct grid {
    uint8_t cells[81];
} grid;

static grid grid_of(const char *text) {
    grid it = {{0}};
    for (size_t i = 0; text[i]; i++)
        it.cells[i] = text[i] == '.' ? 0 : (uint8_t)(text[i] - '0');
    return it;
}

static gm_string string_of(const char *text) {
    return (gm_string){text, strlen(text)};
}

static gm_options on_boxes(uint32_t rows, uint32_t cols, char *message) {
    gm_options options = GM_OPTIONS_INIT;
    options.box_rows = rows;
    options.box_cols = cols;
    options.message = message;
    return options;
}

static uint64_t solutions_of(const gm_options *options, const uint8_t *puzzle) {
    uint64_t count;
    OK(gm_count(options, puzzle, &count));
    return count;
}

static unsigned clues_of(const uint8_t puzzle[81]) {
    unsigned clues = 0;
    for (size_t i = 0; i < 81; i++)
        clues += puzzle[i] != 0;
    return clues;
}

static int count_grid(void *count, const uint8_t *cells) {
    (void)cells;
    ++*(size_t *)count;
    return 0;
}

TEST(the_empty_4x4_has_288_solutions) {
    gm_options options = on_boxes(2, 2, NULL);
    const uint8_t empty[16] = {0};
    gm_result result;
    size_t listed = 0;
    assert_int_equal(solutions_of(&options, empty), 288);
    options.limit = 0;
    OK(gm_enumerate(&options, empty, count_grid, &listed, &result));
    assert_int_equal(listed, 288);
    options.rules = "diagonal";
    assert_int_equal(solutions_of(&options, empty), 48);
}

TEST(marks_allow_just_their_digits) {
    grid puzzle = grid_of(EASY), solved = grid_of(SOLVED), found;
    uint16_t marks[81];
    gm_result result;
    size_t listed = 0;
    for (size_t i = 0; i < 81; i++)
        marks[i] = (uint16_t)(puzzle.cells[i] ? 1 << (puzzle.cells[i] - 1) : 0x1ff);
    OK(gm_solve_marks_batch(NULL, 1, marks, found.cells, &result));
    assert_memory_equal(&found, &solved, sizeof found);
    OK(gm_enumerate_marks(NULL, marks, count_grid, &listed, &result));
    marks[2] ^= 1 << (solved.cells[2] - 1);
    OK(gm_enumerate_marks(NULL, marks, count_grid, &listed, &result));
    assert_int_equal(listed, 1);
    assert_int_equal(result.status, GM_UNSOLVABLE);
}

TEST(clashes_and_breaches_are_found_and_described) {
    grid puzzles[2] = {grid_of(EASY), grid_of("55")};
    int32_t statuses[2];
    gm_spelling letters;
    char reason[GM_REASON_SIZE];
    OK(gm_validate_batch(NULL, 2, (uint8_t *)puzzles, statuses));
    assert_memory_equal(statuses, ((int32_t[]){GM_VALID, GM_INVALID}), sizeof statuses);
    OK(gm_choose_spelling(3, 3, "ABCDEFGHI", &letters));
    OK(gm_describe_clash(&letters, puzzles[1].cells, reason));
    assert_string_equal(reason, "E twice in row 1: r1c1 r1c2");
    OK(gm_describe_breach(&letters, KILLER, puzzles[0].cells, reason));
    assert_string_equal(reason, "Cage of 4 is broken by r1c1 r1c2");
}

TEST(answers_are_read_and_scored) {
    grid puzzles[2] = {grid_of(EASY), grid_of(EASY)}, answers[2];
    gm_spelling usual;
    gm_score scores[2];
    char reason[GM_REASON_SIZE];
    gm_string prose = string_of("So the answer is " SOLVED ", I think.");
    OK(gm_choose_spelling(3, 3, NULL, &usual));
    OK(gm_read_answer(&usual, puzzles[0].cells, prose, 0, answers[0].cells, reason));
    assert_true(*reason && !clues_of(answers[0].cells));
    OK(gm_read_answer(&usual, puzzles[0].cells, prose, 1, answers[0].cells, reason));
    answers[1] = answers[0];
    answers[1].cells[2] = 9;
    OK(gm_score_batch(NULL, 2, (uint8_t *)puzzles, (uint8_t *)answers, scores));
    assert_memory_equal(scores, ((gm_score[]){{1, 81, 51, 0}, {0, 80, 50, 0}}), sizeof scores);
}

TEST(analyses_honour_the_rules_of_each_puzzle) {
    const char *rules[] = {".AntiKing", ".Cage~3~R1C1~R1C2"};
    gm_options options = GM_OPTIONS_INIT;
    uint8_t puzzles[2][81] = {{[2] = 5, [12] = 5, [80] = 1}}, conflict[2][81], suspects[2][81];
    uint32_t candidates[2][81], wanted = GM_CONFLICT | GM_SUSPECTS | GM_TRUE_CANDIDATES;
    gm_analysis_grids grids = {sizeof grids, .conflict = conflict[0], .suspects = suspects[0],
                               .candidates = candidates[0]};
    gm_analysis found[2];
    options.each_rules = rules;
    OK(gm_analyze_into(&options, wanted | GM_AUTOMORPHISMS, 2, puzzles[0], &grids, found));
    assert_true(found[0].status == GM_INVALID && found[0].known == (GM_CONFLICT | GM_SUSPECTS));
    assert_memory_equal(conflict[0], ((uint8_t[81]){[2] = 5, [12] = 5}), 81);
    assert_memory_equal(suspects[0], conflict[0], 81);
    assert_true(found[1].status == GM_MULTIPLE && found[1].known == GM_TRUE_CANDIDATES);
    assert_true(candidates[1][0] == 3 && candidates[1][2] == 0x1fc && candidates[1][80] == 0x1ff);
    assert_int_equal(gm_analyze(&options, wanted, 2, puzzles[0], NULL, found), GM_ERROR_ARGUMENT);
    rules[1] = ".Fog";
    assert_int_equal(gm_analyze_into(&options, wanted, 2, puzzles[0], &grids, found),
                     GM_ERROR_RULES);
}

TEST(a_minimized_puzzle_needs_each_clue) {
    grid puzzle = grid_of(EASY), redundant;
    gm_analysis analysis;
    OK(gm_analyze(NULL, GM_REDUNDANT | GM_TRIAL_DEPTH, 1, puzzle.cells, redundant.cells,
                  &analysis));
    assert_true(clues_of(redundant.cells) && analysis.status == GM_UNIQUE && !analysis.trial_depth);
    OK(gm_minimize(NULL, GM_SYMMETRY_NONE, 1, puzzle.cells));
    assert_int_equal(solutions_of(NULL, puzzle.cells), 1);
    for (size_t i = 0; i < 81; i++) {
        grid less = puzzle;
        less.cells[i] = 0;
        assert_true(!puzzle.cells[i] || solutions_of(NULL, less.cells) > 1);
    }
}

TEST(equivalent_forms_share_a_canonical_form_and_an_effort) {
    grid puzzle = grid_of(INKALA), forms[3], canonical[3], expected;
    int32_t statuses[3];
    double effort, other;
    OK(gm_augment(NULL, &(uint64_t){1}, 1, puzzle.cells, 3, (uint8_t *)forms));
    OK(gm_canonical(NULL, puzzle.cells, expected.cells));
    OK(gm_canonical_batch(NULL, 3, (uint8_t *)forms, (uint8_t *)canonical, statuses));
    OK(gm_effort(NULL, puzzle.cells, &effort));
    for (size_t i = 0; i < 3; i++) {
        assert_memory_not_equal(&forms[i], &puzzle, sizeof puzzle);
        assert_memory_equal(&canonical[i], &expected, sizeof expected);
        OK(gm_effort(NULL, forms[i].cells, &other));
        assert_true(other == effort && effort > 0);
    }
}

static void describe_step(void *json, const gm_step *step) {
    size_t length = gm_describe_step(step, NULL, 0);
    assert_int_equal(gm_describe_step(step, json, 1024), length);
    assert_int_equal(strlen(json), length);
}

TEST(ratings_have_steps_and_grades) {
    grid easy = grid_of(EASY), hard = grid_of(INKALA);
    gm_rating rating;
    char json[1024] = "";
    OK(gm_rate(NULL, 1, easy.cells, describe_step, json, &rating));
    assert_non_null(strstr(json, "\"technique\":"));
    assert_string_equal(gm_grade_name(rating.tenths), "easy");
    OK(gm_rate_nested(NULL, GM_TO_DIAMOND, 1, hard.cells, NULL, NULL, &rating));
    assert_true(rating.is_exact && rating.diamond > 20 && rating.tenths == rating.diamond);
}

static int check_neighbour(void *count, const uint8_t *puzzle) {
    assert_int_equal(solutions_of(NULL, puzzle), 1);
    assert_int_equal(clues_of(puzzle), 29);
    return ++*(size_t *)count == 5;
}

TEST(hunting_finds_unique_puzzles) {
    size_t count = 0;
    gm_mining mining = GM_MINING_INIT;
    gm_mined finds[3];
    OK(gm_neighbours(NULL, grid_of(EASY).cells, 1, 0, check_neighbour, &count));
    assert_int_equal(count, 5);
    mining.goal = GM_FEW_CLUES;
    mining.rounds = 1;
    OK(gm_mine(NULL, &mining, 3, finds, &count));
    assert_int_equal(count, 3);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(solutions_of(NULL, finds[i].puzzle), 1);
        assert_true(!i || finds[i].score <= finds[i - 1].score);
    }
}

TEST(a_magic_window_is_found_in_a_matrix) {
    gm_string text = string_of("[[0,4,3,8],[0,9,5,1],[0,2,7,6]]");
    int32_t cells[40];
    size_t rows, cols, position, count;
    char reason[GM_REASON_SIZE];
    OK(gm_parse_matrix(text, cells, &rows, &cols, reason));
    OK(gm_find_magic(cells, rows, cols, 3, &position, 1, &count));
    assert_true(rows == 3 && cols == 4 && count == 1 && position == 1);
}

/* Appends a line: the reason, or the puzzle as it is spelled. */
static void write_parsed(void *file, size_t index, const gm_parsed *it) {
    char text[4096] = "";
    if (it->rules)
        gm_spell_variant(&it->spelling, it->rules, it->cells, text, sizeof text);
    else if (!it->reason)
        gm_spell(&it->spelling, it->cells, text);
    fprintf(file, "%zu %s\n", index, it->reason ? it->reason : text);
}

static void assert_parsed(const gm_parsing *known, const char *expected) {
    const gm_string texts[] = {string_of(EASY), string_of("12 .. | .. .. | .. .. | .. .."),
                               string_of(&EASY[1]), string_of(KILLER)};
    char written[1024] = "";
    FILE *file = fmemopen(written, sizeof written, "w");
    OK(gm_parse_batch(known, 4, texts, write_parsed, file));
    fclose(file);
    assert_string_equal(written, expected);
}

TEST(texts_are_parsed_and_rules_are_never_dropped) {
#define FIRST "0 " EASY "\n1 12..............\n2 80 cells, expected 81\n3 "
    assert_parsed(NULL, FIRST "it has rules, which cannot be honoured here\n");
    assert_parsed(&(gm_parsing){offsetof(gm_parsing, message), .rules = ""}, FIRST KILLER "\n");
}

TEST(a_generated_killer_is_unique_under_its_own_rules) {
    gm_options options = on_boxes(2, 3, NULL), own = options;
    uint8_t puzzles[2][36], solutions[2][36], found[36];
    char rules[2][GM_MADE_RULES_SIZE];
    gm_result result;
    size_t made;
    options.rules = "killer";
    OK(gm_generate_variants(&options, NULL, (uint64_t[]){1, 2}, 2, (uint8_t *)puzzles,
                            (uint8_t *)solutions, (char *)rules, &made));
    assert_int_equal(made, 2);
    own.rules = rules[1];
    OK(gm_solve(&own, puzzles[1], found, &result));
    assert_int_equal(result.status, GM_UNIQUE);
    assert_memory_equal(found, solutions[1], sizeof found);
}

TEST(an_error_carries_its_sentence) {
    char message[GM_MESSAGE_SIZE];
    gm_options usual = on_boxes(3, 3, message), options = on_boxes(7, 7, message);
    gm_order order = GM_ORDER_INIT;
    gm_mining mining = GM_MINING_INIT;
    grid in[2] = {grid_of(EASY), grid_of("55")}, out[2];
    uint8_t *puzzles = (uint8_t *)in, *room = (uint8_t *)out;
    gm_result results[2];
    size_t count;
    FAILS(gm_solve(&options, puzzles, room, results), GM_ERROR_ARGUMENT, "not 7x7");
    FAILS(gm_solve(&usual, puzzles, NULL, results), GM_ERROR_ARGUMENT, "solutions is NULL");
    FAILS(gm_canonical(&usual, in[1].cells, room), GM_ERROR_CLASH, "5 twice in row 1");
    options = on_boxes(2, 3, message);
    FAILS(gm_solve(&options, puzzles, room, results), GM_ERROR_ARGUMENT, "expected 0 to 6");
    FAILS(gm_rate(&options, 0, NULL, NULL, NULL, NULL), GM_ERROR_SIZE, "rated, not 6x6");
    options = usual;
    options.engine = "steam";
    FAILS(gm_solve(&options, puzzles, room, results), GM_ERROR_ARGUMENT, "steam");
    options = usual;
    options.rules = "diag";
    FAILS(gm_count(&options, puzzles, &(uint64_t){0}), GM_ERROR_RULES, "unknown rule 'diag'");
    FAILS(gm_canonical(&options, puzzles, room), GM_ERROR_ARGUMENT, "cannot honour rules");
    options.each_rules = (const char *[]){"diagonal", ".Fog"};
    FAILS(gm_solve_batch(&options, 2, puzzles, room, results), GM_ERROR_RULES, "each_rules[1]");
    options = usual;
    options.cancel = &(int){1};
    FAILS(gm_solve(&options, puzzles, room, results), GM_ERROR_CANCELLED,
          gm_error_text(GM_ERROR_CANCELLED));
    order.max_clues = 16;
    FAILS(gm_generate(&usual, &order, &(uint64_t){1}, 1, room, out[1].cells, NULL),
          GM_ERROR_OUT_OF_REACH, "fewer than 17 clues");
    mining.starts = puzzles;
    mining.start_count = 2;
    FAILS(gm_mine(&usual, &mining, 1, &(gm_mined){0}, &count), GM_ERROR_ARGUMENT,
          "starts[1]: invalid");
    FAILS(gm_parse_batch(&(gm_parsing){sizeof(gm_parsing), .alphabet = "AABC", .message = message},
                         0, NULL, write_parsed, NULL),
          GM_ERROR_ARGUMENT, "stands in it twice");
}

TEST(a_struct_of_an_earlier_release_has_no_message) {
    char message[GM_MESSAGE_SIZE] = "";
    gm_options options = on_boxes(7, 7, message);
    options.size = offsetof(gm_options, message);
    assert_int_equal(gm_solve_batch(&options, 0, NULL, NULL, NULL), GM_ERROR_ARGUMENT);
    assert_string_equal(message, "");
}

/* Opens a file with this content, and removes it. */
static gm_error open_text(const gm_parsing *known, const char *text, gm_reader **reader) {
    char path[] = "/tmp/gridmill-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
    gm_error error = gm_open_reader(known, path, reader);
    unlink(path);
    return error;
}

TEST(a_reader_hands_over_every_record_with_its_fields) {
    const char *text = "name,quiz\nAnn," EASY "\n\"B, b\",12\nCy," INKALA "\nDi," EASY "\n";
    gm_parsing known = {sizeof known, .field = "quiz", .carried = (const char *[]){"name"},
                        .carried_count = 1};
    gm_reader *reader;
    const gm_records *batch;
    OK(open_text(&known, text, &reader));
    OK(gm_read_batch(reader, 3, &batch));
    assert_true(batch->count == 3 && batch->puzzle_count == 2 && batch->lines[2] == 4);
    assert_true(!batch->reasons[0] && batch->reasons[1] && !batch->rules && !batch->marks);
    assert_string_equal(batch->fields[1].bytes, "B, b");
    assert_memory_equal(batch->cells + 81, grid_of(INKALA).cells, 81);
    OK(gm_read_batch(reader, 0, &batch));
    assert_true(batch->count == 1 && batch->first_id == 4);
    assert_string_equal(batch->fields[0].bytes, "Di");
    OK(gm_read_batch(reader, 0, &batch));
    assert_null(batch);
    gm_close_reader(reader);
}

TEST(a_reader_gives_rules_only_to_those_who_take_them) {
    gm_reader *reader;
    const gm_records *batch;
    OK(open_text(NULL, KILLER "\n", &reader));
    OK(gm_read_batch(reader, 0, &batch));
    assert_true(batch->count == 1 && batch->puzzle_count == 0 && batch->reasons[0]);
    gm_close_reader(reader);
    OK(open_text(&(gm_parsing){sizeof(gm_parsing), .rules = "antiking"}, KILLER "\n", &reader));
    OK(gm_read_batch(reader, 0, &batch));
    assert_true(strstr(batch->rules[0], KILLER) && strstr(batch->rules[0], ".AntiKing"));
    gm_close_reader(reader);
}

TEST(a_reader_says_why_it_stops) {
    char message[GM_MESSAGE_SIZE];
    int cancel = 0;
    gm_parsing known = {sizeof known, .cancel = &cancel, .message = message};
    gm_reader *reader;
    const gm_records *batch;
    FAILS(gm_open_reader(&known, "absent.txt", &reader), GM_ERROR_INPUT, "cannot read absent.txt");
    assert_null(reader);
    OK(open_text(&known, EASY "\n" EASY "\n", &reader));
    OK(gm_read_batch(reader, 1, &batch));
    cancel = 1;
    FAILS(gm_read_batch(reader, 1, &batch), GM_ERROR_CANCELLED, "cancelled");
    assert_null(batch);
    gm_close_reader(reader);
    cancel = 0;
    known.field = "quiz";
    FAILS(open_text(&known, "a,b\n1," EASY "\n", &reader), GM_ERROR_INPUT, "quiz");
}

TEST(constants_have_their_names) {
    unsigned processors = gm_processors();
    assert_true(processors >= 1 && processors <= sysconf(_SC_NPROCESSORS_CONF));
    assert_int_equal(strspn(gm_version(), "0123456789"), strcspn(gm_version(), "."));
    assert_non_null(strchr(gm_version(), '.'));
    assert_string_equal(gm_status_name(GM_GAVE_UP), "gave_up");
    assert_string_equal(gm_status_name((gm_status)99), "unknown");
    for (gm_error error = GM_SUCCESS; error <= GM_ERROR_INPUT; error++)
        assert_string_not_equal(gm_error_text(error), "unknown");
}

RUN_TESTS(cmocka_unit_test(the_empty_4x4_has_288_solutions),
          cmocka_unit_test(marks_allow_just_their_digits),
          cmocka_unit_test(clashes_and_breaches_are_found_and_described),
          cmocka_unit_test(answers_are_read_and_scored),
          cmocka_unit_test(analyses_honour_the_rules_of_each_puzzle),
          cmocka_unit_test(a_minimized_puzzle_needs_each_clue),
          cmocka_unit_test(equivalent_forms_share_a_canonical_form_and_an_effort),
          cmocka_unit_test(ratings_have_steps_and_grades),
          cmocka_unit_test(hunting_finds_unique_puzzles),
          cmocka_unit_test(a_magic_window_is_found_in_a_matrix),
          cmocka_unit_test(texts_are_parsed_and_rules_are_never_dropped),
          cmocka_unit_test(a_generated_killer_is_unique_under_its_own_rules),
          cmocka_unit_test(an_error_carries_its_sentence),
          cmocka_unit_test(a_struct_of_an_earlier_release_has_no_message),
          cmocka_unit_test(a_reader_hands_over_every_record_with_its_fields),
          cmocka_unit_test(a_reader_gives_rules_only_to_those_who_take_them),
          cmocka_unit_test(a_reader_says_why_it_stops),
          cmocka_unit_test(constants_have_their_names))
