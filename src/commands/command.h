/* A command, which is constant, and a run, which is one use of it.
 *
 * A new command is a file in this folder that defines gm_NAME_command, and a row in list.c. */
#pragma once

#include "canon/key_set.h"
#include "commands/options/option.h"
#include "commands/run/facts.h"
#include "count/count.h"
#include "output/guard.h"
#include "pipeline/pipeline.h"
#include "table/sinks.h"
#include "table/test.h"

typedef struct gm_run gm_run;

/* How a command gets back what it had learnt, when a stopped run goes on. */
typedef enum gm_resumption {
    GM_NEVER_RESUMES, /* so it has no --resume, and saves nothing */
    /* All that it learns is in the counters of its chunks' tallies. The state file saves their sums
     * by index, so an index must never change. */
    GM_RESUMES_FROM_COUNTERS,
    /* Its ordered step learns more than that. Both steps see the consumed records again, and the
     * rows and counts that they make of them are dropped. */
    GM_RESUMES_BY_REPLAY
} gm_resumption;

/* The first counters of a tally are the statuses, then those of --where, and the puzzles without a
 * blank. A command's own start at GM_OWN_COUNTERS. */
enum {
    GM_STATUSES = GM_OK + 1,
    GM_SKIPPED_RECORDS = 12, /* dropped without a verdict */
    GM_DROPPED_ROWS = 13,
    GM_WANTED_ROWS = 14,
    GM_FULL_GRIDS = 15,
    GM_OWN_COUNTERS = 16
};

/* A shard whose rows are filtered and do not start with their ids lists those for merge, one a
 * line, in a file with this ending. The channel is free, since pages are not sharded. */
#define GM_KEPT_IDS GM_PAGE
#define GM_IDS_SUFFIX ".ids"

/* Only the help is required. */
typedef struct gm_command {
    const char *name;     /* one word, or two */
    const char *purpose;  /* one line */
    const char *operands; /* NULL for input files; empty for none */
    const char *about, *examples;

    const gm_option *options; /* its own, which end with a NULL name */
    unsigned shared_options;  /* GM_TAKES_ flags */
    size_t own_size;          /* of the struct with its settings, and with what it learns */

    const gm_column *const *columns; /* ends with NULL */
    bool has_puzzle_rows;            /* so it has the columns of columns/registry.h too */
    bool may_skip_records; /* each row has its record's puzzle, so --where may spare the search */
    /* For a command whose table sums records up: their own columns, which --where then tests. */
    const gm_column *const *tested_columns;
    const char *default_columns;
    const gm_column *main_column;                   /* for --format line */
    void (*draw)(gm_buffer *to, const gm_row *row); /* for --format grid, in place of the usual */
    bool concludes_with_table; /* header and rows come at the end, and are of no one record */

    gm_hints hints;        /* what it expects of its inputs, before the options add to that */
    bool hashes_inputs;    /* see run/digest.h */
    bool takes_marks;      /* else pencilmarks are malformed */
    bool takes_full_grids; /* as a matter of course; else the summary warns if there is nothing else
                            */
    /* Where its results have no status to say gave_up: what becomes of such a record. A warning
     * says so, and --invalid lists them. */
    const char *on_giving_up;

    /* Checks the settings against each other, and adjusts the run to them. */
    bool (*prepare)(gm_run *run, gm_failure *failure);
    gm_steps steps;
    gm_resumption resumption;
    /* Adds to the progress line, such as the best so far. It runs beside the steps, on another
     * thread, so what it reads must be atomic. */
    void (*put_progress)(const gm_run *run, gm_buffer *line);
    void (*summarise)(const gm_run *run, gm_facts *facts);
    void (*release)(gm_run *run); /* whether or not the run was prepared */
} gm_command;

/* Ends with NULL. */
extern const gm_command *const gm_commands[];

/* For each command: the heading that it begins in the help, or NULL. */
extern const char *const gm_tasks[];

/* What a run asks of its rows: see columns/question.h. */
typedef struct gm_question {
    gm_texts where;
    gm_table tested;
    gm_test tests[GM_MAX_REPEATS]; /* the cheapest first */
    uint32_t shown, needs; /* GM_NEEDS_ flags: of a row that is kept, and those with the tests' */
    bool skips_records;
    bool takes_bounds;       /* a lower bound will do in place of nested chains */
    unsigned highest_rating; /* past which a rating may stop, in tenths */
} gm_question;

struct gm_run {
    const gm_command *command;
    void *own; /* the command's struct: zeros, but for its options */

    /* The command line. */
    gm_argument arguments[GM_MAX_OPTIONS + 1]; /* one for each option taken, then a NULL option */
    char **operands;
    size_t operand_count;
    const char *command_line;

    /* The settings of shared options, apart from those that go straight into the pipeline. */
    gm_options solver;
    gm_hints hints;
    uint64_t symmetry, threads;
    const gm_sink *format; /* NULL unless --format or the name of the results gives one */
    const char *columns, *shard;
    gm_texts plugins;
    bool is_one_puzzle, strict, quiet;

    /* Under --resume: the line of options of the run that is to go on, or NULL. Where a default has
     * changed since that run began, it keeps the one that it had. */
    const char *began_with;
    bool uses_chance;            /* for `prepare` to set */
    bool is_on_terminal;         /* the results are */
    gm_table table[GM_CHANNELS]; /* without columns where an output is no table */
    gm_question question;
    gm_pipeline pipeline;
    gm_count_team count_team; /* lends the workers' processors to a large count */
    gm_outcome outcome;
    gm_guard guard;       /* `prepare` adds the files that the command line only implies */
    gm_buffer back_pages; /* under --format html */
    gm_key_set seen;      /* for gm_remember */
    gm_arena arena;       /* lasts as long as the run, and gives zeros */
};

/* run/run.c */

/* Lists a command's options: its own, then the shared ones, then NULL. */
void gm_list_options(const gm_command *command, const gm_option *list[GM_MAX_OPTIONS + 1]);

/* NULL if memory ran out. */
gm_run *gm_run_new(const gm_command *command);
void gm_run_free(gm_run *run);

/* NULL if the command has no such option. */
gm_argument *gm_argument_named(gm_run *run, const char *name);

/* Whether the user gave this option. */
bool gm_is_given(const gm_run *run, const char *name);

/* Whether a library call succeeded. If not, and it was not cancelled, this fails the chunk. */
bool gm_succeeded(const gm_worker *worker, gm_error error);

/* Goes from the settings to a pipeline that is ready to start. */
GM_MUST_CHECK bool gm_prepare_run(gm_run *run, gm_failure *failure);

/* run/paths.c */

/* Gives the guard the operands, the options that name files, and the state files. */
GM_MUST_CHECK bool gm_guard_paths(gm_run *run, gm_failure *failure);

/* Adds a file that the run keeps beside an output. Frees `path`, which is NULL if memory ran out.
 */
GM_MUST_CHECK bool gm_guard_companion(gm_run *run, char *path, gm_failure *failure);

/* Gives a shard its file of ids, if it needs one. */
GM_MUST_CHECK bool gm_plan_kept_ids(gm_run *run, gm_failure *failure);

/* run/formats.c */

/* Takes the format of the results from their name, unless --format was given. */
GM_MUST_CHECK bool gm_infer_format(gm_run *run, gm_failure *failure);

/* Gives each table its sink, and the pipeline its headers and its line of options. */
GM_MUST_CHECK bool gm_choose_formats(gm_run *run, gm_failure *failure);
