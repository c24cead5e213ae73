#include <inttypes.h>
#include <stdio.h>

#include "canon/key_set.h"
#include "canon/minlex.h"
#include "grid/validate.h"
#include "jobs/jobs.h"
#include "jobs/puzzles.h"
#include "jobs/report.h"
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
    const gm_input *inputs;
    gm_key_set seen; /* with the input and the line of each */
    uint64_t with_clues[GM_MAX_CELLS + 1];
} auditor;

/* For each record; the rows of its own findings follow. */
typedef struct note {
    gm_key key;
    uint32_t clues, rows_length;
} note;

static bool prepare(gm_task *task, gm_plan *plan, gm_job *job, gm_failure *failure) {
    auditor *own = task->own;
    (void)job;
    (void)failure;
    own->inputs = plan->inputs;
    own->seen.has_values = true;
    return true;
}

static void release(gm_task *task) {
    gm_key_set_free(&((auditor *)task->own)->seen);
}

static void put_finding(gm_buffer *to, const gm_row *row) {
    gm_put_string(to, row->own);
}

static void find(const gm_desk *desk, gm_buffer *to, const gm_record *record, finding kind,
                 const char *detail) {
    desk->chunk->tally.counter[GM_OWN_COUNTERS + kind]++;
    gm_put_csv_row(
        to, &desk->task->table,
        &(gm_row){
            .chunk = desk->chunk, .record = record, .detail = detail, .own = finding_names[kind]});
}

/* Returns false, and says why, if a stored answer is no solution of the puzzle. */
static bool check_answer(const gm_desk *desk, const gm_layout *answers, const gm_row *row,
                         char *detail) {
    gm_shape shape = row->board->shape;
    unsigned side = gm_side(shape);
    gm_puzzle answer;
    if (!gm_has_answer(&desk->chunk->layout, row->record->text))
        return true;
    desk->chunk->tally.counter[ANSWERS]++;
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

static note examine(const gm_desk *desk, const gm_layout *answers, const gm_row *row) {
    gm_buffer *notes = &desk->chunk->notes;
    char detail[GM_DETAIL_SIZE];
    if (!row->puzzle) {
        find(desk, notes, row->record, MALFORMED, row->detail);
        return (note){{0, 0}, 0, 0};
    }
    gm_shape shape = row->board->shape;
    if (row->status == GM_INVALID) {
        gm_describe_first_clash(row->board, row->puzzle, detail);
        find(desk, notes, row->record, INVALID, detail);
    } else if (row->status != GM_UNIQUE) {
        find(desk, notes, row->record, row->solution ? MULTIPLE : UNSOLVABLE,
             row->solution ? "two solutions or more" : "no solution");
    }
    if (row->solution && !check_answer(desk, answers, row, detail))
        find(desk, notes, row->record, WRONG_ANSWER, detail);
    desk->chunk->tally.counter[COMPARED_AS_TEXT] += !gm_has_minlex(shape);
    bool has_class = gm_has_minlex(shape) && row->status != GM_INVALID;
    return (note){(has_class ? gm_class_key : gm_text_key)(shape, row->puzzle),
                  gm_count_clues(shape, row->puzzle), 0};
}

static void work(const gm_desk *desk) {
    gm_buffer *notes = &desk->chunk->notes;
    gm_layout answers = gm_layout_of_answers(&desk->chunk->layout);
    for (gm_puzzles batch = {.desk = desk}; gm_next_puzzles(&batch);) {
        if (!gm_solve_puzzles(&batch))
            return;
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            size_t start = notes->length;
            gm_count_row(desk, &row);
            gm_put(notes, &(note){{0, 0}, 0, 0}, sizeof(note));
            note found = examine(desk, &answers, &row);
            if (notes->failed)
                return;
            found.rows_length = (uint32_t)(notes->length - start - sizeof found);
            memcpy(notes->data + start, &found, sizeof found);
        }
    }
}

static void compare(const gm_desk *desk) {
    auditor *own = desk->task->own;
    gm_chunk *chunk = desk->chunk;
    const gm_record *record = chunk->records;
    uint64_t input = (uint64_t)(chunk->input - own->inputs);
    for (gm_span notes = gm_contents(&chunk->notes); notes.at < notes.end; record++) {
        note found;
        gm_take_bytes(&notes, &found, sizeof found);
        gm_put(&chunk->rows[GM_RESULTS], notes.at, found.rows_length);
        notes.at += found.rows_length;
        if (!found.key.low)
            continue;
        own->with_clues[found.clues]++;
        uint64_t first = input << LINE_BITS | record->line;
        gm_addition addition = gm_key_set_add(&own->seen, found.key, &first);
        if (addition == GM_NO_ROOM)
            gm_fail_memory(&chunk->failure);
        if (addition != GM_KNOWN)
            continue;
        gm_buffer detail = {0};
        bool is_leak = first >> LINE_BITS != input;
        gm_put_format(&detail, "the same puzzle as line %" PRIu64,
                      first & (((uint64_t)1 << LINE_BITS) - 1));
        if (is_leak)
            gm_put_format(&detail, " of %s", gm_input_name(&own->inputs[first >> LINE_BITS]));
        find(desk, &chunk->rows[GM_RESULTS], record, is_leak ? LEAK : DUPLICATE,
             gm_buffer_string(&detail));
        gm_buffer_free(&detail);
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

static bool summarise(const gm_task *task, const gm_outcome *outcome, gm_facts *facts) {
    const uint64_t *counter = outcome->tally.counter;
    uint64_t findings = 0;
    note_clues(task->own, facts);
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
    return !findings;
}

static const gm_column columns[] = {
    {"id", gm_put_id},        {"file", gm_put_file},     {"line", gm_put_line},
    {"finding", put_finding}, {"detail", gm_put_detail}, {NULL, NULL},
};

const gm_recipe gm_audit_recipe = {
    .columns = columns,
    .default_columns = "file,line,finding,detail",
    .own_size = sizeof(auditor),
    .prepare = prepare,
    .work = work,
    .in_order = compare,
    .summarise = summarise,
    .release = release,
};
