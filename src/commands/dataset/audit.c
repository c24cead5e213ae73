#include <inttypes.h>
#include <stdio.h>

#include "canon/minlex.h"
#include "commands/common/puzzles.h"
#include "grid/clash_words.h"
#include "grid/validate.h"
#include "parse/puzzle.h"

typedef enum finding {
    MALFORMED,
    INVALID,
    UNSOLVABLE,
    MULTIPLE,
    WRONG_ANSWER,
    DUPLICATE,
    LEAK,
    FINDINGS
} finding;

static const char *const finding_names[FINDINGS] = {
    "malformed", "invalid", "unsolvable", "multiple", "wrong_answer", "duplicate", "leak"};

enum { ANSWERS = GM_OWN_COUNTERS + FINDINGS, COMPARED_AS_TEXT, LINE_BITS = 44, BAR_WIDTH = 40 };

typedef struct auditor {
    uint64_t with_clues[GM_MAX_CELLS + 1];
} auditor;

/* What a record shows by itself. */
typedef struct examination {
    gm_key key; /* zero if it is malformed */
    unsigned clues;
    const char *detail[DUPLICATE]; /* by finding; NULL where there is none */
} examination;

/* Returns false, and says why, if a stored answer is no solution of the puzzle. */
static bool check_answer(gm_worker *worker, const gm_layout *answers, const gm_row *row,
                         char *detail) {
    gm_shape shape = row->board->shape;
    unsigned side = gm_side(shape);
    gm_puzzle answer;
    if (!gm_has_answer(&worker->chunk->layout, row->record->text))
        return true;
    worker->chunk->tally.counter[ANSWERS]++;
    if (!gm_read_grid_of_side(answers, row->record->text, side, &answer, detail))
        return false;
    for (unsigned cell = 0; cell < side * side; cell++)
        if (!answer.cells[cell] || (row->puzzle[cell] && row->puzzle[cell] != answer.cells[cell]))
            return gm_refuse(detail, "r%uc%u %s", cell / side + 1, cell % side + 1,
                             answer.cells[cell] ? "differs from the given" : "is blank");
    if (!gm_has_clash(shape, answer.cells))
        return true;
    gm_describe_first_clash(row->board, answer.cells, detail);
    return false;
}

static examination examine(gm_worker *worker, const gm_layout *answers, const gm_row *row) {
    gm_chunk *chunk = worker->chunk;
    examination found = {.clues = 0};
    char detail[GM_DETAIL_SIZE];
    if (!row->puzzle) {
        found.detail[MALFORMED] = gm_keep(chunk, row->detail, strlen(row->detail));
        return found;
    }
    if (row->status == GM_INVALID) {
        gm_describe_first_clash(row->board, row->puzzle, detail);
        found.detail[INVALID] = gm_keep(chunk, detail, strlen(detail));
    } else if (!row->solution) {
        found.detail[UNSOLVABLE] = "no solution";
    } else if (row->status != GM_UNIQUE) {
        found.detail[MULTIPLE] = "two solutions or more";
    }
    if (row->solution && !check_answer(worker, answers, row, detail))
        found.detail[WRONG_ANSWER] = gm_keep(chunk, detail, strlen(detail));
    gm_shape shape = row->board->shape;
    chunk->tally.counter[COMPARED_AS_TEXT] += !gm_has_minlex(shape);
    bool has_class = gm_has_minlex(shape) && row->status != GM_INVALID;
    found.key = (has_class ? gm_class_key : gm_text_key)(shape, row->puzzle);
    found.clues = gm_count_clues(shape, row->puzzle);
    return found;
}

static void work(gm_worker *worker) {
    examination *kept = worker->chunk->kept;
    gm_layout answers = gm_layout_of_answers(&worker->chunk->layout);
    for (gm_puzzles batch = {.worker = worker}; gm_next_solved_puzzles(&batch);) {
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            gm_count_row(worker, &row);
            kept[worker->chunk->kept_count++] = examine(worker, &answers, &row);
        }
    }
}

static void write_finding(gm_worker *worker, const gm_record *record, finding kind,
                          const char *detail) {
    gm_row row = gm_row_of(worker->chunk, record, GM_OK);
    row.detail = detail;
    row.own = finding_names[kind];
    worker->chunk->tally.counter[GM_OWN_COUNTERS + kind]++;
    gm_write_row(worker, GM_RESULTS, &row);
}

static void look_for_repeat(gm_worker *worker, const gm_record *record, gm_key key) {
    const gm_input *inputs = worker->run->pipeline.inputs;
    uint64_t input = (uint64_t)(worker->chunk->input - inputs);
    uint64_t first = input << LINE_BITS | record->line;
    if (gm_remember(worker, key, &first) != GM_KNOWN)
        return;
    gm_buffer detail = {0};
    bool is_leak = first >> LINE_BITS != input;
    gm_put_format(&detail, "the same puzzle as line %" PRIu64, first % ((uint64_t)1 << LINE_BITS));
    if (is_leak)
        gm_put_format(&detail, " of %s", gm_input_name(&inputs[first >> LINE_BITS]));
    write_finding(worker, record, is_leak ? LEAK : DUPLICATE, gm_buffer_string(&detail));
    gm_buffer_free(&detail);
}

static void compare(gm_worker *worker) {
    auditor *own = worker->run->own;
    const gm_chunk *chunk = worker->chunk;
    const examination *kept = chunk->kept;
    worker->run->seen.has_values = true; /* the input and the line of each */
    for (size_t i = 0; i < chunk->kept_count; i++) {
        for (finding kind = 0; kind < GM_COUNT(kept[i].detail); kind++)
            if (kept[i].detail[kind])
                write_finding(worker, &chunk->records[i], kind, kept[i].detail[kind]);
        if (kept[i].key.low) {
            own->with_clues[kept[i].clues]++;
            look_for_repeat(worker, &chunk->records[i], kept[i].key);
        }
    }
}

static void note_clues(const auditor *own, gm_facts *facts) {
    uint64_t most = 1;
    for (size_t clues = 0; clues <= GM_MAX_CELLS; clues++)
        most = own->with_clues[clues] > most ? own->with_clues[clues] : most;
    gm_note_open(facts, "clues", '{');
    for (size_t clues = 0; clues <= GM_MAX_CELLS; clues++) {
        char key[8];
        if (!own->with_clues[clues])
            continue;
        snprintf(key, sizeof key, "%zu", clues);
        gm_put_format(&facts->text, "%5zu clues ", clues);
        for (uint64_t i = 0; i < BAR_WIDTH; i++)
            gm_put_char(&facts->text, i * most < own->with_clues[clues] * BAR_WIDTH ? '#' : ' ');
        gm_tell_count(facts, key, " ", own->with_clues[clues]);
        gm_put_char(&facts->text, '\n');
    }
    gm_note_close(facts, '}');
}

static void summarise(const gm_run *run, gm_facts *facts) {
    const uint64_t *counter = run->outcome.tally.counter;
    uint64_t findings = 0;
    note_clues(run->own, facts);
    gm_tell_count(facts, "answers_checked", "stored answers checked: ", counter[ANSWERS]);
    if (counter[COMPARED_AS_TEXT])
        gm_tell_count(facts, "compared_as_text",
                      "\ntoo large for classes, so compared as text: ", counter[COMPARED_AS_TEXT]);
    gm_put_string(&facts->text, "\nfindings:");
    gm_note_open(facts, "findings", '{');
    for (size_t kind = 0; kind < FINDINGS; kind++) {
        uint64_t count = counter[GM_OWN_COUNTERS + kind];
        gm_note_count(facts, finding_names[kind], count);
        if (count)
            gm_put_format(&facts->text, "%s %" PRIu64 " %s", findings ? "," : "", count,
                          finding_names[kind]);
        findings += count;
    }
    gm_note_close(facts, '}');
    gm_put_string(&facts->text, findings ? "\n" : " none\n");
    facts->check_failed = findings;
}

GM_OWN_COLUMN(finding, WORD, char, own);

static const gm_column *const columns[] = {
    &gm_id_column, &gm_file_column, &gm_line_column, &finding_column, &gm_detail_column, NULL,
};

const gm_command gm_audit_command = {
    .name = "dataset audit",
    .purpose = "find what is wrong with a data set",
    .about =
        "Writes a row for each finding, and exits 1 if there is any: malformed, invalid,\n"
        "unsolvable, multiple, wrong_answer, duplicate (within a file), leak (between files).\n",
    .examples = "gridmill dataset audit train.csv test.csv\n",
    .shared_options = GM_READS_GRIDS | GM_WRITES_TABLE | GM_TAKES_INVALID | GM_TAKES_ANSWER_FIELD,
    .own_size = sizeof(auditor),
    .columns = columns,
    .default_columns = "file,line,finding,detail",
    .hints = {.wants_answers = true},
    .steps = {.parallel = work, .ordered = compare, .kept_size = sizeof(examination)},
    .resumption = GM_RESUMES_BY_REPLAY,
    .summarise = summarise,
};
