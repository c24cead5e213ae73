/* Workers write the files; the ordered step notes the first records that got none. */
#include <inttypes.h>
#include <stdio.h>

#include "base/escape.h"
#include "commands/encode/folder.h"
#include "commands/rows/batch.h"
#include "grid/rules/breaches.h"

enum { CITED_RECORDS = 5 };

typedef struct encoding {
    uint64_t format;
    gm_problem_folder folder;
    gm_buffer only; /* without a folder: the problem of the one puzzle */
    gm_buffer cited[CITED_RECORDS];
    size_t cited_count;
    bool has_puzzle;
} encoding;

static const gm_option options[] = {
    {"output", "FOLDER", "where the files go; without it, one puzzle goes to standard output",
     gm_parse_text, offsetof(encoding, folder.path), .letter = 'o'},
    {"format", GM_ENCODER_NAMES, "DIMACS CNF (default), or a MiniZinc model", gm_parse_choice,
     .offset = offsetof(encoding, format)},
    {0},
};

/* The folder may get any number of files, so the guard hears only of those that could be one of the
 * run's other files. */
static bool guard_namesake(gm_run *run, const char *other, gm_failure *failure) {
    const gm_problem_folder *folder = &((encoding *)run->own)->folder;
    char *path;
    return !other || !gm_is_problem_name(folder, basename(other)) ||
           gm_guard_companion(
               run, asprintf(&path, "%s/%s", folder->path, basename(other)) < 0 ? NULL : path,
               failure);
}

static bool prepare(gm_run *run, gm_failure *failure) {
    encoding *own = run->own;
    gm_pipeline *pipeline = &run->pipeline;
    own->folder.encoder = &gm_encoders[own->format];
    run->format = &gm_sinks[GM_LINE]; /* which has no header */
    if (!own->folder.path || strcmp(own->folder.path, "-") == 0) {
        own->folder.path = NULL;
        pipeline->output[GM_RESULTS] = "-";
        return gm_guard_companion(run, strdup("-"), failure);
    }
    if (!*own->folder.path)
        return gm_fail(failure, "-o needs the name of a folder");
    if (!gm_open_problems(&own->folder, failure))
        return false;
    for (size_t i = 0; i < pipeline->input_count; i++)
        if (!guard_namesake(run, pipeline->inputs[i].path, failure))
            return false;
    return guard_namesake(run, pipeline->output[GM_REPORT], failure) &&
           guard_namesake(run, pipeline->summary, failure);
}

static void release(gm_run *run) {
    encoding *own = run->own;
    gm_close_problems(&own->folder);
    gm_buffer_free(&own->only);
    for (size_t i = 0; i < CITED_RECORDS; i++)
        gm_buffer_free(&own->cited[i]);
}

static bool keep_fault(gm_chunk *chunk, const gm_row *row) {
    char breach[GM_REASON_SIZE];
    gm_buffer text = {0};
    if (row->status == GM_INVALID)
        gm_describe_first_breach(&row->puzzle, breach);
    gm_put_format(&text, "%s, line %" PRIu64 " is %s: %s", gm_input_name(row->input),
                  row->record->line, gm_status_name(row->status),
                  row->status == GM_INVALID ? breach : row->detail);
    const char *kept = gm_move_text(&chunk->arena, &text, &chunk->failure);
    if (kept)
        ((const char **)chunk->kept)[chunk->kept_count++] = kept;
    return kept;
}

static bool take_row(gm_worker *worker, const gm_row *row) {
    encoding *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    if (!own->folder.path && row->record->id > 1)
        return gm_fail(&chunk->failure, "more than one puzzle needs a folder, named with -o");
    gm_count_row(worker, row);
    if (row->status != GM_VALID)
        return chunk->kept_count == CITED_RECORDS || keep_fault(chunk, row);
    gm_buffer *text = own->folder.path ? &worker->field : &own->only;
    text->length = 0;
    gm_encode(text, own->folder.encoder, &row->puzzle);
    if (text->failed)
        return gm_fail_memory(&chunk->failure);
    return !own->folder.path ||
           gm_write_problem(&own->folder, row->record->id, gm_contents(text), &chunk->failure);
}

static void work(gm_worker *worker) {
    for (gm_row_batch batch = {.worker = worker}; gm_next_puzzles(&batch);) {
        int32_t *statuses = gm_scratch(worker, batch.puzzles.count, sizeof *statuses);
        if (!statuses ||
            !gm_succeeded(worker, gm_validate_puzzles(&batch.options, &batch.puzzles, statuses)))
            return;
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            row.status = row.puzzle.cells ? (gm_status)statuses[batch.index] : row.status;
            if (__atomic_load_n(worker->run->pipeline.cancel, __ATOMIC_RELAXED) ||
                !take_row(worker, &row))
                return;
        }
    }
}

static void note_records(gm_worker *worker) {
    encoding *own = worker->run->own;
    const char **faults = worker->chunk->kept;
    own->has_puzzle |= worker->chunk->tally.counter[GM_VALID] != 0;
    for (size_t i = 0; i < worker->chunk->kept_count && own->cited_count < CITED_RECORDS; i++)
        gm_put_printable(&own->cited[own->cited_count++], gm_span_of(faults[i]));
}

static void conclude(gm_worker *worker) {
    encoding *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    if (!own->has_puzzle && (!own->folder.path || own->folder.earlier))
        gm_fail(&chunk->failure, "there is no puzzle to encode%s%s", own->cited_count ? ": " : "",
                gm_buffer_string(own->cited));
    else if (own->folder.path)
        gm_publish_problems(&own->folder, &chunk->failure);
    else
        gm_put_span(&chunk->rows[GM_RESULTS], gm_contents(&own->only));
}

static void summarise(const gm_run *run, gm_facts *facts) {
    encoding *own = run->own;
    const uint64_t *counter = run->outcome.tally.counter;
    uint64_t uncited = counter[GM_INVALID] + counter[GM_MALFORMED] - own->cited_count;
    if (!own->folder.path)
        return;
    gm_tell_count(facts, "files", "files written: ", counter[GM_VALID]);
    gm_tell_count(facts, "earlier_files", "; earlier ones removed: ", own->folder.earlier);
    gm_put_char(&facts->text, '\n');
    for (size_t i = 0; i < own->cited_count; i++)
        gm_warn(facts, "no file, since %s", gm_buffer_string(&own->cited[i]));
    if (uncited)
        gm_warn(facts, "no file for %" PRIu64 " more; --invalid lists them all", uncited);
}

const gm_command gm_encode_command = {
    .name = "encode",
    .purpose = "write puzzles as problems for SAT and constraint solvers",
    .about = "Writes ID.cnf or ID.mzn for each puzzle, with one solution for each of the\n"
             "puzzle's. Comments at the top say how to read one back. Invalid and malformed\n"
             "records get no file. An earlier run's files of that format are all replaced.\n",
    .examples = "gridmill encode killers.txt --format mzn -o models\n"
                "head -n 1 hard.txt | gridmill encode -q | cadical\n",
    .options = options,
    .shared_options = GM_CHECKS_GRIDS | GM_TAKES_RULES | GM_TAKES_PUZZLE,
    .own_size = sizeof(encoding),
    .takes_marks = true,
    .prepare = prepare,
    .steps = {.parallel = work,
              .ordered = note_records,
              .conclude = conclude,
              .kept_size = sizeof(const char *)},
    .summarise = summarise,
    .release = release,
};
