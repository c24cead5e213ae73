#include "generate/pattern.h"

#include <string.h>

#include "generate/fill.h"
#include "solver/budget.h"
#include "solver/solve.h"

enum {
    MOST_COUNTED = 1 << 16, /* beyond this, all counts are as good as each other */
    STEPS_A_WALK = 2000,
    STEP_COST = 1000 /* in the budget, where a solution costs 1 */
};

/* Any two lines of the same boxes can trade places, if neither has a clue. */
static bool has_two_blank_lines(gm_shape shape, const uint8_t *pattern, bool are_rows) {
    unsigned side = gm_side(shape), together = are_rows ? shape.box_rows : shape.box_cols;
    for (unsigned line = 0, blank = 0; line < side; line++) {
        bool is_blank = true;
        for (unsigned i = 0; i < side; i++)
            is_blank &= !pattern[are_rows ? line * side + i : i * side + line];
        blank = (line % together ? blank : 0) + is_blank;
        if (blank == 2)
            return true;
    }
    return false;
}

const char *gm_flaw_of_pattern(gm_shape shape, const uint8_t *pattern) {
    /* The 17 is McGuire, Tugemann and Civario's result. */
    unsigned side = gm_side(shape), clues = gm_count_clues(shape, pattern);
    if (side > 9)
        return "patterns are for boards up to 9x9";
    if (side == 9 && clues < 17)
        return "no 9x9 with fewer than 17 clues is unique";
    if (clues < side - 1)
        return "it has too few clues to tell the digits apart";
    if (has_two_blank_lines(shape, pattern, true))
        return "two rows of the same boxes have no clue, so they could trade places";
    if (has_two_blank_lines(shape, pattern, false))
        return "two columns of the same boxes have no clue, so they could trade places";
    return NULL;
}

typedef struct walk {
    gm_options options;
    const gm_units *units;
    uint8_t *puzzle, *solution;
    uint64_t solutions; /* of the puzzle, up to MOST_COUNTED */
    uint64_t cost;
} walk;

/* Tries every other digit for one clue, and takes the one with the fewest solutions, if it has at
 * most `most`. */
static gm_error change_clue(walk *it, unsigned cell, uint64_t most, unsigned first_digit) {
    size_t side = it->units->side, cells = it->units->cells, count = 0;
    uint8_t trials[9 * 81], solutions[9 * 81];
    gm_result results[9];
    for (size_t i = 0; i < side; i++) {
        uint8_t digit = (uint8_t)((first_digit + i) % side + 1);
        memcpy(trials + count * cells, it->puzzle, cells);
        trials[count * cells + cell] = digit;
        count += digit != it->puzzle[cell];
    }
    it->options.limit = most < MOST_COUNTED ? most + 1 : MOST_COUNTED;
    gm_error error = gm_run_batch(&(gm_batch){.options = &it->options,
                                              .count = count,
                                              .puzzles = trials,
                                              .solutions = solutions,
                                              .results = results});
    error = error ? error : gm_check_budget(&it->options, results, count);
    it->cost += STEP_COST;
    for (size_t i = 0; i < count && !error; i++) {
        it->cost += results[i].solutions;
        if (!results[i].solutions || results[i].solutions > most)
            continue;
        it->solutions = results[i].solutions;
        most = it->solutions - 1;
        it->puzzle[cell] = trials[i * cells + cell];
        memcpy(it->solution, solutions + i * cells, cells);
    }
    return error;
}

static gm_error start_walk(walk *it, const uint8_t *pattern, gm_random *random) {
    gm_fill(it->units, random, it->solution);
    for (unsigned cell = 0; cell < it->units->cells; cell++)
        it->puzzle[cell] = pattern[cell] ? it->solution[cell] : 0;
    gm_result result = {0};
    it->options.limit = MOST_COUNTED;
    gm_error error = gm_run_batch(&(gm_batch){.options = &it->options,
                                              .count = 1,
                                              .puzzles = it->puzzle,
                                              .solutions = it->solution,
                                              .results = &result});
    it->solutions = result.solutions;
    it->cost += STEP_COST + result.solutions;
    return error ? error : gm_check_budget(&it->options, &result, 1);
}

/* The most solutions that the next step may have. To leave local minima, it may have k times as
 * many as now, with a chance of about 1 / k^4: that of four random bytes all being below 256 / k.
 */
static uint64_t draw_ceiling(uint64_t solutions, gm_random *random) {
    uint32_t largest = 0;
    for (unsigned i = 0; i < 4; i++) {
        uint32_t drawn = gm_random_below(random, 256);
        largest = drawn > largest ? drawn : largest;
    }
    return solutions * 256 / (largest + 1);
}

gm_error gm_fill_pattern(const gm_options *options, const gm_units *units, const uint8_t *pattern,
                         gm_random *random, uint64_t *budget, uint8_t *puzzle, uint8_t *solution) {
    walk it = {.options = *options, .units = units};
    it.puzzle = puzzle;
    it.solution = solution;
    it.options.progress = NULL;
    gm_error error = GM_SUCCESS;
    for (unsigned step = 0; !error && it.solutions != 1; step++) {
        unsigned cell;
        do
            cell = gm_random_below(random, units->cells);
        while (!pattern[cell]);
        if (it.cost >= *budget) {
            error = GM_ERROR_OUT_OF_REACH;
        } else if (step % STEPS_A_WALK == 0) {
            gm_tell_progress(options, GM_ATTEMPTS, 1);
            error = start_walk(&it, pattern, random);
        } else {
            uint64_t most = draw_ceiling(it.solutions, random);
            error = change_clue(&it, cell, most, gm_random_below(random, units->side));
        }
    }
    *budget -= it.cost < *budget ? it.cost : *budget;
    return error;
}
