/* The puzzles of one batch, as runs: numbered by puzzle, and then by form. */
#pragma once

#include "commands/bench/study.h"
#include "commands/rows/batch.h"

typedef struct gm_run_set {
    const gm_row_batch *batch;
    const gm_study *study;
    gm_row *rows; /* of the puzzles without a clash */
    size_t puzzles, runs;
    size_t block;           /* how many runs each strategy has in its turn */
    const gm_row **row_of;  /* by run */
    uint8_t *forms;         /* their cells; gm_form_of has the whole */
    uint16_t *marks;        /* NULL, or those of the forms */
    const gm_rules **rules; /* likewise; a shuffle may have moved them */
    uint8_t *solutions;     /* of one block */
    gm_result *results;     /* by strategy, then run */
    uint64_t start_up_ns[GM_MAX_STRATEGIES];
} gm_run_set;

static inline gm_puzzles gm_forms_from(const gm_run_set *set, size_t first, size_t count) {
    size_t offset = first * set->batch->cells;
    return (gm_puzzles){set->batch->puzzles.board,
                        count,
                        set->forms + offset,
                        set->marks ? set->marks + offset : NULL,
                        set->rules ? set->rules + first : NULL,
                        set->batch->puzzles.has_own_rules};
}

static inline gm_puzzle gm_form_of(const gm_run_set *set, size_t run) {
    gm_puzzles one = gm_forms_from(set, run, 1);
    return gm_puzzle_at(&one, 0);
}

/* Each of these times a strategy on `count` runs from `first`, and leaves their results and
 * solutions. They return false if the run must stop. */

/* timing.c */
bool gm_time_engine(const gm_run_set *set, size_t strategy, size_t first, size_t count);

/* external.c. It checks the answers too. */
bool gm_time_external(const gm_run_set *set, size_t strategy, size_t first, size_t count);

/* What comes before the first turn: a warm-up; or finding how long a program takes to start. */
bool gm_warm_up_engine(const gm_run_set *set, size_t strategy);
bool gm_time_start_up(gm_run_set *set, size_t strategy);

/* runs.c: fails the chunk for what a strategy did in one run. Returns false. */
bool gm_refuse_run(const gm_run_set *set, size_t strategy, size_t run, const char *fault);
