#include <inttypes.h>

#include "api/generate.h"
#include "commands/columns/question.h"
#include "commands/columns/ratings.h"
#include "commands/columns/registry.h"
#include "commands/options/exclusion.h"
#include "commands/options/mask.h"
#include "commands/rows/rows.h"
#include "dataset/entry.h"
#include "rating/strength/grader.h"

enum { MOST_REPEATS = 100000 };

typedef struct generator {
    uint64_t count;
    gm_order order;
    bool distinct, uniform;
    gm_mask mask;
    gm_texts against;

    gm_board board;
    gm_plan plan;
    /* What --distinct has learnt. */
    _Atomic uint64_t made;
    uint64_t repeats;
} generator;

/* A puzzle that has been made. With --distinct, it is kept for the ordered step to judge. */
typedef struct candidate {
    const uint8_t *puzzle, *solution; /* NULL if it gave up */
    const gm_rules *rules;
    gm_findings found;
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
    order->grade = gm_grades[index].name;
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
     "diagonal, windoku, disjoint, antiknight, antiking, nonconsecutive, latin, jigsaw, killer, "
     "thermo, arrow, kropki",
     gm_parse_text, offsetof(gm_run, hints.rules), GM_BY_VALUE, .in_run = true},
    {"uniform", NULL, "each solved grid is equally likely; for 4x4, 6x6 and 9x9", gm_parse_switch,
     offsetof(generator, uniform), .effect = GM_BY_VALUE},
    {"against", "FILE", "no solution equivalent to one of this file's; may repeat", gm_parse_texts,
     offsetof(generator, against), .effect = GM_BY_VALUE},
    {"distinct", NULL, "no two equivalent", gm_parse_switch, offsetof(generator, distinct),
     .effect = GM_BY_VALUE},
    {0},
};

/* Its error's sentence goes to `message`. */
static bool begin_call(gm_call *call, const gm_run *run, char message[GM_MESSAGE_SIZE]) {
    gm_options own = run->solver;
    own.message = message;
    return gm_begin_call(call, &own);
}

static bool make_plan(gm_run *run, gm_failure *failure) {
    generator *own = run->own;
    gm_request request = {own->order, &own->mask, own->count,
                          gm_is_given(run, "seed") || run->pipeline.resume};
    gm_call call;
    char message[GM_MESSAGE_SIZE];
    return (begin_call(&call, run, message) && gm_plan_request(&call, &request, &own->plan)) ||
           gm_fail(failure, "%s", message);
}

static bool prepare(gm_run *run, gm_failure *failure) {
    generator *own = run->own;
    own->board = gm_choose_board(&run->hints, &own->mask);
    own->order.symmetry = (uint32_t)run->symmetry;
    own->order.is_uniform = own->uniform;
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
    if (run->hints.field && !own->against.count)
        return gm_fail(failure, "--field is for the files of --against");
    if (own->distinct && run->shard)
        return gm_fail(failure,
                       "--distinct cannot be sharded; merge first, then use `dataset dedup`");
    return make_plan(run, failure) && gm_exclude_files(run, &own->against, &own->plan, failure);
}

static void release(gm_run *run) {
    gm_free_plan(&((generator *)run->own)->plan);
}

static gm_row row_of(const generator *own, const gm_record *record, candidate *it) {
    return (gm_row){
        .record = record,
        .status = it->puzzle ? GM_UNIQUE : GM_GAVE_UP,
        .puzzle = {&own->board, it->puzzle, NULL, it->rules, own->plan.recipe.random_kinds},
        .solution = it->solution,
        .found = &it->found};
}

static void emit(gm_worker *worker, uint64_t id, candidate *it) {
    gm_record record = {.id = id};
    gm_row row = row_of(worker->run->own, &record, it);
    gm_emit(worker, &row);
}

/* Works out what the row will need while the threads are apart. A puzzle for which that gives up is
 * left out. */
static bool look_into(gm_worker *worker, const gm_record *record, candidate *it) {
    const gm_question *question = &worker->run->question;
    const generator *own = worker->run->own;
    gm_row row = row_of(own, record, it);
    /* With --distinct, ids are not settled yet, and so neither are the conditions. */
    bool is_wanted = own->distinct || gm_is_wanted(worker, &row);
    if (is_wanted && !gm_find_out(worker, &row, own->distinct ? question->needs : question->shown))
        return false;
    if (row.status == GM_GAVE_UP)
        *it = (candidate){0};
    return true;
}

/* Seeds name the plain puzzles that gm_class_key tells apart, on every board. */
static gm_key key_of(const generator *own, candidate *it) {
    gm_puzzle puzzle = row_of(own, NULL, it).puzzle;
    return it->rules ? gm_key_of_class(&puzzle) : gm_class_key(own->board.shape, it->puzzle);
}

static void work(gm_worker *worker) {
    const gm_run *run = worker->run;
    const generator *own = run->own;
    gm_chunk *chunk = worker->chunk;
    candidate *kept = chunk->kept;
    size_t cells = gm_cells(own->board.shape);
    uint64_t *ids = gm_scratch(worker, chunk->count, sizeof *ids);
    gm_generated made = {
        .puzzles = gm_allocate(&chunk->arena, chunk->count, cells, &chunk->failure),
        .solutions = gm_allocate(&chunk->arena, chunk->count, cells, &chunk->failure),
        .ratings = gm_scratch(worker, chunk->count, sizeof(gm_rating)),
        .rules = gm_scratch(worker, chunk->count, sizeof(gm_rules *)),
        .arena = &chunk->arena};
    if (gm_has_failed(&chunk->failure))
        return;
    for (size_t i = 0; i < chunk->count; i++)
        ids[i] = chunk->records[i].id;
    gm_call call;
    char message[GM_MESSAGE_SIZE];
    if (begin_call(&call, run, message))
        gm_generate_planned(&call, &own->plan, ids, chunk->count, &made);
    if (call.error && call.error != GM_ERROR_CANCELLED)
        gm_fail(&chunk->failure, "%s", message);
    for (size_t i = 0; i < made.count && !gm_is_cancelled(&run->solver); i++) {
        candidate it = {.puzzle = made.puzzles + i * cells, .solution = made.solutions + i * cells};
        if (own->plan.recipe.rules)
            it.rules = made.rules[i];
        else if (own->plan.recipe.order.max_rating)
            gm_adopt_rating(&it.found, made.ratings[i]);
        it.found.memory = &chunk->arena;
        if (!*it.solution)
            it = (candidate){0};
        else if (!look_into(worker, &chunk->records[i], &it))
            return;

        if (own->distinct) {
            it.key = it.puzzle ? key_of(own, &it) : it.key;
            kept[chunk->kept_count++] = it;
        } else {
            emit(worker, ids[i], &it);
        }
    }
}

static void keep_distinct(gm_worker *worker) {
    generator *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    candidate *kept = chunk->kept;
    for (size_t i = 0; i < chunk->kept_count; i++) {
        gm_addition addition = kept[i].puzzle ? gm_remember(worker, kept[i].key, NULL) : GM_ADDED;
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
    const generator *own = run->own;
    const gm_recipe *recipe = &own->plan.recipe;
    uint32_t needs = run->question.shown | gm_needs_of(&run->question.tested);
    if (own->against.count) {
        gm_tell_count(facts, "excluded_classes",
                      "classes of solutions left out: ", own->plan.excluded_count);
        gm_put_char(&facts->text, '\n');
    }
    if (own->against.count && !own->plan.excluded_count)
        gm_warn(facts, "--against left nothing out, since it has no %ux%u puzzle",
                gm_side(recipe->shape), gm_side(recipe->shape));
    if (gm_has_rating(recipe->shape, recipe->rules) &&
        (recipe->order.max_rating || needs & GM_NEEDS_RATING))
        gm_tell_rater(facts);
}

static const gm_column *const columns[] = {
    &gm_id_column,
    &gm_status_column,
    &gm_puzzle_column,
    &gm_solution_column,
    &gm_clues_column,
    &gm_rules_column,
    NULL,
};

const gm_command gm_generate_command = {
    .name = "generate",
    .purpose = "make puzzles that are proven unique",
    .operands = "",
    .about =
        "Puzzles are minimal unless --clues, --pattern or --grade keeps more. Each depends only\n"
        "on the seed, its id and the options, so a seed names a data set for good.\n",
    .examples = "gridmill generate -n 1000000 --seed 1 --distinct -o puzzles.csv.gz\n"
                "gridmill generate --clues 28-32 --symmetry rotate180 --format grid\n"
                "gridmill generate -n 1000 --grade hard --columns puzzle,rating\n"
                "gridmill generate -n 10 --box 4x4\n"
                "gridmill generate -n 100 --rules thermo --grade medium --against test.csv\n"
                "gridmill generate -n 12 --rules killer --format html -o book.html\n",
    .options = options,
    .shared_options = GM_TAKES_OUTPUT | GM_TAKES_COLUMNS | GM_TAKES_WHERE | GM_TAKES_PAGE_FORMAT |
                      GM_TAKES_BOARD | GM_TAKES_SYMMETRY | GM_TAKES_SEED | GM_TAKES_SHARD |
                      GM_TAKES_THREADS | GM_TAKES_BUDGET | GM_TAKES_FIELD,
    .own_size = sizeof(generator),
    .columns = columns,
    .has_puzzle_rows = true,
    .default_columns = "id,puzzle,solution,clues",
    .main_column = &gm_puzzle_column,
    .on_giving_up = "has a row without a puzzle",
    .prepare = prepare,
    .steps = {.parallel = work, .ordered = keep_distinct, .kept_size = sizeof(candidate)},
    .resumption = GM_RESUMES_BY_REPLAY,
    .put_progress = put_progress,
    .summarise = summarise,
    .release = release,
};
