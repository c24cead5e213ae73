/* Accuracy over puzzles. Each weighs the same, however many predictions it has. */
#pragma once

#include "base/arena.h"
#include "canon/text_map.h"

/* The predictions for one puzzle, summed. A missing one counts as one that is wrong. */
typedef struct gm_attempts {
    uint64_t count, correct, cells_right, blanks_right;
    unsigned cells, blanks; /* of the puzzle */
    bool is_missing;
} gm_attempts;

/* Start from zeros. */
typedef struct gm_accuracy {
    uint64_t puzzles, predictions, missing, cells, blanks;
    double correct, cells_right, blanks_right;
    uint64_t fewest_samples; /* of a puzzle that has any */
    gm_buffer passes;        /* of doubles: at k - 1, the sum of the puzzles' pass@k */
} gm_accuracy;

void gm_add_attempts(gm_accuracy *all, const gm_attempts *it);

/* The sum of the puzzles' pass@k, for k from 1 up to the fewest samples. */
double gm_sum_of_passes(const gm_accuracy *all, uint64_t k);

typedef struct gm_interval {
    double low, high;
} gm_interval;

/* Wilson's 95% interval of the exact accuracy, for one trial a puzzle. With several samples a
 * puzzle it errs wide. */
gm_interval gm_interval_of(const gm_accuracy *all);

static inline void gm_accuracy_free(gm_accuracy *all) {
    gm_buffer_free(&all->passes);
}

typedef struct gm_group {
    const char *name;
    gm_accuracy accuracy;
} gm_group;

/* Start from zeros. */
typedef struct gm_groups {
    gm_text_map by_name;
    gm_arena names;
} gm_groups;

/* Fails past 10,000 groups. */
GM_MUST_CHECK bool gm_add_to_group(gm_groups *all, gm_span name, const gm_attempts *it,
                                   gm_failure *failure);

/* After the last of those. Numbers go by their value, and before words. */
void gm_sort_groups(gm_groups *all);

/* NULL past the last. */
gm_group *gm_group_at(const gm_groups *all, size_t index);

void gm_groups_free(gm_groups *all);
