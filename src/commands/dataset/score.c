/* The puzzles come through the pipeline; the ordered step reads the predictions beside them. */
#include <inttypes.h>

#include "base/escape.h"
#include "commands/common/puzzles.h"
#include "grid/validate.h"
#include "io/corpus.h"
#include "parse/puzzle.h"

enum { CORRECT = GM_OWN_COUNTERS, CELLS, CELLS_RIGHT, BLANKS, BLANKS_RIGHT };

typedef struct scorer {
    gm_input input; /* the predictions */
    gm_hints hints;
    gm_corpus corpus;
    gm_layout layout;
    gm_buffer text;
    gm_failure failure;
    bool is_open;
} scorer;

static const gm_option options[] = {
    {"predictions", "FILE", "one grid for each puzzle, in order", gm_parse_text,
     .offset = offsetof(scorer, input.path)},
    {0},
};

typedef struct mark {
    unsigned is_correct, cells_right;
} mark;

static bool prepare(gm_run *run, gm_failure *failure) {
    scorer *own = run->own;
    const gm_hints *given = &run->hints;
    gm_pipeline *pipeline = &run->pipeline;
    if (!own->input.path)
        return gm_fail(failure, "dataset score needs --predictions FILE");
    for (size_t i = 0; i < pipeline->input_count; i++)
        if (strcmp(pipeline->inputs[i].path, "-") == 0 && strcmp(own->input.path, "-") == 0)
            return gm_fail(failure,
                           "the puzzles and the predictions cannot both be standard input");
    run->solver.limit = 1;
    own->hints = (gm_hints){.field = given->answer_field,
                            .box = given->box,
                            .alphabet = given->alphabet,
                            .holds_predictions = true,
                            .wants_answers = !given->answer_field};
    own->is_open = true;
    if (!gm_corpus_open(&own->corpus, &own->input, &own->hints, pipeline->cancel, &own->failure))
        return gm_fail(failure, "%s", own->failure.message);
    /* Beside a puzzle, the prediction is the other grid. */
    own->layout = own->corpus.layout.answer.width ? gm_layout_of_answers(&own->corpus.layout)
                                                  : own->corpus.layout;
    return true;
}

static void release(gm_run *run) {
    scorer *own = run->own;
    if (own->is_open)
        gm_corpus_close(&own->corpus);
    gm_buffer_free(&own->text);
}

/* Keeps each record's row, with its puzzle and a solution, which is all blanks if there is none. */
static void work(gm_worker *worker) {
    gm_chunk *chunk = worker->chunk;
    gm_row *kept = chunk->kept;
    for (gm_puzzles batch = {.worker = worker}; gm_next_solved_puzzles(&batch);) {
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            if (row.puzzle) {
                row.puzzle = gm_keep(chunk, row.puzzle, batch.cells);
                row.solution =
                    gm_keep(chunk, batch.solutions + batch.index * batch.cells, batch.cells);
                if (!row.puzzle || !row.solution)
                    return;
            }
            kept[chunk->kept_count++] = row;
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

static void score_chunk(gm_worker *worker) {
    scorer *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    const gm_row *kept = chunk->kept;
    for (size_t i = 0; i < chunk->kept_count; i++) {
        char detail[GM_DETAIL_SIZE] = "the puzzle itself is malformed";
        gm_record prediction;
        gm_puzzle predicted;
        mark given = {0, 0};
        gm_row row = kept[i];
        if (!gm_corpus_read(&own->corpus, &prediction, 1, &own->text)) {
            gm_fail(&own->failure,
                    "unequal lengths: %s ends after %" PRIu64
                    " predictions, before the puzzles do (an empty line is no prediction)",
                    gm_input_name(&own->input), own->corpus.records);
            gm_fail(&chunk->failure, "%s", own->failure.message);
            return;
        }
        if (row.puzzle) {
            unsigned side = gm_side(row.board->shape);
            if (gm_read_grid_of_side(&own->layout, prediction.text, side, &predicted, detail))
                row.answer = predicted.cells;
            given = score(&chunk->tally, &row, row.answer);
        }
        row.status = row.answer ? GM_OK : GM_MALFORMED;
        row.detail = row.answer ? NULL : detail;
        row.own = &given;
        gm_emit(worker, &row);
    }
}

static void conclude(gm_worker *worker) {
    scorer *own = worker->run->own;
    uint64_t puzzles = own->corpus.records;
    if (gm_corpus_read(&own->corpus, &(gm_record){.id = 0}, 1, &own->text))
        gm_fail(&own->failure,
                "unequal lengths: %s has more predictions than the %" PRIu64 " puzzles",
                gm_input_name(&own->input), puzzles);
    if (gm_has_failed(&own->failure))
        gm_fail(&worker->chunk->failure, "%s", own->failure.message);
}

static void tell_share(gm_facts *facts, const char *key, const char *label, uint64_t part,
                       uint64_t whole) {
    gm_note_real(facts, key, (double)part / (double)whole);
    gm_put_format(&facts->text, "%s: %.2f%% (%" PRIu64 " of %" PRIu64 ")\n", label,
                  whole ? 100 * (double)part / (double)whole : 0, part, whole);
}

static void summarise(const gm_run *run, gm_facts *facts) {
    const scorer *own = run->own;
    gm_buffer layout = {0};
    gm_describe_layout(&own->layout, &layout);
    gm_note_text(facts, "predictions", gm_contents(&layout));
    gm_put_string(&facts->text, "predictions: ");
    gm_put_printable(&facts->text, gm_contents(&layout));
    gm_put_char(&facts->text, '\n');
    gm_buffer_free(&layout);
    const uint64_t *count = run->outcome.tally.counter;
    tell_share(facts, "exact_accuracy", "exact accuracy", count[CORRECT],
               count[GM_OK] + count[GM_MALFORMED]);
    tell_share(facts, "cell_accuracy", "cell accuracy", count[CELLS_RIGHT], count[CELLS]);
    tell_share(facts, "cell_accuracy_without_givens", "without the givens", count[BLANKS_RIGHT],
               count[BLANKS]);
}

GM_ROW_COLUMN(prediction, GRID, row->answer, gm_grid_in(row, row->answer));
GM_OWN_COLUMN(correct, COUNT, mark, own->is_correct);
GM_OWN_COLUMN(cells_right, COUNT, mark, own->cells_right);

static const gm_column *const columns[] = {
    GM_PUZZLE_COLUMNS, &prediction_column, &correct_column, &cells_right_column, NULL,
};

const gm_command gm_score_command = {
    .name = "dataset score",
    .purpose = "score a model's predictions",
    .operands = "--predictions FILE [FILE...]",
    .about =
        "Pairs puzzles and predictions in order. A prediction is correct if it obeys the rules\n"
        "and keeps the givens, so any right solution counts. An unreadable one is wrong.\n",
    .examples = "gridmill dataset score test.csv --predictions model.txt --summary accuracy.json\n",
    .options = options,
    .shared_options = GM_CHECKS_GRIDS | GM_WRITES_ROWS | GM_TAKES_ANSWER_FIELD,
    .own_size = sizeof(scorer),
    .columns = columns,
    .default_columns = "id,status,correct,cells_right,detail",
    .main_column = &correct_column,
    .prepare = prepare,
    .steps = {.parallel = work,
              .ordered = score_chunk,
              .conclude = conclude,
              .kept_size = sizeof(gm_row)},
    .summarise = summarise,
    .release = release,
};
