/* What is worked out about a row's puzzle, for the columns that any command may show or test. Each
 * column names its *needs*, and only those are worked out, once. */
#pragma once

#include "commands/command.h"
#include "rating/grade.h"
#include "rating/receiver.h"

/* The detail of a row that gave up after its own proof. */
#define GM_UNDECIDED_CLUE "it is unique, but the guesses ran out on whether a clue is needed"

/* Roughly from the cheapest to the dearest, which is the order in which conditions are tested. */
enum {
    GM_NEEDS_SEARCH = 1 << 0,

    GM_NEEDS_EXPANDED = 1 << 3,
    GM_NEEDS_AUTOMORPHISMS = 1 << 4,
    GM_NEEDS_MINIMAL = 1 << 5,
    GM_NEEDS_REDUNDANT = 1 << 6,
    GM_NEEDS_SUSPECTS = 1 << 7,
    GM_NEEDS_CONFLICT = 1 << 8,
    GM_NEEDS_TRUE_CANDIDATES = 1 << 9,

    GM_NEEDS_TRIAL_DEPTH = 1 << 12,
    GM_NEEDS_DIAMOND = 1 << 13,
    GM_NEEDS_PEARL = 1 << 14,
    GM_NEEDS_WHOLE_RATING = 1 << 15,
    GM_NEEDS_TECHNIQUES = 1 << 16,
    GM_NEEDS_EFFORT = 1 << 17,
    GM_NEEDS_BACKDOORS = 1 << 18,
    GM_NEEDS_NESTING = 1 << 19,   /* a rating's figures are to be exact */
    GM_NEEDS_ALL_SHOWN = 1 << 20, /* the column tells how the work for the others went */

    GM_NEEDS_RATING = GM_NEEDS_DIAMOND | GM_NEEDS_PEARL | GM_NEEDS_WHOLE_RATING |
                      GM_NEEDS_TECHNIQUES | GM_NEEDS_NESTING,
    /* These name cells, so they do not hold for an equivalent puzzle. */
    GM_NEEDS_CELLS = GM_NEEDS_REDUNDANT | GM_NEEDS_BACKDOORS | GM_NEEDS_EXPANDED |
                     GM_NEEDS_SUSPECTS | GM_NEEDS_CONFLICT | GM_NEEDS_TRUE_CANDIDATES,
    GM_NEEDS_ANALYSIS =
        GM_NEEDS_CELLS | GM_NEEDS_MINIMAL | GM_NEEDS_AUTOMORPHISMS | GM_NEEDS_TRIAL_DEPTH
};

/* Start from gm_findings_for. What it points to lies in `memory`. */
typedef struct gm_findings {
    gm_arena *memory;
    uint32_t known; /* the needs that have been seen to, whether or not they applied */
    gm_result cost; /* its time is that of all but the search */

    gm_result search;
    const uint8_t *solution; /* NULL if there is none */

    const gm_step_receiver *receiver; /* for the caller to set; optional */
    struct gm_grader *grader;         /* the same, as for gm_grade_unique */
    const gm_grade *grade;            /* NULL if it was not graded */
    gm_rating rating;                 /* without a technique if it was not rated */
    const char *techniques;           /* as "last-cell X-wing" */
    bool has_effort;
    double effort;

    gm_analysis analysis;
    const char *redundant, *backdoor, *conflict, *suspects; /* cells, as "r1c4 r7c2" */
    const char *candidates;
    gm_analysis_grids grids;
} gm_findings;

/* A column of the registry. `has_value` and `expression` may use `row`, and `found`. The rest are
 * further members of the gm_column. */
#define GM_FOUND_COLUMN(linkage, variable, column_name, column_type, has_value, expression, ...)   \
    static bool get_##variable(const gm_row *row, gm_value *value) {                               \
        const gm_findings *found = row->found;                                                     \
        if (!found || !(has_value))                                                                \
            return false;                                                                          \
        value->as_##column_type = (expression);                                                    \
        return true;                                                                               \
    }                                                                                              \
    linkage const gm_column variable = {#column_name, GM_TYPE_##column_type, get_##variable,       \
                                        __VA_ARGS__}

/* Findings with what the row's own search has shown. */
gm_findings gm_findings_for(const gm_row *row, gm_arena *memory);

/* Solves the row's puzzle, for gm_find_out. */
GM_MUST_CHECK bool gm_find_verdict(gm_worker *worker, const gm_row *row);

extern const gm_column *const gm_search_columns[];
