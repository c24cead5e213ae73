#include <inttypes.h>
#include <stdio.h>

#include "commands/dataset/entries.h"
#include "commands/rows/batch.h"
#include "dataset/audit.h"

/* State files hold these counters, and before them one for each finding up to a leak. The later
 * findings go on from SHARED_SOLUTIONS. The one after ANSWERS is not used. */
enum { ANSWERS = GM_OWN_COUNTERS + GM_FOUND_LEAK + 1, SHARED_SOLUTIONS = ANSWERS + 2 };

enum { BAR_WIDTH = 40 };

typedef struct audit_run {
    gm_auditor auditor;
    /* The file that it is in: an input, or a member of one that is an archive. */
    const gm_input *input;
    const char *member;
} audit_run;

static size_t counter_of(gm_audit_finding kind) {
    return kind > GM_FOUND_LEAK ? SHARED_SOLUTIONS + kind - GM_FOUND_SHARED_SOLUTION
                                : GM_OWN_COUNTERS + kind;
}

static void release(gm_run *run) {
    gm_auditor_free(&((audit_run *)run->own)->auditor);
}

static void examine(gm_worker *worker) {
    gm_chunk *chunk = worker->chunk;
    bool has_other_files = worker->run->pipeline.input_count > 1 || chunk->member;
    gm_answer_reader answers;
    answers.layout = gm_layout_of_answers(&chunk->layout);
    for (gm_row_batch batch = {.worker = worker}; gm_next_solved_puzzles(&batch);) {
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            char words[GM_REASON_SIZE];
            gm_dataset_entry entry = gm_entry_with_answer(&row, &answers);
            gm_examination found = gm_examine_entry(&entry, has_other_files, words);
            if (found.detail)
                found.detail = gm_keep(chunk, found.detail, strlen(found.detail));
            ((gm_examination *)chunk->kept)[chunk->kept_count++] = found;
            chunk->tally.counter[ANSWERS] += found.has_answer;
            gm_count_row(worker, &row);
        }
    }
}

/* Tells the auditor if the chunk begins another file. */
static bool enter_file(gm_run *run, gm_chunk *chunk) {
    audit_run *own = run->own;
    const char *member = chunk->member;
    if (own->input == chunk->input && !own->member == !member &&
        (!member || strcmp(own->member, member) == 0))
        return true;
    own->input = chunk->input;
    own->member = member ? gm_copy(&run->arena, member, strlen(member), &chunk->failure) : NULL;
    gm_buffer text = {0};
    if (member)
        gm_put_format(&text, "%s in ", member);
    gm_put_string(&text, gm_input_name(chunk->input));
    const char *name = gm_move_text(&chunk->arena, &text, &chunk->failure);
    bool is_last = !member && chunk->input == run->pipeline.inputs + run->pipeline.input_count - 1;
    return name && gm_audit_file(&own->auditor, name, is_last, &chunk->failure);
}

typedef struct finding_writer {
    gm_worker *worker;
    const gm_record *record;
} finding_writer;

static void write_finding(void *context, uint64_t line, gm_audit_finding kind, const char *detail) {
    const finding_writer *to = context;
    gm_chunk *chunk = to->worker->chunk;
    gm_row row = gm_row_of(chunk, to->record, GM_OK);
    (void)line;
    row.detail = detail;
    row.own = gm_audit_finding_names[kind];
    chunk->tally.counter[counter_of(kind)]++;
    gm_write_row(to->worker, GM_RESULTS, &row);
}

static void compare(gm_worker *worker) {
    audit_run *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    const gm_examination *kept = chunk->kept;
    bool is_well = enter_file(worker->run, chunk);
    for (size_t i = 0; is_well && i < chunk->kept_count; i++)
        is_well = gm_audit_record(&own->auditor, &kept[i], chunk->records[i].line, write_finding,
                                  &(finding_writer){worker, &chunk->records[i]}, &chunk->failure);
}

static void note_clues(const gm_auditor *own, gm_facts *facts) {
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
    const gm_auditor *own = &((const audit_run *)run->own)->auditor;
    uint64_t findings = 0;
    note_clues(own, facts);
    gm_tell_count(facts, "answers_checked", "stored answers checked: ", counter[ANSWERS]);
    gm_put_string(&facts->text, "\nfindings:");
    gm_note_open(facts, "findings", '{');
    for (gm_audit_finding kind = 0; kind < GM_AUDIT_FINDINGS; kind++) {
        uint64_t count = own->found[kind];
        gm_note_count(facts, gm_audit_finding_names[kind], count);
        if (count)
            gm_put_format(&facts->text, "%s %" PRIu64 " %s", findings ? "," : "", count,
                          gm_audit_finding_names[kind]);
        findings += count;
    }
    gm_note_close(facts, '}');
    gm_put_string(&facts->text, findings ? "\n" : " none\n");
    facts->check_failed = findings;
    /* The auditor has seen what a resumed run replays, and the counter only what was written. They
     * differ if release 1.0, which did not look for shared solutions, wrote the first rows. */
    uint64_t unlisted = own->found[GM_FOUND_SHARED_SOLUTION] - counter[SHARED_SOLUTIONS];
    if (unlisted)
        gm_warn(facts,
                "version 1.0 began this run, so %" PRIu64
                " shared solutions have no row; a run without --resume lists them",
                unlisted);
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
        "unsolvable, multiple, gave_up, wrong_answer, duplicate (within a file), leak (between\n"
        "files), shared_solution (another puzzle of an earlier file has an equivalent solution).\n",
    .examples = "gridmill dataset audit train.csv test.csv\n"
                "gridmill dataset audit set.jsonl --answer-field target -o findings.csv\n",
    .shared_options = GM_READS_GRIDS | GM_TAKES_RULES | GM_WRITES_TABLE | GM_TAKES_INVALID |
                      GM_TAKES_ANSWER_FIELD | GM_TAKES_BUDGET,
    .own_size = sizeof(audit_run),
    .columns = columns,
    .default_columns = "file,line,finding,detail",
    .hints = {.wants_answers = true},
    .steps = {.parallel = examine, .ordered = compare, .kept_size = sizeof(gm_examination)},
    .resumption = GM_RESUMES_BY_REPLAY,
    .summarise = summarise,
    .release = release,
};
