#include <inttypes.h>

#include "api/generate.h"
#include "commands/options/mask.h"
#include "commands/rows/ratings.h"
#include "generate/generate.h"
#include "grid/rules/reading.h"
#include "rating/grade.h"
#include "solver/search.h"

enum { MOST_REPEATS = 100000 };

typedef struct generator {
    uint64_t count;
    gm_order order;
    bool distinct;
    gm_mask mask;

    gm_board board;
    bool makes_rules;      /* so each puzzle has its own; */
    const gm_rules *rules; /* or else those of all, or NULL */
    /* What --distinct has learnt. */
    _Atomic uint64_t made;
    uint64_t repeats;
} generator;

/* A puzzle that has been made. With --distinct, it is kept for the ordered step to judge. */
typedef struct candidate {
    const uint8_t *puzzle, *solution;
    const gm_rules *rules;
    gm_assessment assessment;
    gm_key key;
} candidate;

static bool parse_clues(const gm_argument *it, gm_buffer *expected) {
    gm_order *order = it->setting;
    const char *dash = strchrnul(it->given, '-');
    uint64_t least, most;
    if (!gm_read_count((gm_span){it->given, dash}, &least) ||
        !gm_read_count(gm_span_of(*dash ? dash + 1 : it->given), &most) || least > most || !most ||
        most > GM_MAX_CELLS)
        return gm_expect(expected, "a count, or a range such as 24-28");
    order->min_clues = (uint32_t)least;
    order->max_clues = (uint32_t)most;
    return true;
}

/* Reads 7 or 7.2. */
static bool read_tenths(gm_span text, uint32_t *tenths) {
    bool has_point = gm_length(text) > 2 && text.end[-2] == '.' && gm_is_digit(text.end[-1]);
    uint64_t whole;
    if (!gm_read_count((gm_span){text.at, text.end - (has_point ? 2 : 0)}, &whole) || whole > 99)
        return false;
    *tenths = 10 * (uint32_t)whole + (has_point ? (uint32_t)(text.end[-1] - '0') : 0);
    return true;
}

static bool parse_rating(const gm_argument *it, gm_buffer *expected) {
    gm_order *order = it->setting;
    const char *dash = strchrnul(it->given, '-');
    return (read_tenths((gm_span){it->given, dash}, &order->min_rating) &&
            read_tenths(gm_span_of(*dash ? dash + 1 : it->given), &order->max_rating) &&
            order->min_rating <= order->max_rating && order->max_rating) ||
           gm_expect(expected, "a range such as 4.5-6.2");
}

static bool parse_grade(const gm_argument *it, gm_buffer *expected) {
    gm_order *order = it->setting;
    uint64_t index;
    if (!gm_parse_choice(&(gm_argument){it->option, &index, it->given}, expected))
        return false;
    order->min_rating = gm_grades[index].least;
    order->max_rating = gm_grades[index].most;
    return true;
}

static const gm_option options[] = {
    {"count", "N", "how many puzzles (default 1)", gm_parse_count, offsetof(generator, count),
     GM_BY_VALUE, .initial = 1, .most = UINT64_MAX - 1, .letter = 'n'},
    {"clues", "MIN[-MAX]", "stop at a number of clues drawn from this range", parse_clues,
     offsetof(generator, order), .effect = GM_BY_VALUE},
    {"rating", "MIN-MAX", "only puzzles rated in this range, such as 4.5-6.2", parse_rating,
     offsetof(generator, order), .effect = GM_BY_VALUE},
    {"grade", "easy|medium|hard|diabolical|extreme", "only puzzles of this grade", parse_grade,
     offsetof(generator, order), .effect = GM_BY_VALUE},
    {"pattern", "MASK", "clues just in this grid's filled cells, such as x..x.x", gm_parse_mask,
     offsetof(generator, mask), .effect = GM_BY_VALUE},
    {"rules", "A,B",
     "diagonal, windoku, disjoint, antiknight, antiking, nonconsecutive, jigsaw, killer",
     gm_parse_text, offsetof(gm_run, hints.rules), GM_BY_VALUE, .in_run = true},
    {"distinct", NULL, "no two equivalent", gm_parse_switch, offsetof(generator, distinct),
     .effect = GM_BY_VALUE},
    {0},
};

static bool needs_rating(const gm_run *run) {
    return ((const generator *)run->own)->order.max_rating ||
           gm_needs_rating(&run->table[GM_RESULTS]);
}

static gm_board choose_board(const gm_hints *hints, const gm_mask *mask) {
    unsigned spelled = gm_hinted_side(hints), usual = mask->side ? mask->side : 9;
    gm_shape shape = gm_side(hints->box) ? hints->box : gm_shape_of_side(spelled ? spelled : usual);
    return (gm_board){shape, spelled ? hints->alphabet
                                     : gm_usual_alphabet(GM_FROM_ONE, gm_side(shape), false)};
}

static bool refer_to_mine(const generator *own, gm_failure *failure) {
    uint64_t count = own->count < GM_MOST_MINED ? own->count : GM_MOST_MINED;
    return gm_fail(failure,
                   "the target is out of reach: such puzzles are too rare to be drawn; search for "
                   "them with `gridmill mine --goal %s -n %" PRIu64 "%s --seconds 60`",
                   own->order.min_rating >= GM_RARE_RATING ? "hard" : "few-clues", count,
                   own->mask.side ? " --pattern MASK" : "");
}

static bool check_pattern(gm_run *run, gm_failure *failure) {
    generator *own = run->own;
    if (own->order.max_clues || own->order.symmetry)
        return gm_fail(failure, "--pattern fixes the clues, so it takes no --clues or --symmetry");
    own->order.pattern = own->mask.cells;
    return gm_check_mask(&own->mask, own->board.shape, failure);
}

static bool check_rules(gm_run *run, gm_failure *failure) {
    generator *own = run->own;
    gm_shape shape = own->board.shape;
    gm_rule_store store;
    gm_rule_reader reader = {.rules = gm_clear_rules(&store, shape), .takes_wishes = true};
    if (!gm_read_rules(&reader, gm_span_of(run->hints.rules)))
        return gm_fail(failure, "--rules: %s", reader.fault);
    own->makes_rules = reader.wishes;
    own->rules = gm_copy_rules(&run->arena, reader.rules, failure);
    if (own->distinct || own->mask.side || needs_rating(run) ||
        gm_table_has(&run->table[GM_RESULTS], &gm_effort_column))
        return gm_fail(failure, "--distinct, --pattern and ratings cannot honour --rules");
    if (reader.wishes && shape.box_rows != gm_shape_of_side(gm_side(shape)).box_rows)
        return gm_fail(
            failure,
            "--rules: a constraint string has the usual boxes, which are no taller than wide");
    if (reader.wishes & GM_RANDOM_CAGES &&
        (gm_side(shape) > 9 || own->order.max_clues || own->order.symmetry))
        return gm_fail(failure, "--rules: a killer is at most 9x9 and has no givens, so it takes "
                                "no --clues or --symmetry");
    return true;
}

/* A few seeds do give a rare puzzle, and must go on doing so. So a seed gets its attempts. */
static bool check_reach(const gm_run *run, gm_failure *failure) {
    const generator *own = run->own;
    if (gm_side(own->board.shape) == 9 && own->order.max_clues && own->order.max_clues < 17)
        return gm_fail(failure, "the target is out of reach: no 9x9 with fewer than 17 clues is "
                                "unique; `gridmill mine --goal few-clues` searches for the fewest");
    return !gm_is_rare(own->board.shape, &own->order) || gm_is_given(run, "seed") ||
           run->pipeline.resume || refer_to_mine(own, failure);
}

static bool prepare(gm_run *run, gm_failure *failure) {
    generator *own = run->own;
    own->board = choose_board(&run->hints, &own->mask);
    own->order.size = sizeof own->order;
    own->order.symmetry = (uint32_t)run->symmetry;
    gm_shape shape = own->board.shape;
    run->uses_chance = true;
    run->solver.box_rows = shape.box_rows;
    run->solver.box_cols = shape.box_cols;
    run->pipeline.range = own->distinct && own->count ? UINT64_MAX : own->count;
    if (!own->distinct) {
        run->pipeline.steps.ordered = NULL;
        run->pipeline.replays = false;
    }
    if (run->operand_count)
        return gm_fail(failure,
                       "generate reads no file, so '%s' has no meaning; -n gives the count",
                       run->operands[0]);
    if (gm_is_given(run, "rating") && gm_is_given(run, "grade"))
        return gm_fail(failure, "give --rating or --grade, not both");
    if (own->order.max_clues > gm_cells(shape))
        return gm_fail(failure, "--clues: this board has only %u cells", gm_cells(shape));
    if (own->distinct && run->shard)
        return gm_fail(failure,
                       "--distinct cannot be sharded; merge first, then use `dataset dedup`");
    if (run->hints.rules)
        return check_rules(run, failure);
    if ((own->mask.side && !check_pattern(run, failure)) || !check_reach(run, failure))
        return false;
    bool is_rated = needs_rating(run) || gm_table_has(&run->table[GM_RESULTS], &gm_effort_column);
    return !is_rated || gm_side(shape) == 9 || gm_fail(failure, "only 9x9 puzzles can be rated");
}

static void emit(gm_worker *worker, uint64_t id, const candidate *it) {
    const generator *own = worker->run->own;
    gm_emit(worker,
            &(gm_row){.record = &(gm_record){.id = id},
                      .status = GM_UNIQUE,
                      .puzzle = {&own->board, it->puzzle, NULL, it->rules, own->makes_rules},
                      .solution = it->solution,

                      .own = &it->assessment});
}

static void explain_miss(const gm_run *run, uint64_t id, gm_failure *failure) {
    const generator *own = run->own;
    const char *advice = !own->mask.side ? "allow more clues, a wider rating or less symmetry"
                         : own->order.max_rating ? "allow a wider rating, or try another pattern"
                                                 : "the pattern may have no unique puzzle";
    if (run->hints.rules)
        gm_fail(failure, "the target is out of reach: no grid obeys these rules%s",
                own->order.max_clues ? ", or no attempt left so few clues" : "");
    else if (gm_is_rare(own->board.shape, &own->order))
        refer_to_mine(own, failure);
    else
        gm_fail(failure,
                "the target is out of reach: no attempt at puzzle %" PRIu64 " met it; %s%s", id,
                advice,
                gm_side(own->board.shape) == 9 ? "; `gridmill mine` searches for rare ones" : "");
}

static void work(gm_worker *worker) {
    const gm_run *run = worker->run;
    const generator *own = run->own;
    gm_chunk *chunk = worker->chunk;
    candidate *kept = chunk->kept;
    size_t cells = gm_cells(own->board.shape), made = 0;
    uint64_t *ids = gm_scratch(worker, chunk->count, sizeof *ids);
    uint8_t *puzzles = gm_allocate(&chunk->arena, chunk->count, cells, &chunk->failure);
    uint8_t *solutions = gm_allocate(&chunk->arena, chunk->count, cells, &chunk->failure);
    gm_rating *ratings = gm_scratch(worker, chunk->count, sizeof *ratings);
    char *rules = own->makes_rules ? gm_scratch(worker, chunk->count, GM_MADE_RULES_SIZE) : NULL;
    if (gm_has_failed(&chunk->failure))
        return;
    for (size_t i = 0; i < chunk->count; i++)
        ids[i] = chunk->records[i].id;
    gm_error error = gm_generate_rated(&run->solver, &own->order, ids, chunk->count, puzzles,
                                       solutions, ratings, rules, &made);
    if (error == GM_ERROR_OUT_OF_REACH)
        explain_miss(run, ids[made], &chunk->failure);
    gm_succeeded(worker, error);
    for (size_t i = 0; i < made && !gm_is_cancelled(&run->solver); i++) {
        gm_rule_store store;
        candidate it = {.puzzle = puzzles + i * cells,
                        .solution = solutions + i * cells,
                        .rules = rules ? gm_parse_rules(&store, own->board.shape,
                                                        rules + i * GM_MADE_RULES_SIZE, NULL)
                                       : own->rules};
        if (!it.rules)
            it.assessment.rating = ratings[i];
        if (!gm_assess(worker, &worker->run->table[GM_RESULTS], it.puzzle, NULL, &it.assessment))
            return;
        if (own->distinct) {
            it.key = gm_class_key(own->board.shape, it.puzzle);
            kept[chunk->kept_count++] = it;
        } else {
            emit(worker, ids[i], &it);
        }
    }
}

static void keep_distinct(gm_worker *worker) {
    generator *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    const candidate *kept = chunk->kept;
    for (size_t i = 0; i < chunk->kept_count; i++) {
        gm_addition addition = gm_remember(worker, kept[i].key, NULL);
        own->repeats = addition == GM_KNOWN ? own->repeats + 1 : 0;
        if (own->repeats == MOST_REPEATS)
            gm_fail(&chunk->failure,
                    "the target is out of reach: after %" PRIu64
                    " distinct puzzles, %d in a row were repeats",
                    own->made, MOST_REPEATS);
        if (addition == GM_NO_ROOM || own->repeats == MOST_REPEATS)
            return;
        if (addition == GM_ADDED)
            emit(worker, ++own->made, &kept[i]);
        if (own->made == own->count) {
            chunk->is_last = true;
            chunk->failure = (gm_failure){0}; /* a later puzzle that failed is not needed */
            return;
        }
    }
    chunk->progress = (double)own->made / (double)own->count;
}

static void put_progress(const gm_run *run, gm_buffer *line) {
    const generator *own = run->own;
    if (!own->distinct)
        return;
    gm_put_string(line, "  ");
    gm_put_grouped(line, own->made);
    gm_put_string(line, " distinct");
}

static void summarise(const gm_run *run, gm_facts *facts) {
    if (needs_rating(run))
        gm_tell_rater(facts);
}

static const gm_column *const columns[] = {
    &gm_id_column,
    &gm_puzzle_column,
    &gm_solution_column,
    &gm_clues_column,
    &gm_rules_column,
    GM_RATING_COLUMNS,
    NULL,
};

const gm_command gm_generate_command = {
    .name = "generate",
    .purpose = "make puzzles that are proven unique",
    .operands = "",
    .about =
        "Puzzles are minimal unless --clues or --pattern keeps more. Each depends only on the\n"
        "seed, its id and the options, so a seed names a data set for good.\n",
    .examples = "gridmill generate -n 1000000 --seed 1 --distinct -o puzzles.csv.gz\n"
                "gridmill generate --clues 28-32 --symmetry rotate180 --format grid\n"
                "gridmill generate -n 1000 --grade hard --columns puzzle,rating\n"
                "gridmill generate -n 10 --box 4x4\n"
                "gridmill generate -n 12 --rules killer --format html -o book.html\n",
    .options = options,
    .shared_options = GM_TAKES_OUTPUT | GM_TAKES_COLUMNS | GM_TAKES_PAGE_FORMAT | GM_TAKES_BOARD |
                      GM_TAKES_SYMMETRY | GM_TAKES_SEED | GM_TAKES_SHARD | GM_TAKES_THREADS,
    .own_size = sizeof(generator),
    .columns = columns,
    .default_columns = "id,puzzle,solution,clues",
    .main_column = &gm_puzzle_column,
    .prepare = prepare,
    .steps = {.parallel = work, .ordered = keep_distinct, .kept_size = sizeof(candidate)},
    .resumption = GM_RESUMES_BY_REPLAY,
    .put_progress = put_progress,
    .summarise = summarise,
};
