/* What `bench` gathers: for each corpus and strategy, statistics of a fixed size. */
#pragma once

#include "commands/rows/rows.h"
#include "lab/pairing.h"
#include "lab/strategy.h"

enum { GM_SAMPLED_RUNS = 600, GM_HARDEST = 10, GM_MAX_STRATEGIES = 128 };

/* The time that our own strategies were at work, and for how long they lost the processor
 * meanwhile; and the puzzles that the variant engine solved for `general`. */
enum { GM_WORKED_NS = GM_OWN_COUNTERS, GM_LOST_NS, GM_NOT_GENERAL };

/* A strategy of ours, or someone's program. */
typedef struct gm_bench_strategy {
    const char *name;
    const char *engine; /* with any plug-in's `branch` */
    gm_branch_fn *branch;
    bool has_lanes;
    const char
        *command;       /* in their place. Its guesses, and the time of any one run, are unknown. */
    gm_strategy parsed; /* `engine` */
} gm_bench_strategy;

/* What one strategy did on the runs that another gave up. */
typedef struct gm_unfinished {
    gm_pools time_ns;
    uint64_t gave_up;
} gm_unfinished;

/* One strategy on one corpus. A run that gave up counts with what it had spent by then, so whatever
 * includes one is a lower bound. */
typedef struct gm_strategy_stats {
    const gm_bench_strategy *strategy;
    const struct gm_corpus_study *corpus;
    uint64_t gave_up, no_guess;
    uint64_t turns, start_up_ns; /* of a program, in all */
    gm_histogram guesses, time_ns;
    gm_histogram finished_guesses, finished_time_ns;
    gm_pools all_runs;         /* their time */
    gm_unfinished *unfinished; /* by strategy, on the runs that this one gave up */
    gm_ratio ratio;
    bool ratio_is_bound;
    uint64_t sampled_guesses[GM_SAMPLED_RUNS]; /* the same runs for each; GM_UNLIMITED gave up */
} gm_strategy_stats;

typedef struct gm_hard_puzzle {
    uint64_t id, gave_up; /* the forms on which all strategies did */
    double guesses;       /* the fewest that any strategy needed, as the mean over forms */
    char text[GM_MAX_GRID_TEXT + 1];
} gm_hard_puzzle;

typedef struct gm_corpus_study {
    const char *name;
    const struct gm_study *study;
    uint64_t puzzles, runs; /* runs of each strategy */
    uint64_t groups;        /* that the intervals resample */
    bool has_new_block;     /* since the latest group began */
    gm_hard_puzzle hardest[GM_HARDEST];
    gm_strategy_stats *stats;          /* by strategy */
    const gm_strategy_stats *baseline; /* of the ratios; NULL until they are concluded */
} gm_corpus_study;

typedef struct gm_study {
    gm_texts sweeps, externals; /* as --strategy and --external gave them */
    uint64_t shuffles, timeout;
    const char *baseline_name, *figures; /* NULL unless they were given */
    size_t baseline;                     /* the strategy of that name */
    uint64_t max_guesses;
    gm_guard named_files; /* a view of the run's guard before the figures were added */

    size_t strategy_count, corpus_count;
    gm_bench_strategy strategy[GM_MAX_STRATEGIES]; /* the programs come last */
    size_t own_count;                              /* of those before them */
    bool has_lanes;
    uint64_t forms;
    uint64_t worked_ns, lost_ns, not_general;
    gm_corpus_study *corpus;
} gm_study;

/* One run: one strategy on one form of a puzzle. */
typedef struct gm_timing {
    uint64_t guesses, time_ns, start_up_ns;
    bool gave_up, starts_block;
} gm_timing;

/* What the parallel step keeps of a puzzle. */
typedef struct gm_timed_puzzle {
    uint64_t id;
    gm_puzzle grid;
    const gm_timing *timings; /* by form, then strategy */
} gm_timed_puzzle;

/* sweep.c: fills in the study's strategies. */
GM_MUST_CHECK bool gm_choose_strategies(gm_run *run, gm_failure *failure);

/* runs.c: the parallel step, and the columns of --runs. */
void gm_bench_work(gm_worker *worker);
extern const gm_column *const gm_runs_columns[];

/* compare.c: finds the strategy that --baseline names; takes one puzzle's timings; and at the end
 * chooses any other baseline and fills in the ratios. */
GM_MUST_CHECK bool gm_find_baseline(gm_study *study, gm_failure *failure);
void gm_compare_puzzle(const gm_study *study, gm_corpus_study *corpus, const gm_timing *timings);
void gm_conclude_ratios(const gm_study *study, gm_corpus_study *corpus, uint64_t seed);

static inline uint64_t gm_compared_runs(const gm_corpus_study *corpus) {
    return corpus->runs - corpus->baseline->gave_up;
}

/* results.c: the table, whose rows' own part is a gm_strategy_stats; and its shorter form for
 * reading. */
extern const gm_column *const gm_bench_columns[];
void gm_put_bench_text(gm_buffer *to, const gm_study *study);

enum { GM_READABLE_COLUMNS = 15 };

/* The last is only for programs. */
static inline size_t gm_readable_columns(const gm_study *study) {
    return GM_READABLE_COLUMNS - (study->own_count == study->strategy_count);
}

/* Appends sentences, a line each, that say what the ratios compare and which figures are bounds. */
void gm_put_comparison(gm_buffer *to, const gm_study *study, const gm_corpus_study *corpus);

/* Appends a line for each reason to doubt the figures. */
void gm_put_doubts(gm_buffer *to, const gm_study *study);

/* One cell of the table for reading. Row 0 has the headings, and the strategies follow. */
void gm_put_readable_cell(gm_buffer *to, const gm_corpus_study *corpus, size_t row, size_t column);

/* The readable column that shows the column of this name, or SIZE_MAX. */
size_t gm_readable_column(const char *name);
bool gm_is_lower_bound(const gm_strategy_stats *own, size_t readable_column);

/* Appends the name, and the numbers of puzzles and runs. */
void gm_put_corpus_size(gm_buffer *to, const gm_corpus_study *corpus);

/* provenance.c: as lines of "Label: text"; and what the usual summary lacks. */
void gm_put_provenance(gm_buffer *to, const gm_run *run);
void gm_note_provenance(gm_facts *facts, const gm_run *run);

/* folder.c: makes the folder of --figures and guards its files; and at the end writes them. */
GM_MUST_CHECK bool gm_prepare_figures(gm_run *run, gm_failure *failure);
void gm_write_figures(const gm_study *study, gm_failure *failure);

/* latex.c */
void gm_put_bench_latex(gm_buffer *to, const gm_run *run);

/* page.c */
void gm_put_bench_page(gm_buffer *to, const gm_run *run);
