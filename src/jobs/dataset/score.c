/* The puzzles come through the pipeline; the ordered step reads the predictions beside them. */
#include <inttypes.h>

#include "base/escape.h"
#include "grid/validate.h"
#include "io/corpus.h"
#include "jobs/jobs.h"
#include "jobs/puzzles.h"
#include "parse/puzzle.h"

enum { CORRECT = GM_OWN_COUNTERS, CELLS, CELLS_RIGHT, BLANKS, BLANKS_RIGHT };

typedef struct scorer {
    gm_input input;
    gm_hints hints;
    gm_corpus corpus;
    gm_layout layout;
    gm_buffer text;
    gm_failure failure;
    bool is_open;
} scorer;

typedef struct mark {
    unsigned is_correct, cells_right;
} mark;

static bool prepare(gm_task *task, gm_plan *plan, gm_job *job, gm_failure *failure) {
    (void)job;
    scorer *own = task->own;
    const gm_hints *given = &task->settings->hints;
    own->input.path = task->settings->predictions;
    plan->other_inputs = &own->input;
    plan->other_input_count = 1;
    own->hints = (gm_hints){.field = given->answer_field,
                            .box = given->box,
                            .alphabet = given->alphabet,
                            .holds_predictions = true,
                            .wants_answers = !given->answer_field};
    own->is_open = true;
    if (!gm_corpus_open(&own->corpus, &own->input, &own->hints, plan->cancel, &own->failure))
        return gm_fail(failure, "%s", own->failure.message);
    /* Beside a puzzle, the prediction is the other grid. */
    own->layout = own->corpus.layout.answer.width ? gm_layout_of_answers(&own->corpus.layout)
                                                  : own->corpus.layout;
    return true;
}

static void release(gm_task *task) {
    scorer *own = task->own;
    if (own->is_open)
        gm_corpus_close(&own->corpus);
    gm_buffer_free(&own->text);
}

/* Notes each record's side, which is 0 if it is malformed, and then its puzzle and a solution. */
static void work(const gm_desk *desk) {
    gm_buffer *notes = &desk->chunk->notes;
    for (gm_puzzles batch = {.desk = desk}; gm_next_puzzles(&batch);) {
        batch.options.limit = 1;
        if (!gm_solve_puzzles(&batch))
            return;
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            gm_put_char(notes, (char)(row.puzzle ? gm_side(row.board->shape) : 0));
            if (row.puzzle) {
                gm_put(notes, row.puzzle, batch.cells);
                gm_put(notes, batch.solutions + batch.index * batch.cells, batch.cells);
            }
        }
    }
}

/* Any right solution counts whole; a wrong one is compared with the solver's. */
static mark score(gm_tally *tally, const gm_row *row, const uint8_t *predicted) {
    gm_shape shape = row->board->shape;
    mark given = {predicted && gm_is_solution(shape, row->puzzle, predicted), 0};
    for (unsigned cell = 0; cell < gm_cells(shape); cell++) {
        uint8_t expected = row->puzzle[cell] ? row->puzzle[cell] : row->solution[cell];
        bool is_right = given.is_correct || (predicted && expected && predicted[cell] == expected);
        given.cells_right += is_right;
        tally->counter[BLANKS] += !row->puzzle[cell];
        tally->counter[BLANKS_RIGHT] += !row->puzzle[cell] && is_right;
    }
    tally->counter[CORRECT] += given.is_correct;
    tally->counter[CELLS] += gm_cells(shape);
    tally->counter[CELLS_RIGHT] += given.cells_right;
    return given;
}

static void score_chunk(const gm_desk *desk) {
    scorer *own = desk->task->own;
    gm_chunk *chunk = desk->chunk;
    const gm_record *record = chunk->records;
    for (gm_span notes = gm_contents(&chunk->notes); notes.at < notes.end; record++) {
        char detail[GM_DETAIL_SIZE] = "the puzzle itself is malformed";
        gm_record prediction;
        gm_puzzle predicted;
        mark given = {0, 0};
        unsigned side = (uint8_t)*notes.at++;
        gm_row row = {.chunk = chunk,
                      .record = record,
                      .status = GM_MALFORMED,
                      .detail = detail,
                      .own = &given};
        if (!gm_corpus_read(&own->corpus, &prediction, 1, &own->text)) {
            gm_fail(&own->failure,
                    "unequal lengths: %s ends after %" PRIu64
                    " predictions, before the puzzles do (an empty line is no prediction)",
                    gm_input_name(&own->input), own->corpus.records);
            gm_fail(&chunk->failure, "%s", own->failure.message);
            return;
        }
        if (side) {
            row.board = &chunk->layout.board[side];
            row.puzzle = (const uint8_t *)notes.at;
            row.solution = row.puzzle + side * side;
            notes.at += 2 * side * side;
            row.answer =
                gm_read_grid_of_side(&own->layout, prediction.text, side, &predicted, detail)
                    ? predicted.cells
                    : NULL;
            row.status = row.answer ? GM_OK : GM_MALFORMED;
            row.detail = row.answer ? NULL : detail;
            given = score(&chunk->tally, &row, row.answer);
        }
        gm_emit(desk, &row);
    }
}

static void conclude(const gm_desk *desk) {
    scorer *own = desk->task->own;
    uint64_t puzzles = own->corpus.records;
    if (gm_corpus_read(&own->corpus, &(gm_record){.id = 0}, 1, &own->text))
        gm_fail(&own->failure,
                "unequal lengths: %s has more predictions than the %" PRIu64 " puzzles",
                gm_input_name(&own->input), puzzles);
    if (gm_has_failed(&own->failure))
        gm_fail(&desk->chunk->failure, "%s", own->failure.message);
}

static void tell_share(gm_facts *facts, const char *key, const char *label, uint64_t part,
                       uint64_t whole) {
    gm_note_real(facts, key, (double)part / (double)whole);
    gm_put_format(&facts->text, "%s: %.2f%% (%" PRIu64 " of %" PRIu64 ")\n", label,
                  whole ? 100 * (double)part / (double)whole : 0, part, whole);
}

static bool summarise(const gm_task *task, const gm_outcome *outcome, gm_facts *facts) {
    const scorer *own = task->own;
    gm_buffer layout = {0};
    gm_describe_layout(&own->layout, &layout);
    gm_note_text(facts, "predictions", gm_contents(&layout));
    gm_put_string(&facts->text, "predictions: ");
    gm_put_printable(&facts->text, gm_contents(&layout));
    gm_put_char(&facts->text, '\n');
    gm_buffer_free(&layout);
    const uint64_t *count = outcome->tally.counter;
    tell_share(facts, "exact_accuracy", "exact accuracy", count[CORRECT],
               count[GM_OK] + count[GM_MALFORMED]);
    tell_share(facts, "cell_accuracy", "cell accuracy", count[CELLS_RIGHT], count[CELLS]);
    tell_share(facts, "cell_accuracy_without_givens", "without the givens", count[BLANKS_RIGHT],
               count[BLANKS]);
    return true;
}

static void put_correct(gm_buffer *to, const gm_row *row) {
    gm_put_count(to, ((const mark *)row->own)->is_correct);
}

static void put_cells_right(gm_buffer *to, const gm_row *row) {
    gm_put_count(to, ((const mark *)row->own)->cells_right);
}

static const gm_column columns[] = {
    GM_PUZZLE_COLUMNS,
    {"prediction", gm_put_answer},
    {"correct", put_correct},
    {"cells_right", put_cells_right},
    {NULL, NULL},
};

const gm_recipe gm_score_recipe = {
    .columns = columns,
    .default_columns = "id,status,correct,cells_right,detail",
    .main_column = put_correct,
    .own_size = sizeof(scorer),
    .prepare = prepare,
    .work = work,
    .in_order = score_chunk,
    .conclude = conclude,
    .summarise = summarise,
    .release = release,
};
