#include "base/clock.h"
#include "commands/common/interactive.h"
#include "commands/common/puzzles.h"
#include "commands/common/ratings.h"
#include "grid/units.h"
#include "rating/grade.h"

enum { GRADES = GM_OWN_COUNTERS };

static const gm_option options[] = {
    {"steps", "FILE", "each solve path, as JSON Lines", gm_parse_text,
     offsetof(gm_run, pipeline.output[GM_EXTRA]), GM_BY_PRESENCE, .in_run = true},
    {0},
};

/* A board of another size ends a batch, but must not end a dialogue. There it is malformed. */
static bool prepare(gm_run *run, gm_failure *failure) {
    if (!run->pipeline.is_interactive)
        return true;
    unsigned side = gm_side(run->hints.box) ? gm_side(run->hints.box) : gm_hinted_side(&run->hints);
    if (side && side != 9)
        return gm_fail(failure, "only 9x9 puzzles can be rated");
    run->hints.box = gm_shape_of_side(9);
    return gm_prepare_interactive(run, failure);
}

typedef struct explanation {
    gm_assessment assessment; /* first, for the columns */
    const gm_row *row;
    gm_buffer *json, *words; /* NULL if they are not wanted */
    unsigned steps;
} explanation;

static void put_cell(gm_buffer *to, size_t cell) {
    gm_put(to, (char[]){'r', (char)('1' + cell / 9), 'c', (char)('1' + cell % 9)}, 4);
}

static unsigned digits_at(const gm_step *step, size_t cell, bool are_placed) {
    return are_placed ? 1U << step->placed[cell] >> 1 : step->eliminated[cell];
}

static void put_json_list(gm_buffer *to, const gm_step *step, bool are_placed) {
    const char *separator = "";
    for (size_t cell = 0; cell < 81; cell++) {
        FOR_EACH_BIT (digit, digits_at(step, cell, are_placed)) {
            gm_put_string(to, separator);
            gm_put_string(to, "{\"cell\":\"");
            put_cell(to, cell);
            gm_put_string(to, "\",\"digit\":");
            gm_put_count(to, digit + 1);
            gm_put_char(to, '}');
            separator = ",";
        }
    }
}

static void put_step_json(gm_buffer *to, const gm_row *row, unsigned number, const gm_step *step) {
    gm_put_string(to, "{\"id\":");
    gm_put_count(to, row->record->id);
    gm_put_format(to, ",\"step\":%u,\"technique\":\"%s\",\"rating\":", number, step->technique);
    gm_put_tenths(to, step->tenths);
    gm_put_string(to, ",\"cells\":[");
    for (size_t cell = 0, listed = 0; cell < 81; cell++) {
        if (!step->in_pattern[cell])
            continue;
        gm_put_string(to, listed++ ? ",\"" : "\"");
        put_cell(to, cell);
        gm_put_char(to, '"');
    }
    gm_put_string(to, "],\"placements\":[");
    put_json_list(to, step, true);
    gm_put_string(to, "],\"eliminations\":[");
    put_json_list(to, step, false);
    gm_put_string(to, "]}\n");
}

/* "r1c1 is not 2 or 3, r1c2 is not 2". Returns what goes before the next such clause. */
static const char *put_clauses(gm_buffer *to, const gm_row *row, const gm_step *step,
                               bool are_placed, const char *separator) {
    for (size_t cell = 0; cell < 81; cell++) {
        unsigned digits = digits_at(step, cell, are_placed);
        if (!digits)
            continue;
        gm_put_string(to, separator);
        put_cell(to, cell);
        const char *link = are_placed ? " is " : " is not ";
        FOR_EACH_BIT (digit, digits) {
            gm_put_format(to, "%s%c", link, row->board->alphabet.symbol[digit + 1]);
            link = " or ";
        }
        separator = ", ";
    }
    return separator;
}

static void put_step_words(gm_buffer *to, const gm_row *row, unsigned number, const gm_step *step) {
    const char *separator = " at ";
    gm_put_format(to, "# %3u. %s (", number, step->technique);
    gm_put_tenths(to, step->tenths);
    gm_put_char(to, ')');
    for (size_t cell = 0; cell < 81; cell++) {
        if (step->in_pattern[cell] && !step->placed[cell]) {
            gm_put_string(to, separator);
            put_cell(to, cell);
            separator = " ";
        }
    }
    separator = put_clauses(to, row, step, false, ": ");
    put_clauses(to, row, step, true, separator);
    gm_put_char(to, '\n');
}

static void take_step(void *context, const gm_step *step) {
    explanation *it = context;
    it->steps++;
    if (it->json)
        put_step_json(it->json, it->row, it->steps, step);
    if (it->words)
        put_step_words(it->words, it->row, it->steps, step);
}

static void draw(gm_buffer *to, const gm_row *row) {
    const explanation *it = row->own;
    gm_draw_row(to, row);
    if (!it)
        return;
    const gm_rating *rating = &it->assessment.rating;
    gm_put_span(to, gm_contents(it->words));
    to->failed |= it->words->failed;
    gm_put_string(to, rating->is_exact ? "# rating "
                                       : "# no technique here goes further; rating at least ");
    gm_put_tenths(to, rating->tenths);
    gm_put_format(to, " (%s): %s\n", rating->technique, gm_grade_of(rating->tenths)->name);
}

/* `words` is room for the steps that --format grid shows. */
static bool rate_row(gm_worker *worker, gm_row row, gm_buffer *words) {
    const gm_run *run = worker->run;
    explanation it = {.row = &row,
                      .json =
                          run->pipeline.output[GM_EXTRA] ? &worker->chunk->rows[GM_EXTRA] : NULL,
                      .words = run->format == &gm_sinks[GM_GRID] ? words : NULL};
    gm_result cost = {.time_ns = 0};
    words->length = 0;
    if (row.status == GM_UNIQUE) {
        uint64_t started = gm_now_ns();
        if (!gm_assess(worker, row.puzzle, it.json || it.words ? take_step : NULL, &it,
                       &it.assessment))
            return false;
        row.own = &it;
        cost.time_ns = gm_now_ns() - started;
        row.result = &cost;
        if (it.assessment.rating.technique)
            worker->chunk->tally
                .counter[GRADES + (gm_grade_of(it.assessment.rating.tenths) - gm_grades)]++;
    }
    gm_emit(worker, &row);
    return gm_flush_if_large(worker);
}

static bool rate_batch(gm_puzzles *batch, gm_buffer *words) {
    if (batch->cells == 81 && !gm_solve_puzzles(batch))
        return false;
    for (gm_row row; gm_next_puzzle_row(batch, &row);) {
        if (batch->cells != 81)
            return gm_refuse_size(
                batch->worker, &row,
                "the scale is for 9x9; with --box 3x3 other sizes are just malformed");
        if (!rate_row(batch->worker, row, words))
            return false;
    }
    return true;
}

static void work(gm_worker *worker) {
    gm_buffer words = {0};
    for (gm_puzzles batch = {.worker = worker};
         gm_next_puzzles(&batch) && rate_batch(&batch, &words);)
        continue;
    gm_buffer_free(&words);
}

static void summarise(const gm_run *run, gm_facts *facts) {
    if (!gm_columns_need_rating(run))
        return;
    gm_note_open(facts, "grades", '{');
    for (size_t i = 0; i < GM_GRADES; i++) {
        gm_tell_count(facts, gm_grades[i].name, "", run->outcome.tally.counter[GRADES + i]);
        gm_put_format(&facts->text, " %s%s", gm_grades[i].name, i + 1 < GM_GRADES ? ", " : "; ");
    }
    gm_note_close(facts, '}');
    gm_tell_rater(facts);
}

static const gm_column *const columns[] = {
    GM_PUZZLE_COLUMNS, &gm_solution_column, GM_RATING_COLUMNS, &gm_time_ns_column, NULL,
};

const gm_command gm_rate_command = {
    .name = "rate",
    .purpose = "rate 9x9 puzzles on the Sudoku Explainer scale",
    .about = "The rating is the dearest step of a path that always takes the cheapest technique.\n"
             "Beyond the techniques here it is a lower bound, and `bound` says so.\n",
    .examples = "gridmill rate corpus.txt.gz --columns id,rating,grade,effort\n"
                "gridmill rate train.csv --steps traces.jsonl.gz -o ratings.csv\n"
                "gridmill rate --format grid -p 53..7.... 6..195... .98....6. 8...6...3 \\\n"
                "    4..8.3..1 7...2...6 .6....28. ...419..5 ....8..79\n",
    .options = options,
    .shared_options = GM_ROW_FOR_EACH_GRID | GM_TAKES_INTERACTIVE,
    .columns = columns,
    .default_columns = "id,puzzle,status,rating,bound,technique,grade,detail",
    .main_column = &gm_rating_column,
    .draw = draw,
    .prepare = prepare,
    .steps = {.parallel = work},
    .resumption = GM_RESUMES_FROM_COUNTERS,
    .summarise = summarise,
};
