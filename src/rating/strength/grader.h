/* The grade of a puzzle on any board with any rules: the least strength of deduction that solves
 * it. docs/ratings.md defines the strengths.
 *
 * Each strength is a set of sound deductions, applied until none is left. One that applies still
 * does after any other, so their order does not matter, and a further given never raises a grade.
 * Unique plain or Latin puzzles up to 4x4 are all easy; no other board is known to lack a grade.
 * Seeds of `generate` depend on the strengths, so those must never change. */
#pragma once

#include "gridmill/gridmill.h"
#include "rating/grade.h"
#include "rating/strength/restrictions.h"

/* Plain 9x9 has a rating, and takes its grade from that. The grader works on it all the same. */
static inline bool gm_has_rating(gm_shape shape, const gm_rules *rules) {
    return gm_side(shape) == 9 && !rules;
}

/* A board's rules, made ready for any number of puzzles on one thread at a time. It starts as
 * zeros, may be prepared again and again, and needs gm_free_grader. */
typedef struct gm_grader {
    gm_shape shape;
    gm_lab_network network;
    gm_restrictions restrictions;
    const gm_options *options; /* optional; once they are cancelled, results mean nothing */
} gm_grader;

/* The rules may be NULL, and must not change while it is used. Returns false if memory ran out. */
GM_MUST_CHECK bool gm_prepare_grader(gm_grader *grader, gm_shape shape, const gm_rules *rules);

static inline void gm_free_grader(gm_grader *grader) {
    gm_free_lab_network(&grader->network);
}

/* The least strength that solves the puzzle; or `most` + 1, without trying it, if that is greater.
 * `marks` are optional, and stand in for the cells. The puzzle need not be proper: a strength below
 * GM_EXTREME_GRADE proves that it has exactly one solution. GM_EXTREME_GRADE proves nothing. */
gm_strength gm_strength_needed(const gm_grader *grader, const uint8_t *cells, const uint16_t *marks,
                               gm_strength most);

/* Whether that is at most `strength`, found a little sooner. Always true for GM_EXTREME_GRADE. */
bool gm_is_solved_by(const gm_grader *grader, const uint8_t *cells, gm_strength strength);
