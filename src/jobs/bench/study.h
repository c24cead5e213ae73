/* What `bench` gathers: for each corpus and strategy, statistics of a fixed size. */
#ifndef GM_JOBS_BENCH_STUDY_H
#define GM_JOBS_BENCH_STUDY_H

#include "jobs/task.h"
#include "lab/pairing.h"

enum { GM_SAMPLED_RUNS = 600, GM_HARDEST = 10 };

/* One strategy on one corpus. The histograms hold the runs that finished. */
typedef struct gm_standing {
    uint64_t gave_up, no_guess, all_time_ns;
    gm_histogram guesses, time_ns;
    gm_pairing against_first;
    gm_ratio ratio;
    uint64_t sampled_guesses[GM_SAMPLED_RUNS]; /* the same runs for each; GM_UNLIMITED gave up */
} gm_standing;

typedef struct gm_hard_puzzle {
    uint64_t id, gave_up;
    double guesses; /* the mean over strategies and forms */
    char text[GM_MAX_GRID_TEXT + 1];
} gm_hard_puzzle;

typedef struct gm_corpus_study {
    const char *name;
    uint64_t puzzles, runs, blocks; /* runs of each strategy */
    gm_hard_puzzle hardest[GM_HARDEST];
    gm_standing *standing; /* by strategy */
} gm_corpus_study;

typedef struct gm_study {
    const gm_settings *settings;
    const gm_input *inputs;
    size_t strategy_count, corpus_count;
    const char *strategy[GM_MAX_STRATEGIES];
    gm_buffer names; /* holds those */
    bool has_lanes;
    uint64_t forms;
    gm_corpus_study *corpus;
} gm_study;

/* What the parallel step notes of one run. */
typedef struct gm_run_note {
    uint64_t guesses, time_ns;
    bool gave_up, starts_block;
} gm_run_note;

/* sweep.c: fills in the strategies from the settings. */
GM_MUST_CHECK bool gm_choose_strategies(gm_study *study, gm_failure *failure);

/* runs.c: the parallel step. For each puzzle, the chunk's notes get its id, its text with a NUL,
 * and a gm_run_note for each form and strategy. */
void gm_bench_work(const gm_desk *desk);

#define GM_RUNS_HEADER                                                                             \
    "corpus,id,shuffle,strategy,status,guesses,backtracks,depth,propagations,time_ns\n"

/* results.c: the table, as CSV or for reading. */
extern const gm_column gm_bench_columns[];
void gm_put_bench_csv(gm_buffer *to, const gm_study *study, const gm_table *table);
void gm_put_bench_text(gm_buffer *to, const gm_study *study);

enum { GM_READABLE_COLUMNS = 14 };

/* One cell of the table for reading. A `strategy` of SIZE_MAX gives the heading. */
void gm_put_readable_cell(gm_buffer *to, const gm_study *study, const gm_corpus_study *corpus,
                          size_t strategy, size_t column);

/* page.c */
void gm_put_bench_page(gm_buffer *to, const gm_study *study);

#endif
