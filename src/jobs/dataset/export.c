/* Workers make the examples; the ordered step streams them to the files of their split. */
#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

#include "canon/key.h"
#include "io/output.h"
#include "jobs/dataset/forms.h"
#include "jobs/dataset/layouts.h"
#include "jobs/jobs.h"
#include "jobs/puzzles.h"

static const char *const split_names[GM_SPLITS] = {"train", "test"};

typedef struct sink {
    const gm_export_file *file;
    size_t split;
    gm_buffer name, pending;
    gm_output output;
} sink;

typedef struct exporter {
    gm_split split[GM_SPLITS];
    gm_shape shape; /* none until the first puzzle */
    sink sinks[GM_SPLITS * GM_MAX_EXPORT_FILES];
    size_t sink_count;
} exporter;

/* For each puzzle; it and its copies follow, each with its solution. */
typedef struct note {
    uint64_t guesses, line;
    uint32_t split, examples, side, unused;
} note;

static bool make_folders(char *path, gm_failure *failure) {
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            return gm_fail_system(failure, "make the folder", path);
    }
    return true;
}

static bool flush(sink *it, gm_failure *failure) {
    bool written = it->pending.failed
                       ? gm_fail_memory(failure)
                       : gm_output_write(&it->output, gm_contents(&it->pending), 0, failure);
    it->pending.length = 0;
    return written;
}

static bool open_sink(exporter *own, sink *it, const char *folder, const gm_plan *plan,
                      gm_failure *failure) {
    const char *name = it->file->name;
    bool is_of_split = gm_starts_with(gm_span_of(name), "%s");
    gm_put_format(&it->name, "%s/%s%s", folder, is_of_split ? split_names[it->split] : "",
                  name + (is_of_split ? 2 : 0));
    if (it->name.failed)
        return gm_fail_memory(failure);
    if (!make_folders(it->name.data, failure) ||
        !gm_output_plan(&it->output, it->name.data, failure))
        return false;
    for (size_t i = 0; i < plan->input_count; i++)
        if (gm_output_is_input(&it->output, &plan->inputs[i]))
            return gm_fail(failure, "writing %s would overwrite an input", it->name.data);
    if (it->file->put_head)
        it->file->put_head(&it->pending, &own->split[it->split]);
    return gm_output_open(&it->output, failure) &&
           gm_output_rewind(&it->output, (gm_extent){0}, failure);
}

/* Both splits are always written, so that no stale test set stays beside a new training set. */
static bool prepare(gm_task *task, gm_plan *plan, gm_job *job, gm_failure *failure) {
    (void)job;
    exporter *own = task->own;
    const char *folder = plan->output[GM_RESULTS];
    plan->output[GM_RESULTS] = NULL;
    for (size_t split = 0; split < GM_SPLITS; split++) {
        own->split[split].side = 9;
        for (const gm_export_file *file = gm_export_layouts[task->settings->layout]; file->name;
             file++) {
            if (split != GM_TRAIN && file->name[0] != '%')
                continue;
            sink *it = &own->sinks[own->sink_count++];
            *it = (sink){.file = file, .split = split, .output.fd = -1};
            if (!open_sink(own, it, folder, plan, failure))
                return false;
        }
    }
    return true;
}

static void release(gm_task *task) {
    exporter *own = task->own;
    for (sink *it = own->sinks; it < own->sinks + own->sink_count; it++) {
        gm_output_discard(&it->output);
        gm_output_close(&it->output);
        gm_buffer_free(&it->name);
        gm_buffer_free(&it->pending);
    }
}

static void note_examples(const gm_desk *desk, const gm_row *row, uint64_t guesses) {
    const gm_settings *settings = desk->settings;
    gm_buffer *notes = &desk->chunk->notes;
    gm_shape shape = row->board->shape;
    bool is_test =
        settings->test > 0 &&
        (double)(gm_stream_for(settings->solver.seed, gm_class_key(shape, row->puzzle).high)
                     .state >>
                 11) < settings->test * 0x1p53;
    note it = {guesses,        row->record->line,
               is_test,        is_test ? 1 : 1 + (uint32_t)settings->copies,
               gm_side(shape), 0};
    gm_put(notes, &it, sizeof it);
    for (uint32_t i = 0; i < it.examples; i++) {
        gm_form form;
        if (i)
            gm_make_form(&form, row, settings->solver.seed, i - 1);
        gm_put(notes, i ? form.puzzle : row->puzzle, gm_cells(shape));
        gm_put(notes, i ? form.solution : row->solution, gm_cells(shape));
    }
}

static void work(const gm_desk *desk) {
    for (gm_puzzles batch = {.desk = desk}; gm_next_puzzles(&batch);) {
        if (!gm_solve_puzzles(&batch))
            return;
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            gm_count_row(desk, &row);
            if (row.puzzle && row.status == GM_UNIQUE)
                note_examples(desk, &row, batch.results[batch.index].guesses);
        }
    }
}

static bool take_puzzle(const gm_desk *desk, gm_span *notes) {
    exporter *own = desk->task->own;
    gm_chunk *chunk = desk->chunk;
    note it;
    gm_take_bytes(notes, &it, sizeof it);
    const char *name = gm_input_name(chunk->input), *slash = strrchr(name, '/');
    gm_example example = {.board = &chunk->layout.board[it.side],
                          .source = slash ? slash + 1 : name,
                          .guesses = it.guesses};
    if (gm_side(own->shape) && memcmp(&own->shape, &example.board->shape, sizeof own->shape) != 0)
        return gm_fail(&chunk->failure,
                       "%s, line %" PRIu64 ": a data set holds one size; choose it with --box",
                       name, it.line);
    own->shape = example.board->shape;
    own->split[GM_TRAIN].side = own->split[GM_TEST].side = it.side;
    for (uint32_t i = 0; i < it.examples; i++, own->split[it.split].examples++) {
        example.starts_group = i == 0;
        example.puzzle = (const uint8_t *)notes->at;
        example.solution = example.puzzle + gm_cells(own->shape);
        notes->at += 2 * gm_cells(own->shape);
        for (sink *to = own->sinks; to < own->sinks + own->sink_count; to++)
            if (to->split == it.split && to->file->put_example)
                to->file->put_example(&to->pending, &own->split[it.split], &example);
    }
    own->split[it.split].groups++;
    return own->split[it.split].examples <= INT32_MAX ||
           gm_fail(&chunk->failure, "a split holds at most 2,147,483,647 examples");
}

static void stream(const gm_desk *desk) {
    exporter *own = desk->task->own;
    for (gm_span notes = gm_contents(&desk->chunk->notes); notes.at < notes.end;)
        if (!take_puzzle(desk, &notes))
            return;
    for (size_t i = 0; i < own->sink_count && flush(&own->sinks[i], &desk->chunk->failure); i++)
        continue;
}

static bool finish(sink *it, const gm_split *split, gm_failure *failure) {
    if (it->file->put_tail)
        it->file->put_tail(&it->pending, split);
    if (!flush(it, failure))
        return false;
    if (it->file->put_head)
        it->file->put_head(&it->pending, split);
    return gm_output_replace_start(&it->output, gm_contents(&it->pending), failure) &&
           gm_output_finish(&it->output, failure);
}

static void conclude(const gm_desk *desk) {
    exporter *own = desk->task->own;
    gm_failure *failure = &desk->chunk->failure;
    for (sink *it = own->sinks; it < own->sinks + own->sink_count; it++)
        if (!finish(it, &own->split[it->split], failure))
            return;
    for (size_t i = 0; i < own->sink_count && gm_output_publish(&own->sinks[i].output, failure);
         i++)
        gm_output_close(&own->sinks[i].output);
}

static bool summarise(const gm_task *task, const gm_outcome *outcome, gm_facts *facts) {
    const exporter *own = task->own;
    gm_tell_count(facts, "train_puzzles", "train: ", own->split[GM_TRAIN].groups);
    gm_tell_count(facts, "train_examples", " puzzles in ", own->split[GM_TRAIN].examples);
    gm_tell_count(facts, "test_puzzles", " examples; test: ", own->split[GM_TEST].groups);
    gm_tell_count(facts, "left_out", "; left out as not unique: ",
                  outcome->tally.records - outcome->tally.counter[GM_UNIQUE]);
    gm_put_char(&facts->text, '\n');
    return true;
}

const gm_recipe gm_export_recipe = {
    .own_size = sizeof(exporter),
    .has_no_record_rows = true,
    .prepare = prepare,
    .work = work,
    .in_order = stream,
    .conclude = conclude,
    .summarise = summarise,
    .release = release,
};
