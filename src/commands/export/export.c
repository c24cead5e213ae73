/* Workers make the examples; the ordered step streams them to the files of their split. */
#include <inttypes.h>
#include <stdlib.h>

#include "canon/copies.h"
#include "commands/columns/labels.h"
#include "commands/columns/registry.h"
#include "commands/dataset/entries.h"
#include "commands/export/examples.h"
#include "commands/export/folder.h"
#include "parse/roles.h"
#include "words/reading.h"

enum { MOST_KEPT = 64 };

typedef struct exporter {
    uint64_t layout, copies, split_by;
    const char *keep, *stratify;
    gm_splitter splitter;
    gm_example_order order;
    gm_folder folder;

    gm_table kept, labels; /* the second is the same, and then the stratum's column */
    gm_shape first_shape;  /* none until the first puzzle */
    uint64_t repeats, of_side[GM_MAX_SIDE + 1][GM_SPLITS];
} exporter;

/* A unique puzzle and its copies. */
typedef struct group {
    gm_row row;
    gm_example *examples;
    gm_split_keys keys;
} group;

static bool parse_fraction(const gm_argument *it, gm_buffer *expected) {
    char *end;
    double fraction = *(double *)it->setting = strtod(it->given, &end);
    return (*it->given && !*end && gm_is_share(fraction)) ||
           gm_expect(expected, "a fraction from 0 to 1");
}

static const gm_option options[] = {
    {"output", "FOLDER", "where the files go", gm_parse_text, offsetof(exporter, folder.path),
     .letter = 'o'},
    {"layout", GM_EXPORT_LAYOUT_NAMES,
     "NumPy arrays (default), the HRM and TRM folder, Sudoku-Extreme's CSV, JSON Lines, or JSON "
     "Lines with prompts",
     gm_parse_choice, .offset = offsetof(exporter, layout)},
    {"test", "FRACTION", "the share that goes to the test set (default 0)", parse_fraction,
     .offset = offsetof(exporter, splitter.test)},
    {"val", "FRACTION", "the share that goes to a validation set", parse_fraction,
     .offset = offsetof(exporter, splitter.val)},
    {"split-by", GM_SPLIT_BASES,
     "what stays in one split: equivalent solutions (default), or only equivalent puzzles",
     gm_parse_choice, .offset = offsetof(exporter, split_by)},
    {"stratify", "COLUMN", "give each value of this column its exact shares", gm_parse_text,
     .offset = offsetof(exporter, stratify)},
    {"keep", "A,B", "further columns: ours, such as rating, grade and clues, or in.NAME",
     gm_parse_text, .offset = offsetof(exporter, keep)},
    {"copies", "K", "equivalent forms of each puzzle", gm_parse_count, offsetof(exporter, copies),
     .most = GM_MAX_COPIES},
    {"distinct", NULL, "keep only the first of equivalent puzzles", gm_parse_switch,
     .offset = offsetof(exporter, splitter.is_distinct)},
    {"shuffle", NULL, "mix the examples of each split, by the seed", gm_parse_switch,
     .offset = offsetof(exporter, folder.shuffles)},
    {0},
};

static bool check_kept(exporter *own, gm_failure *failure) {
    const gm_table *kept = &own->kept;
    if (kept->count > MOST_KEPT)
        return gm_fail(failure, "--keep takes at most %d columns", MOST_KEPT);
    if (own->copies && gm_needs_of(kept) & GM_NEEDS_CELLS)
        return gm_fail(failure, "--keep: a column that names cells does not hold for the --copies");
    for (const gm_column *it = kept->column; it < kept->column + kept->count; it++) {
        if (own->order.layout->has_prompts && strcmp(it->name, gm_prompt_column.name) == 0)
            return gm_fail(failure, "--keep: the layout has its own prompt; give in.prompt");
        if (it->type == GM_TYPE_CARRIED &&
            gm_role_of(gm_span_of(gm_carried_name(it->name))) == GM_ROLE_RULES)
            own->order.kept_rules = it->name;
    }
    return true;
}

static bool prepare(gm_run *run, gm_failure *failure) {
    exporter *own = run->own;
    if (!own->folder.path || strcmp(own->folder.path, "-") == 0)
        return gm_fail(failure, "dataset export needs a folder, named with -o");
    own->splitter.by = (gm_split_basis)own->split_by;
    if (!gm_check_shares(&own->splitter, failure))
        return false;
    if (own->stratify && !gm_holds_out(&own->splitter))
        return gm_fail(failure, "--stratify needs --test or --val");
    if (own->keep && !gm_choose_labels(run, &own->kept, "--keep", own->keep, failure))
        return false;
    own->order = (gm_example_order){&gm_export_layouts[own->layout], own->copies,
                                    .knows_boxes = gm_is_given(run, "box")};
    if (!check_kept(own, failure))
        return false;
    own->labels = own->kept;
    if (own->stratify && !gm_choose_label(run, &own->labels, "--stratify", own->stratify, failure))
        return false;
    run->uses_chance = own->copies || own->folder.shuffles || gm_holds_out(&own->splitter);
    own->folder.layout = own->order.layout;
    own->folder.kept = &own->kept;
    own->folder.is_wanted[GM_TRAIN] = true;
    own->folder.is_wanted[GM_TEST] = own->splitter.test > 0;
    own->folder.is_wanted[GM_VAL] = gm_is_given(run, "val");
    return gm_folder_open(&own->folder, &run->guard, failure);
}

static void release(gm_run *run) {
    exporter *own = run->own;
    gm_folder_close(&own->folder);
    gm_splitter_free(&own->splitter);
}

/* A prompt of the input states the original's grid, which is not that of a copy. */
static bool check_kept_prompts(gm_worker *worker, const gm_table *kept, const gm_row *row) {
    for (size_t i = 0; i < kept->count; i++)
        if (kept->column[i].type == GM_TYPE_CARRIED &&
            gm_has_marks_of_prompt(gm_text_of_value(kept, i, row, &worker->field)))
            return gm_fail(&worker->chunk->failure,
                           "--keep: %s does not hold for the --copies of %s, line %" PRIu64
                           "; --layout chat writes a prompt for each",
                           kept->column[i].name, gm_input_name(row->input), row->record->line);
    return true;
}

static bool keep_group(gm_worker *worker, const gm_row *row) {
    const exporter *own = worker->run->own;
    if (own->copies && !check_kept_prompts(worker, &own->kept, row))
        return false;
    gm_dataset_entry entry = gm_entry_of(row);
    group it = {*row, gm_make_examples(worker, &own->order, row),
                gm_keys_for_split(&own->splitter, &entry)};
    if (it.examples)
        ((group *)worker->chunk->kept)[worker->chunk->kept_count++] = it;
    return it.examples;
}

static void work(gm_worker *worker) {
    const exporter *own = worker->run->own;
    for (gm_row_batch batch = {.worker = worker}; gm_next_solved_puzzles(&batch);) {
        for (gm_row row; gm_next_record_row(&batch, &row);) {
            if (!gm_find_labels(&batch, &own->labels, &row))
                return;
            gm_count_row(worker, &row);
            if (row.status == GM_UNIQUE && !keep_group(worker, &row))
                return;
        }
    }
}

static bool choose_split(gm_worker *worker, const group *it, gm_split_name *split) {
    exporter *own = worker->run->own;
    gm_span stratum;
    if (own->stratify)
        stratum = gm_text_of_value(&own->labels, own->kept.count, &it->row, &worker->field);
    own->splitter.seed = worker->run->solver.seed;
    return gm_choose_split(&own->splitter, it->keys, own->stratify ? &stratum : NULL, split,
                           &worker->chunk->failure);
}

static void show_example(group *it, size_t index) {
    it->row.puzzle = it->examples[index].puzzle;
    it->row.solution = it->examples[index].solution;
    it->row.own = &it->examples[index];
}

static bool put_group(gm_worker *worker, group *it) {
    exporter *own = worker->run->own;
    gm_failure *failure = &worker->chunk->failure;
    show_example(it, 0);
    gm_shape shape = it->row.puzzle.board->shape;
    if (!gm_side(own->first_shape))
        own->first_shape = shape;
    if (!own->folder.layout->holds_any_puzzle &&
        memcmp(&own->first_shape, &shape, sizeof shape) != 0)
        return gm_refuse_example(worker, own->folder.layout, &it->row,
                                 "a second size or shape of boxes");
    gm_split_name split;
    if (!choose_split(worker, it, &split))
        return false;
    if (split == GM_LEFT_OUT_AS_REPEAT) {
        own->repeats++;
        return true;
    }
    own->of_side[gm_side(shape)][split]++;
    for (size_t i = 0; i <= (split == GM_TRAIN ? own->copies : 0); i++) {
        show_example(it, i);
        if (!gm_folder_add(&own->folder, split, &it->row, &worker->field, failure))
            return false;
    }
    return own->folder.split[split].examples <= INT32_MAX ||
           gm_fail(failure, "a split holds at most 2,147,483,647 examples");
}

static void stream(gm_worker *worker) {
    gm_chunk *chunk = worker->chunk;
    for (size_t i = 0; i < chunk->kept_count; i++)
        if (!put_group(worker, (group *)chunk->kept + i))
            return;
    gm_folder_flush(&((exporter *)worker->run->own)->folder, &chunk->failure);
}

/* Those that shape the files, as they were given. --split-by is there whenever it counts,
 * since a manifest without it means `puzzle`. */
static void note_options(const gm_run *run, gm_facts *manifest) {
    gm_note_open(manifest, "options", '{');
    for (const gm_argument *it = run->arguments; it->option; it++) {
        bool is_own = it > run->arguments && it < run->arguments + GM_COUNT(options) - 1;
        if (it->given && is_own && !it->option->value)
            gm_note_flag(manifest, it->option->name, true);
        else if (it->given && (is_own || it->option->effect == GM_BY_VALUE))
            gm_note_text(manifest, it->option->name, gm_span_of(it->given));
    }
    if (gm_holds_out(&((const exporter *)run->own)->splitter) && !gm_is_given(run, "split-by"))
        gm_note_text(manifest, "split-by", gm_span_of("solution"));
    gm_note_close(manifest, '}');
}

static void conclude(gm_worker *worker) {
    const gm_run *run = worker->run;
    exporter *own = run->own;
    if (!gm_side(own->first_shape)) {
        gm_fail(&worker->chunk->failure, "there is no puzzle with a unique solution to export%s",
                gm_is_given(run, "max-guesses")
                    ? ", as far as --max-guesses lets the searches go"
                    : "; --invalid FILE says what is wrong with each record");
        return;
    }
    if (!gm_folder_shuffle(&own->folder, run->solver.seed, &worker->chunk->failure))
        return;
    gm_facts manifest = {0};
    gm_note_open(&manifest, NULL, '{');
    gm_note_count(&manifest, "format", GM_MANIFEST_FORMAT);
    gm_note_text(&manifest, "version", gm_span_of(gm_version()));
    if (run->uses_chance)
        gm_note_count(&manifest, "seed", run->solver.seed);
    note_options(run, &manifest);
    gm_note_open(&manifest, "inputs", '[');
    for (size_t i = 0; i < run->pipeline.input_count; i++)
        gm_note_text(&manifest, NULL, gm_span_of(gm_input_name(&run->pipeline.inputs[i])));
    gm_note_close(&manifest, ']');
    gm_folder_publish(&own->folder, &manifest, &worker->chunk->failure);
    gm_buffer_free(&manifest.json);
}

/* Small boards have few classes, so a split may lack one of them even where it is not empty. */
static void warn_of_gaps(const exporter *own, gm_split_name split, gm_facts *facts) {
    const gm_splitter *splitter = &own->splitter;
    const char *name = gm_split_names[split];
    const char *what = splitter->by == GM_SPLIT_BY_SOLUTION ? "solutions" : "classes";
    if (gm_is_split_missing(splitter, splitter->count, split)) {
        gm_warn(facts, "%s is empty: the puzzles have too few distinct %s for these shares", name,
                what);
        return;
    }
    for (unsigned side = 0; side <= GM_MAX_SIDE; side++)
        if (gm_is_split_missing(splitter, own->of_side[side], split))
            gm_warn(facts,
                    "%s has no %ux%u puzzle: those have too few distinct %s for these shares", name,
                    side, side, what);
}

static void summarise(const gm_run *run, gm_facts *facts) {
    const exporter *own = run->own;
    const gm_split *split = own->folder.split;
    gm_tell_count(facts, "train_puzzles", "train: ", split[GM_TRAIN].groups);
    gm_tell_count(facts, "train_examples", " puzzles in ", split[GM_TRAIN].examples);
    gm_put_string(&facts->text, " examples");
    if (own->folder.is_wanted[GM_VAL])
        gm_tell_count(facts, "val_puzzles", "; val: ", split[GM_VAL].groups);
    gm_tell_count(facts, "test_puzzles", "; test: ", split[GM_TEST].groups);
    gm_tell_count(facts, "left_out",
                  run->outcome.tally.counter[GM_GAVE_UP] ? "; left out as not unique, or given up: "
                                                         : "; left out as not unique: ",
                  run->outcome.tally.records - run->outcome.tally.counter[GM_UNIQUE]);
    if (own->splitter.is_distinct || own->repeats)
        gm_tell_count(facts, "repeats", "; as repeats: ", own->repeats);
    gm_put_char(&facts->text, '\n');
    for (gm_split_name each = 0; each < GM_SPLITS; each++)
        warn_of_gaps(own, each, facts);
}

const gm_command gm_export_command = {
    .name = "dataset export",
    .purpose = "write a data set for training, split without leaks",
    .operands = "-o FOLDER [FILE...]",
    .about = "Exports the unique puzzles with their solutions, and counts the rest. Puzzles with\n"
             "equivalent solutions land in the same split. Only the training split gets copies.\n"
             "An earlier export in the folder is replaced whole.\n",
    .examples =
        "gridmill dataset export puzzles.csv.gz -o set --layout hrm --test 0.1 --seed 1\n"
        "gridmill dataset export easy.csv hard.csv -o set --layout jsonl --keep grade \\\n"
        "    --stratify grade --test 0.1 --val 0.05 --seed 1\n"
        "gridmill dataset export 6x6.csv killer.csv -o set --layout chat --distinct --shuffle\n",
    .options = options,
    .shared_options = GM_CHECKS_GRIDS | GM_TAKES_RULES | GM_TAKES_SEED | GM_TAKES_BUDGET,
    .own_size = sizeof(exporter),
    .on_giving_up = "is left out",
    .prepare = prepare,
    .steps = {.parallel = work,
              .ordered = stream,
              .conclude = conclude,
              .kept_size = sizeof(group)},
    .summarise = summarise,
    .release = release,
};
