/* The grade of any unique puzzle: that of its rating if it has one, else its strength. */
#pragma once

#include "grid/puzzle.h"
#include "rating/strength/grader.h"

/* A grade above `most` may come out too low, though still above it. The grader is optional. It
 * saves work while puzzles share their rules, none of which may be freed while it is in use. */
gm_error gm_grade_unique(const gm_options *options, gm_grader *grader, const gm_puzzle *puzzle,
                         gm_strength most, const gm_grade **grade);
