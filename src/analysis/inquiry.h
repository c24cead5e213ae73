/* Many questions about one puzzle, each of the form "is there a solution within these candidates?".
 * It hides which engine answers: the lanes for a plain board, the variant engine under rules. */
#pragma once

#include "grid/puzzle.h"
#include "solver/solve.h"
#include "solver/variant/variant.h"

enum { GM_MOST_QUESTIONS = 32 };

typedef struct gm_inquiry {
    gm_options options;
    const gm_puzzle *puzzle;
    gm_variant *variant; /* NULL without rules */
    gm_units units;
    /* The first. After one, questions find no solution and what is concluded means nothing. */
    gm_error error;
    size_t width; /* how many questions the engine takes at once */
    size_t count; /* how many wait for their answers */
    uint16_t cell[GM_MOST_QUESTIONS];
    gm_result results[GM_MOST_QUESTIONS];
    /* Back to back. An engine that takes many at once has boards up to 16x16, and narrow masks. */
    uint8_t solutions[GM_MOST_QUESTIONS * 256];
    union {
        uint16_t marks[GM_MOST_QUESTIONS * 256];
        uint32_t candidates[GM_MAX_CELLS];
    };
} gm_inquiry;

/* `variant` is room for the puzzle's rules, or NULL if it has none. */
void gm_start_inquiry(gm_inquiry *in, const gm_options *options, const gm_puzzle *puzzle,
                      gm_variant *variant);

/* The puzzle's candidates if it had only these of its givens. Other pencilmarks stay. */
void gm_candidates_with(const gm_inquiry *in, const uint8_t *givens, uint32_t *candidates);

/* Adds a question: the candidates, but with these digits in one cell. There must be room. */
void gm_ask(gm_inquiry *in, const uint32_t *candidates, unsigned cell, uint32_t digits);

static inline bool gm_has_room_to_ask(const gm_inquiry *in) {
    return in->count < in->width;
}

/* Answers the questions that wait, and returns how many they were: 0 after an error. A search that
 * runs out of guesses is GM_ERROR_GAVE_UP. */
size_t gm_answer(gm_inquiry *in);

/* The solution that answers one of those, or NULL if there is none. */
static inline const uint8_t *gm_solution_to(const gm_inquiry *in, size_t question) {
    return in->results[question].solutions ? in->solutions + question * in->units.cells : NULL;
}

/* One search with limits of its own, which is no error if it falls short. `receive` is optional. */
gm_result gm_search_within(gm_inquiry *in, const uint32_t *candidates, uint64_t limit,
                           uint64_t max_guesses, gm_solution_fn *receive, void *context);
