/* Accuracy over puzzles. Each weighs the same, however many predictions it has. */
#pragma once

#include "commands/run/facts.h"
#include "gridmill/gridmill.h"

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

/* The figures of a whole run; and those of one group, as a line of a table. */
void gm_tell_accuracy(gm_facts *facts, const gm_accuracy *all);
void gm_tell_group(gm_facts *facts, const char *name, const gm_accuracy *group);
