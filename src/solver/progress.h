/* Telling the caller of the library how long work is going. */
#pragma once

#include "gridmill/gridmill.h"

/* A fraction of a millisecond on the quickest engine, and about a second on the slowest. */
enum { GM_GUESSES_BETWEEN_REPORTS = 4096 };

static inline void gm_tell_progress(const gm_options *options, gm_measure measure, uint64_t more) {
    if (options->progress)
        options->progress(options->progress_context, measure, more);
}

/* How much of one search has been told. Start with zeros. */
typedef struct gm_told {
    uint64_t guesses, solutions;
} gm_told;

/* For a search to call as it guesses. */
static inline void gm_tell_search(const gm_options *options, const gm_result *result,
                                  gm_told *told) {
    if (result->guesses - told->guesses < GM_GUESSES_BETWEEN_REPORTS)
        return;
    gm_tell_progress(options, GM_GUESSES, result->guesses - told->guesses);
    told->guesses = result->guesses;
    if (result->solutions < 2) /* a lone solution is no count worth showing */
        return;
    gm_tell_progress(options, GM_SOLUTIONS, result->solutions - told->solutions);
    told->solutions = result->solutions;
}
