/* Workers make the examples; the ordered step streams them to the files of their split. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "canon/key.h"
#include "commands/common/puzzles.h"
#include "commands/dataset/forms.h"
#include "commands/dataset/layouts.h"
#include "io/disk.h"
#include "io/output.h"

static const char *const split_names[GM_SPLITS] = {"train", "test"};

typedef struct split_file {
    const gm_export_file *kind;
    size_t split;
    gm_buffer name, pending;
    gm_output output;
    gm_table table;
} split_file;

typedef struct exporter {
    const char *folder;
    uint64_t layout, copies;
    double test;

    gm_split split[GM_SPLITS];
    gm_shape shape; /* none until the first puzzle */
    split_file files[GM_SPLITS * GM_MAX_EXPORT_FILES];
    size_t file_count;
} exporter;

/* A unique puzzle and its copies. */
typedef struct group {
    const gm_board *board;
    const uint8_t *grids; /* each example's puzzle, and then its solution */
    size_t split, examples;
    uint64_t guesses, line;
} group;

static bool parse_fraction(const gm_argument *it, gm_buffer *expected) {
    char *end;
    double fraction = *(double *)it->setting = strtod(it->given, &end);
    return (*it->given && !*end && fraction >= 0 && fraction <= 1) ||
           gm_expect(expected, "a fraction from 0 to 1");
}

static const gm_option options[] = {
    {"output", "FOLDER", "where the files go", gm_parse_text, offsetof(exporter, folder),
     .letter = 'o'},
    {"layout", "npy|hrm|extreme",
     "NumPy arrays (default), the HRM and TRM folder, or Sudoku-Extreme's CSV", gm_parse_choice,
     .offset = offsetof(exporter, layout)},
    {"test", "FRACTION", "the share of the classes that goes to the test set (default 0)",
     parse_fraction, .offset = offsetof(exporter, test)},
    {"copies", "K", "equivalent forms of each puzzle", gm_parse_count, offsetof(exporter, copies),
     .most = GM_MAX_COPIES},
    {0},
};

static bool make_folders(char *path, gm_failure *failure) {
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        bool is_new = mkdir(path, 0777) == 0;
        if (!is_new && errno != EEXIST)
            return gm_fail_system(failure, "make the folder", path);
        if (is_new && !gm_sync_name(path, failure))
            return false;
    }
    return true;
}

static bool flush(split_file *it, gm_failure *failure) {
    bool written = it->pending.failed
                       ? gm_fail_memory(failure)
                       : gm_output_write(&it->output, gm_contents(&it->pending), 0, failure);
    it->pending.length = 0;
    return written;
}

static bool open_file(exporter *own, split_file *it, gm_guard *guard, gm_failure *failure) {
    const char *name = it->kind->name;
    bool is_of_split = gm_starts_with(gm_span_of(name), "%s");
    gm_put_format(&it->name, "%s/%s%s", own->folder, is_of_split ? split_names[it->split] : "",
                  name + (is_of_split ? 2 : 0));
    if (it->name.failed)
        return gm_fail_memory(failure);
    if (!make_folders(it->name.data, failure) ||
        !gm_output_plan(&it->output, it->name.data, failure) ||
        !gm_guard_output(guard, &it->output, failure))
        return false;
    gm_put_export_head(&it->pending, it->kind, &own->split[it->split]);
    if (it->kind->columns) {
        it->table.sink = gm_sink_promised_by(name);
        gm_choose_all_columns(&it->table, it->kind->columns);
        gm_put_header(&it->pending, &it->table);
    }
    return gm_output_open(&it->output, failure) &&
           gm_output_rewind(&it->output, (gm_extent){0}, failure);
}

/* Both splits are always written, so that no stale test set stays beside a new training set. */
static bool prepare(gm_run *run, gm_failure *failure) {
    exporter *own = run->own;
    if (!own->folder || strcmp(own->folder, "-") == 0)
        return gm_fail(failure, "dataset export needs a folder, named with -o");
    run->uses_chance = own->copies || own->test > 0;
    for (size_t split = 0; split < GM_SPLITS; split++) {
        own->split[split].side = 9;
        for (const gm_export_file *file = gm_export_layouts[own->layout]; file->name; file++) {
            if (split != GM_TRAIN && file->name[0] != '%')
                continue;
            split_file *it = &own->files[own->file_count++];
            *it = (split_file){.kind = file, .split = split, .output.fd = -1};
            if (!open_file(own, it, &run->guard, failure))
                return false;
        }
    }
    return true;
}

static void release(gm_run *run) {
    exporter *own = run->own;
    for (split_file *it = own->files; it < own->files + own->file_count; it++) {
        gm_output_discard(&it->output);
        gm_output_close(&it->output);
        gm_buffer_free(&it->name);
        gm_buffer_free(&it->pending);
    }
}

/* A puzzle's class draws a number from 0 up to 1, so equivalent puzzles land in the same split. The
 * result for a seed must never change. */
static size_t choose_split(const gm_run *run, const gm_row *row) {
    const exporter *own = run->own;
    if (own->test <= 0)
        return GM_TRAIN;
    gm_key class = gm_class_key(row->board->shape, row->puzzle);
    uint64_t bits = gm_stream_for(run->solver.seed, class.high).state;
    double draw = (double)(bits >> 11) / 0x1p53; /* a double holds 53 bits exactly */
    return draw < own->test ? GM_TEST : GM_TRAIN;
}

static bool keep_group(gm_worker *worker, const gm_row *row, uint64_t guesses) {
    const gm_run *run = worker->run;
    gm_chunk *chunk = worker->chunk;
    size_t split = choose_split(run, row), cells = gm_cells(row->board->shape);
    size_t copies = split == GM_TRAIN ? ((const exporter *)run->own)->copies : 0;
    uint8_t *grids = gm_allocate(&chunk->arena, 1 + copies, 2 * cells, &chunk->failure);
    if (!grids)
        return false;
    group *kept = chunk->kept;
    kept[chunk->kept_count++] =
        (group){row->board, grids, split, 1 + copies, guesses, row->record->line};
    grids = mempcpy(mempcpy(grids, row->puzzle, cells), row->solution, cells);
    for (size_t i = 0; i < copies; i++) {
        gm_form form;
        gm_make_form(&form, row, run->solver.seed, i);
        grids = mempcpy(mempcpy(grids, form.puzzle, cells), form.solution, cells);
    }
    return true;
}

static void work(gm_worker *worker) {
    for (gm_puzzles batch = {.worker = worker}; gm_next_solved_puzzles(&batch);) {
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            gm_count_row(worker, &row);
            if (row.status == GM_UNIQUE &&
                !keep_group(worker, &row, batch.results[batch.index].guesses))
                return;
        }
    }
}

static void put_example(split_file *to, const gm_split *before, const gm_example *example) {
    gm_put_export_example(&to->pending, to->kind, before, example);
    if (to->kind->columns)
        to->table.sink->put_row(&to->pending, &to->table,
                                &(gm_row){.board = example->board, .own = example}, NULL);
}

static bool put_group(exporter *own, gm_chunk *chunk, const group *it) {
    const char *name = gm_input_name(chunk->input), *slash = strrchr(name, '/');
    gm_example example = {
        .board = it->board, .source = slash ? slash + 1 : name, .guesses = it->guesses};
    gm_split *split = &own->split[it->split];
    if (gm_side(own->shape) && memcmp(&own->shape, &it->board->shape, sizeof own->shape) != 0)
        return gm_fail(&chunk->failure,
                       "%s, line %" PRIu64 ": a data set holds one size; choose it with --box",
                       name, it->line);
    own->shape = it->board->shape;
    own->split[GM_TRAIN].side = own->split[GM_TEST].side = gm_side(own->shape);
    for (size_t i = 0; i < it->examples; i++, split->examples++) {
        example.starts_group = i == 0;
        example.puzzle = it->grids + 2 * i * gm_cells(own->shape);
        example.solution = example.puzzle + gm_cells(own->shape);
        for (split_file *to = own->files; to < own->files + own->file_count; to++)
            if (to->split == it->split)
                put_example(to, split, &example);
    }
    split->groups++;
    return split->examples <= INT32_MAX ||
           gm_fail(&chunk->failure, "a split holds at most 2,147,483,647 examples");
}

static void stream(gm_worker *worker) {
    exporter *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    const group *kept = chunk->kept;
    for (size_t i = 0; i < chunk->kept_count; i++)
        if (!put_group(own, chunk, &kept[i]))
            return;
    for (size_t i = 0; i < own->file_count; i++)
        if (!flush(&own->files[i], &chunk->failure))
            return;
}

static bool finish(split_file *it, const gm_split *split, gm_failure *failure) {
    gm_put_export_tail(&it->pending, it->kind, split);
    if (!flush(it, failure))
        return false;
    gm_put_export_head(&it->pending, it->kind, split);
    return gm_output_replace_start(&it->output, gm_contents(&it->pending), failure) &&
           gm_output_finish(&it->output, failure);
}

static void conclude(gm_worker *worker) {
    exporter *own = worker->run->own;
    gm_failure *failure = &worker->chunk->failure;
    for (split_file *it = own->files; it < own->files + own->file_count; it++)
        if (!finish(it, &own->split[it->split], failure))
            return;
    for (size_t i = 0; i < own->file_count && gm_output_publish(&own->files[i].output, failure);
         i++)
        gm_output_close(&own->files[i].output);
}

static void summarise(const gm_run *run, gm_facts *facts) {
    const exporter *own = run->own;
    gm_tell_count(facts, "train_puzzles", "train: ", own->split[GM_TRAIN].groups);
    gm_tell_count(facts, "train_examples", " puzzles in ", own->split[GM_TRAIN].examples);
    gm_tell_count(facts, "test_puzzles", " examples; test: ", own->split[GM_TEST].groups);
    gm_tell_count(facts, "left_out", "; left out as not unique: ",
                  run->outcome.tally.records - run->outcome.tally.counter[GM_UNIQUE]);
    gm_put_char(&facts->text, '\n');
}

const gm_command gm_export_command = {
    .name = "dataset export",
    .purpose = "write arrays for training, split without leaks",
    .operands = "-o FOLDER [FILE...]",
    .about = "Exports the unique puzzles with their solutions, and counts the rest. Equivalent\n"
             "puzzles always land in the same split. Only the training split gets copies.\n",
    .examples = "gridmill dataset export puzzles.csv.gz -o set --layout hrm --test 0.1 --seed 1\n",
    .options = options,
    .shared_options = GM_CHECKS_GRIDS | GM_TAKES_SEED,
    .own_size = sizeof(exporter),
    .prepare = prepare,
    .steps = {.parallel = work,
              .ordered = stream,
              .conclude = conclude,
              .kept_size = sizeof(group)},
    .summarise = summarise,
    .release = release,
};
