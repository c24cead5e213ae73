/* What every engine is given, and the bookkeeping that they share. */
#pragma once

#include <stdbool.h>

#include "base/clock.h"
#include "grid/units.h"
#include "gridmill/gridmill.h"
#include "solver/progress.h"

typedef struct gm_batch {
    const gm_options *options; /* checked, and complete */
    size_t count;
    const uint8_t *puzzles;
    uint8_t *solutions; /* the first of each puzzle */
    gm_result *results;
    gm_solution_fn *receive; /* optional: gets every solution */
    void *context;
    const uint16_t *marks;     /* 9x9 candidates, in place of the puzzles */
    uint8_t *second_solutions; /* optional, for a limit of 2: the other, where there is one */
    const struct gm_rules *const *rules; /* optional: those of each puzzle, for api/variants.h */
    struct gm_count_team *team; /* optional: where other threads count too, for count/count.h */
    /* Optional: the lanes then check for themselves that a long 9x9 search has its stack. If not,
     * they set this. */
    bool *lacks_stack;
    bool avoids_lanes;
    bool has_no_clashes; /* so the marks may be of any board up to 16x16 */
} gm_batch;

static inline gm_shape gm_shape_in(const gm_options *options) {
    return (gm_shape){(uint8_t)options->box_rows, (uint8_t)options->box_cols};
}

/* Some consecutive puzzles of a batch. */
static inline gm_batch gm_slice_of(const gm_batch *batch, size_t first, size_t count) {
    gm_batch slice = *batch;
    size_t offset = first * gm_cells(gm_shape_in(batch->options));
    slice.count = count;
    slice.puzzles = slice.puzzles ? slice.puzzles + offset : NULL;
    slice.marks = slice.marks ? slice.marks + offset : NULL;
    slice.second_solutions = slice.second_solutions ? slice.second_solutions + offset : NULL;
    slice.rules = slice.rules ? slice.rules + first : NULL;
    slice.solutions += offset;
    slice.results += first;
    return slice;
}

/* A puzzle's givens or marks as a mask for each cell. */
static inline void gm_candidates_in(const gm_batch *batch, size_t puzzle, uint32_t *candidates) {
    gm_shape shape = gm_shape_in(batch->options);
    size_t cells = gm_cells(shape), first = puzzle * cells;
    if (batch->marks)
        for (size_t cell = 0; cell < cells; cell++)
            candidates[cell] = batch->marks[first + cell];
    else
        gm_candidates_of(shape, batch->puzzles + first, candidates);
}

static inline bool gm_is_cancelled(const gm_options *options) {
    return options->cancel && __atomic_load_n(options->cancel, __ATOMIC_RELAXED);
}

/* Turns the counts into a verdict. `exhausted` says that no branch was left unsearched. */
static inline void gm_conclude(gm_result *result, const gm_options *options, bool exhausted) {
    result->complete = exhausted;
    if (result->solutions >= 2)
        result->status = GM_MULTIPLE;
    else if (exhausted)
        result->status = result->solutions ? GM_UNIQUE : GM_UNSOLVABLE;
    else
        result->status = result->solutions && options->limit == 1 ? GM_SOLVED : GM_GAVE_UP;
}
