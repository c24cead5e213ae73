/* The puzzles come through the pipeline; the ordered step reads the predictions beside them. */

#include "base/escape.h"
#include "commands/columns/labels.h"
#include "commands/columns/registry.h"
#include "commands/score/report.h"
#include "dataset/predictions.h"

typedef struct scorer {
    gm_predictions predictions;
    gm_texts paths;
    gm_pairing pairing;
    bool takes_bare_grids;
    const char *join, *by;

    gm_table label; /* the column of --by */
    gm_accuracy accuracy;
    gm_groups groups;
    gm_buffer waiting; /* of questions, while the predictions need the number of puzzles */
} scorer;

static bool parse_extract(const gm_argument *it, gm_buffer *expected) {
    *(bool *)it->setting = strcmp(it->option->name, "no-extract") == 0;
    return !*it->given || gm_expect(expected, "no value");
}

static const gm_option options[] = {
    {"predictions", "FILE", "the model's answers; repeat it for further samples or shards",
     gm_parse_texts, .offset = offsetof(scorer, paths)},
    {"extract", NULL, "take the final grid from free text (the default)", parse_extract,
     .offset = offsetof(scorer, takes_bare_grids)},
    {"no-extract", NULL, "take only an answer that is nothing but a grid", parse_extract,
     .offset = offsetof(scorer, takes_bare_grids)},
    {"join", "A[=B]", "pair by the puzzles' field A and the predictions' B (default: their ids)",
     gm_parse_text, .offset = offsetof(scorer, join)},
    {"by-position", NULL, "pair in order, whatever the ids", gm_parse_switch,
     .offset = offsetof(scorer, pairing.is_by_position)},
    {"by", "COLUMN", "accuracy for each value of ours, such as grade or clues, or of in.NAME",
     gm_parse_text, .offset = offsetof(scorer, by)},
    {0},
};

/* The own part of a row. */
typedef struct mark {

    gm_score score;
    uint64_t sample;
} mark;

typedef struct question {
    gm_row row; /* its solution is all blanks if there is none */
    mark mark;
} question;

/* Splits A=B into the puzzles' field and the predictions'. */
static bool read_join(gm_run *run, gm_failure *failure) {
    scorer *own = run->own;
    char *copy = gm_copy(&run->arena, own->join, strlen(own->join), failure);
    if (!copy)
        return false;
    char *sign = strchr(copy, '=');
    if (sign)
        *sign = '\0';
    own->pairing.join[0] = gm_carried_name(copy);
    own->pairing.join[1] = gm_carried_name(sign ? sign + 1 : copy);
    return true;
}

static bool prepare(gm_run *run, gm_failure *failure) {
    scorer *own = run->own;
    gm_pipeline *pipeline = &run->pipeline;
    if (!own->paths.count)
        return gm_fail(failure, "dataset score needs --predictions FILE");
    size_t piped = 0, piped_puzzles = 0;
    for (size_t i = 0; i < own->paths.count; i++)
        piped += strcmp(own->paths.text[i], "-") == 0;
    for (size_t i = 0; i < pipeline->input_count; i++)
        piped_puzzles += strcmp(pipeline->inputs[i].path, "-") == 0;
    if (piped && piped_puzzles)
        return gm_fail(failure, "the puzzles and the predictions cannot both be standard input");
    if (piped > 1)
        return gm_fail(failure, "only one file of predictions can be standard input");
    if ((own->join && !read_join(run, failure)) ||
        (own->by && !gm_choose_label(run, &own->label, "--by", own->by, failure)))
        return false;
    /* Scoring needs no proof, but the columns of the registry do. */
    run->solver.limit =
        gm_needs_of(&own->label) || run->question.shown || gm_needs_of(&run->question.tested) ? 2
                                                                                              : 1;
    own->pairing.paths = own->paths.text;
    own->pairing.path_count = own->paths.count;
    own->pairing.extracts = !own->takes_bare_grids;
    return gm_predictions_open(&own->predictions, own->pairing, &run->hints, pipeline->cancel,
                               failure);
}

static void release(gm_run *run) {
    scorer *own = run->own;
    gm_predictions_close(&own->predictions);
    gm_accuracy_free(&own->accuracy);
    gm_buffer_free(&own->waiting);
    gm_groups_free(&own->groups);
}

static void work(gm_worker *worker) {
    const scorer *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    for (gm_row_batch batch = {.worker = worker}; gm_next_solved_puzzles(&batch);) {
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            question *it = (question *)chunk->kept + chunk->kept_count;
            if (!gm_find_labels(&batch, &own->label, &row) ||
                !gm_find_out(worker, &row, worker->run->question.needs))
                return;
            row.search = NULL;
            if (row.puzzle.cells) {
                row.puzzle.cells = gm_keep(chunk, row.puzzle.cells, batch.cells);
                row.solution =
                    gm_keep(chunk, batch.solutions + batch.index * batch.cells, batch.cells);
                if (!row.puzzle.cells || !row.solution)
                    return;
            }
            it->row = row;
            chunk->kept_count++;
        }
    }
}

/* Writes a row for each prediction, or one that says there is none. */
static bool score_question(gm_worker *worker, question *it) {
    scorer *own = worker->run->own;
    gm_failure *failure = &worker->chunk->failure;
    const gm_attempts *attempts = &own->predictions.attempts;
    it->row.own = &it->mark;
    gm_row row = it->row;
    gm_asked asked = {row.input,  row.layout,   row.record,
                      row.puzzle, row.solution, row.status == GM_GAVE_UP};
    if (!gm_predictions_seek(&own->predictions, asked, failure))
        return false;
    for (gm_scored_answer answer; gm_score_next_prediction(&own->predictions, &answer, failure);) {
        row.answer = answer.is_read ? answer.cells : NULL;
        row.status = !answer.is_read ? GM_MALFORMED : asked.gave_up ? GM_GAVE_UP : GM_OK;
        row.detail = answer.is_read ? NULL : answer.detail;
        it->mark.score = answer.score;
        it->mark.sample = attempts->count;
        gm_emit(worker, &row);
    }
    if (gm_has_failed(failure))
        return false;
    gm_add_attempts(&own->accuracy, attempts);
    if (own->by && !gm_find_out(worker, &it->row, gm_needs_of(&own->label)))
        return false;
    return !own->by ||

           gm_add_to_group(&own->groups, gm_text_of_value(&own->label, 0, &it->row, &worker->field),
                           attempts, failure);
}

static const void *outlast_chunk(gm_worker *worker, const void *bytes, size_t length) {
    return bytes ? gm_copy(&worker->run->arena, bytes, length, &worker->chunk->failure) : NULL;
}

/* What the findings point to is worked out again. */
static gm_findings *outlast_findings(gm_worker *worker, const gm_row *row) {
    gm_findings found = *row->found;
    found.memory = &worker->run->arena;
    found.solution = found.solution ? row->solution : NULL;
    found.known &= ~(uint32_t)GM_NEEDS_ANALYSIS;
    found.analysis = (gm_analysis){0};
    return gm_copy(found.memory, &found, sizeof found, &worker->chunk->failure);
}

/* Keeps a chunk's questions until the end, with copies of all that they point to. */
static void postpone_chunk(gm_worker *worker) {
    scorer *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    const gm_layout *layout = outlast_chunk(worker, &chunk->layout, sizeof *layout);
    question *kept = chunk->kept;
    for (question *it = kept; it < kept + chunk->kept_count; it++) {
        gm_row *row = &it->row;
        gm_record record = *row->record;
        size_t length = gm_length(record.text),
               cells = row->puzzle.cells ? gm_cells(row->puzzle.board->shape) : 0;
        if (!(record.text.at = outlast_chunk(worker, record.text.at, length)))
            return;
        record.text.end = record.text.at + length;
        row->layout = layout;
        row->record = outlast_chunk(worker, &record, sizeof record);
        row->puzzle.board = outlast_chunk(worker, row->puzzle.board, sizeof *row->puzzle.board);
        row->puzzle.cells = outlast_chunk(worker, row->puzzle.cells, cells);
        row->solution = outlast_chunk(worker, row->solution, cells);
        if (row->puzzle.rules)
            row->puzzle.rules =
                gm_copy_rules(&worker->run->arena, row->puzzle.rules, &worker->chunk->failure);
        row->found = outlast_findings(worker, row);
        row->result = outlast_chunk(worker, row->result, sizeof *row->result);
        gm_put(&own->waiting, it, sizeof *it);
    }
    if (own->waiting.failed)
        gm_fail_memory(&chunk->failure);
}

static void score_chunk(gm_worker *worker) {
    scorer *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    question *kept = chunk->kept;
    if (gm_needs_total(&own->predictions)) {
        postpone_chunk(worker);
        return;
    }
    for (question *it = kept; it < kept + chunk->kept_count && score_question(worker, it); it++)
        continue;
}

static void conclude(gm_worker *worker) {
    scorer *own = worker->run->own;
    own->predictions.total = own->waiting.length / sizeof(question);
    for (size_t i = 0; i < own->predictions.total; i++)
        if (!score_question(worker, (question *)own->waiting.data + i))
            return;
    gm_predictions_finish(&own->predictions, &worker->chunk->failure);
    gm_sort_groups(&own->groups);
}

static void summarise(const gm_run *run, gm_facts *facts) {
    const scorer *own = run->own;
    gm_buffer layout = {0};
    gm_describe_predictions(&own->predictions, &layout);
    gm_note_text(facts, "predictions", gm_contents(&layout));
    gm_put_string(&facts->text, "predictions: ");
    gm_put_printable(&facts->text, gm_contents(&layout));
    gm_put_char(&facts->text, '\n');
    gm_buffer_free(&layout);
    gm_tell_accuracy(facts, &own->accuracy);
    if (own->predictions.unmatched) {
        gm_tell_count(facts, "unmatched", "predictions for other puzzles, which are left out: ",
                      own->predictions.unmatched);
        gm_put_char(&facts->text, '\n');
    } else {
        gm_note_count(facts, "unmatched", 0);
    }
    if (!own->by)
        return;
    gm_put_string(&facts->text, "exact accuracy by group:\n");
    gm_note_open(facts, "groups", '{');
    const gm_group *group;
    for (size_t i = 0; (group = gm_group_at(&own->groups, i)) != NULL; i++)
        gm_tell_group(facts, group->name, &group->accuracy);
    gm_note_close(facts, '}');
}

GM_ROW_COLUMN(prediction, GRID, row->answer, gm_grid_in(row, row->answer));
GM_OWN_COLUMN(correct, COUNT, mark, own->score.is_correct);
GM_DEFINE_COLUMN(static, cells_right_column, cells_right, COUNT, mark, own && !own->score.gave_up,
                 own->score.cells_right);
GM_OWN_COLUMN(sample, COUNT, mark, own->sample);

static const gm_column *const columns[] = {
    GM_PUZZLE_COLUMNS,   &prediction_column, &correct_column,
    &cells_right_column, &sample_column,     NULL,
};

const gm_command gm_score_command = {
    .name = "dataset score",
    .purpose = "score a model's predictions",
    .operands = "--predictions FILE [FILE...]",
    .about = "A prediction is correct if it obeys the rules and keeps the givens, so any right\n"
             "solution counts. One that is unreadable or missing is wrong.\n",
    .examples = "gridmill dataset score test.csv --predictions model.txt --summary accuracy.json\n"
                "gridmill dataset score test.jsonl --predictions samples.jsonl --by grade\n",
    .options = options,
    .shared_options =
        GM_CHECKS_GRIDS | GM_WRITES_ROWS | GM_TAKES_RULES | GM_TAKES_ANSWER_FIELD | GM_TAKES_BUDGET,
    .own_size = sizeof(scorer),
    .columns = columns,
    .has_puzzle_rows = true,
    .default_columns = "id,status,correct,cells_right,detail",
    .main_column = &correct_column,
    .prepare = prepare,
    .steps = {.parallel = work,
              .ordered = score_chunk,
              .conclude = conclude,
              .kept_size = sizeof(question)},
    .summarise = summarise,
    .release = release,
};
