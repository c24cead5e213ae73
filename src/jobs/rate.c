#include "base/clock.h"
#include "jobs/drawing.h"
#include "jobs/jobs.h"
#include "jobs/puzzles.h"
#include "jobs/ratings.h"
#include "jobs/steps.h"
#include "rating/grade.h"

enum { WORDS = GM_AFTER_SOLVING };
enum { GRADES = GM_OWN_COUNTERS };

typedef struct explanation {
    gm_assessment assessment; /* first, for the columns */
    const gm_row *row;
    gm_buffer *json, *words; /* NULL if they are not wanted */
    unsigned steps;
} explanation;

static void take_step(void *context, const gm_step *step) {
    explanation *it = context;
    it->steps++;
    if (it->json)
        gm_put_step_json(it->json, it->row, it->steps, step);
    if (it->words)
        gm_put_step_words(it->words, it->row, it->steps, step);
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
    gm_put_rating(to, row);
    gm_put_format(to, " (%s): %s\n", rating->technique, gm_grade_of(rating->tenths)->name);
}

static bool rate_row(const gm_desk *desk, gm_row row) {
    const gm_settings *settings = desk->settings;
    explanation it = {.row = &row,
                      .json = settings->output[GM_EXTRA] ? &desk->chunk->rows[GM_EXTRA] : NULL,
                      .words = settings->format == GM_FORMAT_GRID ? &desk->worker->scratch[WORDS]
                                                                  : NULL};
    gm_result cost = {.time_ns = 0};
    desk->worker->scratch[WORDS].length = 0;
    if (row.status == GM_UNIQUE) {
        uint64_t started = gm_now_ns();
        if (!gm_assess(desk, row.puzzle, it.json, it.json || it.words ? take_step : NULL, &it,
                       &it.assessment))
            return false;
        row.own = &it;
        cost.time_ns = gm_now_ns() - started;
        row.result = &cost;
        if (it.assessment.rating.technique)
            desk->chunk->tally
                .counter[GRADES + (gm_grade_of(it.assessment.rating.tenths) - gm_grades)]++;
    }
    gm_emit(desk, &row);
    return gm_flush_if_large(desk->worker);
}

static void work(const gm_desk *desk) {
    for (gm_puzzles batch = {.desk = desk}; gm_next_puzzles(&batch);) {
        if (batch.cells == 81 && !gm_solve_puzzles(&batch))
            return;
        for (gm_row row; gm_next_puzzle_row(&batch, &row);) {
            if (batch.cells != 81) {
                gm_refuse_size(
                    desk, &row,
                    "the scale is for 9x9; with --box 3x3 other sizes are just malformed");
                return;
            }
            if (!rate_row(desk, row))
                return;
        }
    }
}

static bool summarise(const gm_task *task, const gm_outcome *outcome, gm_facts *facts) {
    if (!gm_columns_need_rating(task))
        return true;
    gm_note_open(facts, "grades", '{');
    for (size_t i = 0; i < GM_GRADES; i++) {
        gm_tell_count(facts, gm_grades[i].name, "", outcome->tally.counter[GRADES + i]);
        gm_put_format(&facts->text, " %s%s", gm_grades[i].name, i + 1 < GM_GRADES ? ", " : "; ");
    }
    gm_note_close(facts, '}');
    gm_tell_rater(facts);
    return true;
}

static const gm_column columns[] = {GM_PUZZLE_COLUMNS,
                                    {"solution", gm_put_solution},
                                    GM_RATING_COLUMNS,
                                    {"time_ns", gm_put_time},
                                    {NULL, NULL}};

const gm_recipe gm_rate_recipe = {
    .columns = columns,
    .default_columns = "id,puzzle,status,rating,bound,technique,grade,detail",
    .main_column = gm_put_rating,
    .draw = draw,
    .work = work,
    .summarise = summarise,
};
