#include <inttypes.h>
#include <stdio.h>

#include "base/hash.h"
#include "canon/minlex.h"
#include "commands/dataset/answers.h"
#include "commands/rows/batch.h"
#include "grid/rules/breaches.h"
#include "grid/rules/writing.h"

typedef enum finding {
    MALFORMED,
    INVALID,
    UNSOLVABLE,
    MULTIPLE,
    WRONG_ANSWER,
    DUPLICATE,
    LEAK,
    SHARED_SOLUTION,
    FINDINGS
} finding;

static const char *const finding_names[FINDINGS] = {"malformed", "invalid",        "unsolvable",
                                                    "multiple",  "wrong_answer",   "duplicate",
                                                    "leak",      "shared_solution"};

/* State files hold these counters, and before them one for each finding up to LEAK. */
enum { ANSWERS = GM_OWN_COUNTERS + LEAK + 1, COMPARED_AS_TEXT, SHARED_SOLUTIONS };

enum { LINE_BITS = 36, BAR_WIDTH = 40 };

/* An input, or a member of one that is an archive. */
typedef struct file {
    const gm_input *input;
    const char *member;
} file;

/* The value of a key, here and in the run's set of puzzles, is the place where it first stood: the
 * index of a file, and below that a line. */
typedef struct auditor {
    gm_buffer files; /* an array of those so far */
    gm_key_set solutions;
    uint64_t shared_solutions; /* unlike the counter, this sees what a resumed run replays */
    uint64_t with_clues[GM_MAX_CELLS + 1];
} auditor;

/* What a record shows by itself. */
typedef struct examination {
    gm_key puzzle, solution; /* zeros where there is none to compare */
    unsigned clues;
    const char *detail[DUPLICATE]; /* by finding; NULL where there is none */
} examination;

static size_t counter_of(finding kind) {
    return kind == SHARED_SOLUTION ? SHARED_SOLUTIONS : GM_OWN_COUNTERS + kind;
}

static bool prepare(gm_run *run, gm_failure *failure) {
    (void)failure;
    run->seen.has_values = ((auditor *)run->own)->solutions.has_values = true;
    return true;
}

static void release(gm_run *run) {
    auditor *own = run->own;
    gm_buffer_free(&own->files);
    gm_key_set_free(&own->solutions);
}

static bool may_precede_a_file(const gm_worker *worker) {
    const gm_pipeline *pipeline = &worker->run->pipeline;
    return worker->chunk->member ||
           worker->chunk->input < pipeline->inputs + pipeline->input_count - 1;
}

static examination examine(gm_worker *worker, const gm_layout *answers, const gm_row *row) {
    gm_chunk *chunk = worker->chunk;
    examination found = {.clues = 0};
    char detail[GM_DETAIL_SIZE];
    if (!row->puzzle.cells) {
        found.detail[MALFORMED] = gm_keep(chunk, row->detail, strlen(row->detail));
        return found;
    }
    if (row->status == GM_INVALID) {
        gm_describe_first_breach(&row->puzzle, detail);
        found.detail[INVALID] = gm_keep(chunk, detail, strlen(detail));
    } else if (!row->solution) {
        found.detail[UNSOLVABLE] = "no solution";
    } else if (row->status != GM_UNIQUE) {
        found.detail[MULTIPLE] = "two solutions or more";
    }
    if (row->solution && gm_has_answer(row->layout, row->record->text)) {
        gm_puzzle_store answer;
        chunk->tally.counter[ANSWERS]++;
        if (!gm_read_right_answer(answers, row, &answer, detail))
            found.detail[WRONG_ANSWER] = gm_keep(chunk, detail, strlen(detail));
    }
    gm_shape shape = row->puzzle.board->shape;
    chunk->tally.counter[COMPARED_AS_TEXT] += !gm_has_minlex(shape) || row->puzzle.rules;
    bool has_class = gm_has_minlex(shape) && !row->puzzle.rules && row->status != GM_INVALID;
    found.puzzle = (has_class ? gm_class_key : gm_text_key)(shape, row->puzzle.cells);
    if (row->puzzle.has_own_rules) {
        char rules[GM_MAX_RULES_TEXT];
        found.puzzle.high =
            gm_hash(found.puzzle.high, rules, gm_spell_rules(row->puzzle.rules, rules));
    }
    if (worker->run->pipeline.input_count > 1 || chunk->member)
        found.solution = gm_key_of_solution(answers, row);
    found.clues = gm_count_clues(shape, row->puzzle.cells);
    return found;
}

static void work(gm_worker *worker) {
    examination *kept = worker->chunk->kept;
    gm_layout answers = gm_layout_of_answers(&worker->chunk->layout);
    for (gm_row_batch batch = {.worker = worker}; gm_next_solved_puzzles(&batch);) {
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
    worker->chunk->tally.counter[counter_of(kind)]++;
    gm_write_row(worker, GM_RESULTS, &row);
}

static bool is_in_file(const gm_chunk *chunk, const file *it) {
    return it->input == chunk->input && !it->member == !chunk->member &&
           (!it->member || strcmp(it->member, chunk->member) == 0);
}

/* Gives the place of line 0 in the chunk's file. */
static bool enter_file(gm_run *run, gm_chunk *chunk, uint64_t *start) {
    gm_buffer *files = &((auditor *)run->own)->files;
    size_t count = files->length / sizeof(file);
    if (!count || !is_in_file(chunk, (const file *)files->data + count - 1)) {
        file next = {chunk->input, NULL};
        if (chunk->member)
            next.member =
                gm_copy(&run->arena, chunk->member, strlen(chunk->member), &chunk->failure);
        gm_put(files, &next, sizeof next);
        count++;
    }
    *start = (uint64_t)(count - 1) << LINE_BITS;
    return !files->failed || gm_fail_memory(&chunk->failure);
}

/* Writes a finding that cites the place `first`. */
static void write_repeat(gm_worker *worker, const gm_record *record, finding kind, uint64_t first) {
    const auditor *own = worker->run->own;
    const file *cited = (const file *)own->files.data + (first >> LINE_BITS);
    gm_buffer detail = {0};
    gm_put_format(&detail, "the same %s as line %" PRIu64,
                  kind == SHARED_SOLUTION ? "solution" : "puzzle",
                  first % ((uint64_t)1 << LINE_BITS));
    if (kind != DUPLICATE && cited->member)
        gm_put_format(&detail, " of %s in %s", cited->member, gm_input_name(cited->input));
    else if (kind != DUPLICATE)
        gm_put_format(&detail, " of %s", gm_input_name(cited->input));
    write_finding(worker, record, kind, gm_buffer_string(&detail));
    gm_buffer_free(&detail);
}

/* Returns whether the puzzle is a leak. `start` is as from enter_file. */
static bool compare_puzzle(gm_worker *worker, const gm_record *record, gm_key key, uint64_t start) {
    uint64_t first = start + record->line;
    if (gm_remember(worker, key, &first) == GM_KNOWN)
        write_repeat(worker, record, first < start ? LEAK : DUPLICATE, first);
    return first < start;
}

static void compare_solution(gm_worker *worker, const gm_record *record, gm_key key, uint64_t start,
                             bool is_leak) {
    auditor *own = worker->run->own;
    uint64_t first = start + record->line;
    /* The last file's solutions would only take up memory. */
    if (!may_precede_a_file(worker))
        gm_key_set_has(&own->solutions, key, &first);
    else if (gm_key_set_add(&own->solutions, key, &first) == GM_NO_ROOM)
        gm_fail_memory(&worker->chunk->failure);
    if (first < start && !is_leak) {
        own->shared_solutions++;
        write_repeat(worker, record, SHARED_SOLUTION, first);
    }
}

static void compare(gm_worker *worker) {
    auditor *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    const examination *kept = chunk->kept;
    uint64_t start;
    if (!enter_file(worker->run, chunk, &start))
        return;
    for (size_t i = 0; i < chunk->kept_count; i++) {
        const gm_record *record = &chunk->records[i];
        for (finding kind = 0; kind < GM_COUNT(kept[i].detail); kind++)
            if (kept[i].detail[kind])
                write_finding(worker, record, kind, kept[i].detail[kind]);
        if (!kept[i].puzzle.low)
            continue;
        own->with_clues[kept[i].clues]++;
        bool is_leak = compare_puzzle(worker, record, kept[i].puzzle, start);
        if (kept[i].solution.low)
            compare_solution(worker, record, kept[i].solution, start, is_leak);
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
    const auditor *own = run->own;
    uint64_t findings = 0;
    note_clues(own, facts);
    gm_tell_count(facts, "answers_checked", "stored answers checked: ", counter[ANSWERS]);
    if (counter[COMPARED_AS_TEXT])
        gm_tell_count(facts, "compared_as_text",
                      "\ntoo large for classes or with rules, so compared as text: ",
                      counter[COMPARED_AS_TEXT]);
    gm_put_string(&facts->text, "\nfindings:");
    gm_note_open(facts, "findings", '{');
    for (finding kind = 0; kind < FINDINGS; kind++) {
        uint64_t count =
            kind == SHARED_SOLUTION ? own->shared_solutions : counter[counter_of(kind)];
        gm_note_count(facts, finding_names[kind], count);
        if (count)
            gm_put_format(&facts->text, "%s %" PRIu64 " %s", findings ? "," : "", count,
                          finding_names[kind]);
        findings += count;
    }
    gm_note_close(facts, '}');
    gm_put_string(&facts->text, findings ? "\n" : " none\n");
    facts->check_failed = findings;
    if (own->shared_solutions > counter[SHARED_SOLUTIONS])
        gm_warn(facts,
                "version 1.0 began this run, so %" PRIu64
                " shared solutions have no row; a run without --resume lists them",
                own->shared_solutions - counter[SHARED_SOLUTIONS]);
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
        "unsolvable, multiple, wrong_answer, duplicate (within a file), leak (between files),\n"
        "shared_solution (another puzzle of an earlier file has an equivalent solution).\n",
    .examples = "gridmill dataset audit train.csv test.csv\n"
                "gridmill dataset audit set.jsonl --answer-field target -o findings.csv\n",
    .shared_options = GM_READS_GRIDS | GM_TAKES_RULES | GM_WRITES_TABLE | GM_TAKES_INVALID |
                      GM_TAKES_ANSWER_FIELD,
    .own_size = sizeof(auditor),
    .columns = columns,
    .default_columns = "file,line,finding,detail",
    .hints = {.wants_answers = true},
    .prepare = prepare,
    .steps = {.parallel = work, .ordered = compare, .kept_size = sizeof(examination)},
    .resumption = GM_RESUMES_BY_REPLAY,
    .summarise = summarise,
    .release = release,
};
