#include <inttypes.h>
#include <stdio.h>

#include "commands/columns/question.h"
#include "commands/columns/ratings.h"
#include "commands/options/interactive.h"
#include "commands/rows/batch.h"

#include "rating/explain.h"
#include "rating/strength/grader.h"

enum { GRADES = GM_OWN_COUNTERS, LOWER_BOUNDS = GRADES + GM_GRADES };

typedef struct settings {
    bool nested, no_nested;
} settings;

static const gm_option options[] = {
    {"nested", NULL, "use nested chains, which reach the top of the scale (the default)",
     gm_parse_switch, offsetof(settings, nested), .effect = GM_BY_VALUE},
    {"no-nested", NULL, "give a puzzle that needs them a lower bound, which is far quicker",
     gm_parse_switch, offsetof(settings, no_nested), .effect = GM_BY_VALUE},
    {"format", "csv|tsv|json|jsonl|line|grid|se",
     "a table (default: CSV), the rating or else the grade, the solve path in words, or the "
     "forum's PUZZLE ED=ER/EP/ED",
     gm_parse_format, offsetof(gm_run, format), GM_BY_VALUE, .in_run = true},
    {"steps", "FILE", "each solve path, as JSON Lines", gm_parse_text,
     offsetof(gm_run, pipeline.output[GM_EXTRA]), GM_BY_PRESENCE, .in_run = true},
    {0},
};

static void put_forum_line(gm_buffer *to, const gm_row *row);

/* Nested chains are the default. But a run that a release before 2.0 began, with no word of them in
 * its options, goes on without. */
static bool settle_nesting(gm_run *run, gm_failure *failure) {
    settings *own = run->own;
    if (own->nested && own->no_nested)
        return gm_fail(failure, "give --nested or --no-nested, not both");
    if (own->nested || own->no_nested || run->format == &gm_sinks[GM_SE])
        return true;
    own->no_nested = run->began_with && !strstr(run->began_with, "nested");
    gm_argument_named(run, own->no_nested ? "no-nested" : "nested")->given = "";
    return true;
}

static bool prepare(gm_run *run, gm_failure *failure) {
    if (!settle_nesting(run, failure))
        return false;
    run->question.takes_bounds = ((const settings *)run->own)->no_nested;
    if (run->format == &gm_sinks[GM_SE])
        run->table[GM_RESULTS].draw = put_forum_line;
    run->pipeline.largest_chunk = GM_RATED_CHUNK;
    return gm_prepare_interactive(run, failure);
}

typedef struct explanation {
    const gm_row *row;
    gm_buffer *json, *words; /* NULL if they are not wanted */
    unsigned steps;
    char rating[16]; /* spelled, for --format line */
} explanation;

static void take_step(void *context, const gm_step *step) {
    explanation *it = context;
    it->steps++;
    if (it->json) {
        gm_put_string(it->json, "{\"id\":");
        gm_put_count(it->json, it->row->record->id);
        gm_put_format(it->json, ",\"step\":%u,", it->steps);
        gm_put_step_members(it->json, step);
        gm_put_string(it->json, "}\n");
    }
    if (it->words) {
        gm_put_format(it->words, "# %3u. ", it->steps);
        gm_put_step_words(it->words, &it->row->puzzle.board->alphabet, step, "#      ");
    }
}

static void put_forum_line(gm_buffer *to, const gm_row *row) {
    const explanation *it = row->own;
    if (row->puzzle.cells) {
        gm_put_puzzle(to, &row->puzzle);
        gm_put_char(to, ' ');
    }
    gm_put_string(to, it ? "ED=" : gm_status_name(row->status));
    if (!it)
        return;
    gm_put_tenths(to, row->found->rating.tenths);
    gm_put_char(to, '/');
    gm_put_tenths(to, row->found->rating.pearl);
    gm_put_char(to, '/');
    gm_put_tenths(to, row->found->rating.diamond);
}

static void draw(gm_buffer *to, const gm_row *row) {
    const explanation *it = row->own;
    (row->puzzle.marks ? gm_draw_marked_row : gm_draw_row)(to, row);
    if (!it)
        return;
    const gm_rating *rating = &row->found->rating;
    if (!rating->technique) {
        gm_put_format(to, "# grade %s; only plain 9x9 has a solve path\n", row->found->grade->name);
        return;
    }
    gm_put_span(to, gm_contents(it->words));
    to->failed |= it->words->failed;
    gm_put_string(to, rating->is_exact ? "# rating "
                                       : "# no technique here goes further; rating at least ");
    gm_put_tenths(to, rating->tenths);
    gm_put_format(to, " (%s): %s\n", rating->technique, gm_grade_of(rating->tenths)->name);
}

static void count_rating(uint64_t *counter, const gm_findings *found) {
    if (found->grade)
        counter[GRADES + found->grade->strength]++;
    counter[LOWER_BOUNDS] += found->rating.technique && !found->rating.is_exact;
}

/* What was asked for that only a rating can give, or NULL. */
static const char *option_for_ratings(const gm_run *run) {
    if (run->pipeline.output[GM_EXTRA])
        return "--steps";
    return run->format == &gm_sinks[GM_SE] ? "--format se" : NULL;
}

/* It ends the run, unless that is interactive: there the puzzle is just malformed. */
static bool refuse_unrated(gm_worker *worker, gm_row row) {
    gm_failure *failure = &worker->chunk->failure;
    if (!worker->run->pipeline.is_interactive)
        return gm_fail(
            failure,
            "%s, line %" PRIu64 " is no plain 9x9, so it has a grade but no rating: leave out %s",
            gm_input_name(worker->chunk->input), row.record->line, option_for_ratings(worker->run));
    gm_emit(worker, &(gm_row){.record = row.record,
                              .status = GM_MALFORMED,
                              .detail = "only plain 9x9 has a rating"});
    return !gm_has_failed(failure);
}

/* What lasts from one row of a chunk to the next. */
typedef struct room {
    gm_buffer words; /* the steps that --format grid shows */
    gm_grader grader;
} room;

static bool rate_row(gm_worker *worker, gm_row row, room *kept) {
    const gm_run *run = worker->run;
    explanation it = {.row = &row,
                      .json =
                          run->pipeline.output[GM_EXTRA] ? &worker->chunk->rows[GM_EXTRA] : NULL,
                      .words = run->format == &gm_sinks[GM_GRID] ? &kept->words : NULL};
    gm_step_receiver receiver = {take_step, &it, &row.puzzle.board->alphabet};
    gm_findings found = gm_fresh_findings(worker, &row);
    kept->words.length = 0;
    found.grader = &kept->grader;
    row.found = &found;
    row.result = row.status == GM_UNIQUE ? &found.cost : NULL;
    if (row.status == GM_UNIQUE && gm_is_wanted(worker, &row)) {
        uint32_t needs = run->question.shown;
        if (it.json || it.words) { /* only a row that is kept has its steps told */
            found.receiver = &receiver;
            found.known &= ~(uint32_t)GM_NEEDS_RATING;
            needs |= GM_NEEDS_WHOLE_RATING;
        }
        if (!gm_find_out(worker, &row, needs))
            return false;
        found.receiver = NULL;
        if (run->format == &gm_sinks[GM_LINE] && found.rating.technique)
            snprintf(it.rating, sizeof it.rating, "%u.%u", found.rating.tenths / 10,
                     found.rating.tenths % 10);
        row.own = row.status == GM_UNIQUE ? &it : NULL;
        if (needs & GM_NEEDS_RATING)
            count_rating(worker->chunk->tally.counter, &found);
    }
    gm_emit(worker, &row);
    return !gm_has_failed(&worker->chunk->failure) && gm_flush_if_large(worker);
}

static bool rate_batch(gm_row_batch *batch, room *kept) {
    const gm_puzzles *puzzles = &batch->puzzles;
    bool is_refused = puzzles->count && option_for_ratings(batch->worker->run) &&
                      !gm_has_rating(puzzles->board->shape, gm_puzzle_at(puzzles, 0).rules);
    if (!is_refused && !gm_solve_rows(batch))
        return false;
    for (gm_row row; gm_next_puzzle_row(batch, &row);)
        if (!(is_refused ? refuse_unrated(batch->worker, row) : rate_row(batch->worker, row, kept)))
            return false;
    return true;
}

static void work(gm_worker *worker) {
    room kept = {0};
    for (gm_row_batch batch = {.worker = worker};
         gm_next_puzzles(&batch) && rate_batch(&batch, &kept);)
        continue;
    gm_buffer_free(&kept.words);
    gm_free_grader(&kept.grader);
}

static void tell_grades(const uint64_t *counter, gm_facts *facts) {
    gm_note_open(facts, "grades", '{');
    for (size_t i = 0; i < GM_GRADES; i++) {
        gm_tell_count(facts, gm_grades[i].name, "", counter[GRADES + i]);
        gm_put_format(&facts->text, " %s%s", gm_grades[i].name, i + 1 < GM_GRADES ? ", " : "; ");
    }
    gm_note_close(facts, '}');
}

static void summarise(const gm_run *run, gm_facts *facts) {
    const uint64_t *counter = run->outcome.tally.counter;
    if (!(run->question.shown & GM_NEEDS_RATING))
        return;
    if (run->question.shown & GM_NEEDS_WHOLE_RATING ||
        !(run->question.shown & (GM_NEEDS_PEARL | GM_NEEDS_DIAMOND)))
        tell_grades(counter, facts);
    gm_tell_rater(facts);
    gm_note_count(facts, "lower_bounds", counter[LOWER_BOUNDS]);
    if (!counter[LOWER_BOUNDS] ||
        !(run->question.takes_bounds || run->question.shown & GM_NEEDS_NESTING))
        return;
    gm_put_grouped(&facts->text, counter[LOWER_BOUNDS]);
    gm_put_format(&facts->text, " lower bound%s\n", counter[LOWER_BOUNDS] > 1 ? "s" : "");
}

GM_FOUND_COLUMN(static, line_column, rating, WORD, row->own && found->grade,
                found->rating.technique ? ((const explanation *)row->own)->rating
                                        : found->grade->name,
                .needs = GM_NEEDS_WHOLE_RATING | GM_NEEDS_NESTING);

static const gm_column *const columns[] = {
    GM_PUZZLE_COLUMNS,
    &gm_solution_column,
    &gm_time_ns_column,
    NULL,
};

const gm_command gm_rate_command = {
    .name = "rate",
    .purpose = "grade any puzzle, and rate plain 9x9 on the Sudoku Explainer scale",
    .about = "The rating is the dearest step of a path that always takes the cheapest technique.\n"
             "`pearl` is the dearest step up to the first digit, and `diamond` the first step.\n"
             "Pencilmarks and candidate grids are rated from their candidates.\n"
             "Other boards and variants have only a grade: the least strength of deduction that\n"
             "solves them.\n",
    .examples = "gridmill rate corpus.txt.gz --columns id,rating,grade,effort\n"
                "gridmill rate corpus.txt --where 'techniques has x-wing'\n"
                "gridmill rate killers.txt --where 'grade >= hard'\n"
                "gridmill rate hardest.txt --format se\n"
                "gridmill rate train.csv --steps traces.jsonl.gz -o ratings.csv\n"
                "gridmill rate --format grid -p 53..7.... 6..195... .98....6. 8...6...3 \\\n"
                "    4..8.3..1 7...2...6 .6....28. ...419..5 ....8..79\n",
    .options = options,
    .shared_options = (GM_ROW_FOR_EACH_GRID & ~GM_TAKES_FORMAT) | GM_TAKES_INTERACTIVE |
                      GM_TAKES_BUDGET | GM_TAKES_RULES,
    .own_size = sizeof(settings),
    .takes_marks = true,
    .columns = columns,
    .has_puzzle_rows = true,
    .may_skip_records = true,
    .default_columns = "id,puzzle,status,rating,bound,technique,grade,detail",
    .main_column = &line_column,
    .draw = draw,
    .prepare = prepare,
    .steps = {.parallel = work},
    .resumption = GM_RESUMES_FROM_COUNTERS,
    .summarise = summarise,
};
