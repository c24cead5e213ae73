#include "generate/generate.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/hardness.h"
#include "generate/pattern.h"
#include "generate/thin.h"
#include "rating/rate.h"
#include "rating/strength/grader.h"
#include "solver/solve.h"

enum { ROUND_ATTEMPTS = 1024, TOP_OF_THE_SCALE = 120 };

/* So many sweeps of trials solve nearly all puzzles, far sooner than rating would. Those with a
 * rare rating take 15 or more, so what these solve need not be rated. */
enum { QUICK_SWEEPS = 10 };

/* The state of one call. Attempts run in rounds. Where few puzzles are left, each gets several
 * attempts in a round, to fill the lanes. */
typedef struct generator {
    const gm_options *options;
    const gm_recipe *recipe;
    const gm_order *order;
    gm_miss *miss;
    gm_units units;
    gm_orbits orbits;
    const uint64_t *ids;
    uint8_t *puzzles, *solutions;
    gm_rating *ratings;
    size_t waiting[ROUND_ATTEMPTS], waiting_count;
    gm_thinning attempts[ROUND_ATTEMPTS];
    uint8_t grids[]; /* for each attempt, its puzzle and its solution */
} generator;

/* Seconds of work in each case. Raising these changes no puzzle. */
static uint64_t most_attempts(unsigned side) {
    return side <= 9 ? 200000 : side <= 12 ? 2000 : 30;
}

/* Returns false if no grid is left to draw. */
static bool begin_attempt(generator *state, size_t slot, size_t index, uint64_t number) {
    const gm_order *order = state->order;
    uint64_t id = state->ids[index];
    size_t cells = state->units.cells;
    gm_thinning *it = &state->attempts[slot];
    unsigned most = order->max_clues ? order->max_clues : (unsigned)cells;
    *it = (gm_thinning){.puzzle = state->grids + 2 * slot * cells,
                        .solution = state->grids + (2 * slot + 1) * cells,
                        .random =
                            gm_stream_for(gm_stream_for(state->options->seed, id).state, number),
                        .fewest = order->min_clues,
                        .most = most};
    /* All attempts have one uniform grid, or grids that meet the order easily would gain. */
    uint8_t *solution = state->solutions + index * cells;
    if (!(order->is_uniform && number) &&
        !gm_choose_grid(state->recipe, &state->units, &it->random, solution, state->miss))
        return false;
    memcpy(it->puzzle, solution, cells);
    memcpy(it->puzzle + cells, it->puzzle, cells);
    uint32_t drawn = gm_random_below(&it->random, most - order->min_clues + 1);
    it->target = order->min_clues + (order->max_clues ? drawn : 0);
    return true;
}

static bool meets_rating(const gm_options *options, const gm_order *order, const uint8_t *puzzle,
                         gm_rating *rating, gm_error *error) {
    if (!order->max_rating)
        return true;
    if (order->min_rating >= GM_RARE_RATING && gm_is_solved_within(options, puzzle, QUICK_SWEEPS))
        return false;
    *error = gm_rate_puzzle(options, puzzle, (gm_rating_limits){.most = order->max_rating}, NULL,
                            rating);
    /* A rating that is only a lower bound is known to be in the range only if that reaches the top
     * of the scale. */
    return rating->tenths >= order->min_rating && rating->tenths <= order->max_rating &&
           (rating->is_exact || order->max_rating >= TOP_OF_THE_SCALE);
}

static bool meets_order(const generator *state, const gm_thinning *it, gm_rating *rating,
                        gm_error *error) {
    return it->clues <= it->most &&
           meets_rating(state->options, state->order, it->puzzle, rating, error);
}

static gm_error run_round(generator *state, uint64_t tried, size_t each) {
    size_t cells = state->units.cells, left = 0;
    for (size_t slot = 0; slot < state->waiting_count * each && !gm_is_cancelled(state->options);
         slot++)
        if (!begin_attempt(state, slot, state->waiting[slot / each], tried + slot % each))
            return GM_ERROR_OUT_OF_REACH;
    gm_error error = gm_is_cancelled(state->options)
                         ? GM_ERROR_CANCELLED
                         : gm_thin(state->options, &state->units, &state->orbits, state->attempts,
                                   state->waiting_count * each);
    gm_tell_progress(state->options, GM_ATTEMPTS, state->waiting_count * each);
    for (size_t i = 0; i < state->waiting_count && !error; i++) {
        const gm_thinning *it = state->attempts + i * each, *end = it + each;
        gm_rating rating = {0};
        while (it < end && !it->gave_up && !meets_order(state, it, &rating, &error) && !error) {
            error = gm_is_cancelled(state->options) ? GM_ERROR_CANCELLED : GM_SUCCESS;
            it++;
        }
        if (it == end) {
            state->waiting[left++] = state->waiting[i];
            continue;
        }
        memcpy(state->puzzles + state->waiting[i] * cells, it->puzzle, cells);
        memcpy(state->solutions + state->waiting[i] * cells, it->solution, cells);
        if (it->gave_up)
            memset(state->solutions + state->waiting[i] * cells, 0, cells);
        if (state->ratings)
            state->ratings[state->waiting[i]] = rating;
    }
    state->waiting_count = error ? state->waiting_count : left;
    return error;
}

static gm_error make_all(generator *state, size_t count, size_t *made) {
    uint64_t most = most_attempts(state->units.side);
    for (*made = 0; *made < count;) {
        /* A small start finds out quickly if the order is out of reach. */
        size_t end =
            *made +
            (*made || !(state->order->max_clues || state->order->max_rating) ? ROUND_ATTEMPTS : 64);
        end = gm_is_rare(state->units.shape, state->order) ? *made + 1 : end < count ? end : count;
        for (state->waiting_count = 0; *made + state->waiting_count < end; state->waiting_count++)
            state->waiting[state->waiting_count] = *made + state->waiting_count;
        for (uint64_t tried = 0, each = 1; state->waiting_count; tried += each) {
            if (tried >= most) {
                *made = state->waiting[0];
                return GM_ERROR_OUT_OF_REACH;
            }
            /* Attempts for each puzzle: enough to fill the round, but no more than it has had. */
            each = state->units.side == 9 && tried ? ROUND_ATTEMPTS / state->waiting_count : 1;
            each = tried && each > tried ? tried : each;
            each = each < most - tried ? each : most - tried;
            gm_error error = run_round(state, tried, (size_t)each);
            if (error)
                return error;
        }
        *made = end;
    }
    return GM_SUCCESS;
}

static bool meets_strength(const generator *state, const gm_grader *grader, const uint8_t *puzzle) {
    if (!state->recipe->is_graded)
        return true;
    gm_strength needed = gm_strength_needed(grader, puzzle, NULL, GM_EXTREME_GRADE);
    state->miss->strengths |= 1U << needed;
    return needed == state->recipe->strength;
}

/* The grader is prepared if the recipe needs it. */
static gm_error fill_patterns(generator *state, const gm_grader *grader, size_t count,
                              size_t *made) {
    for (; *made < count; ++*made) {
        size_t offset = *made * state->units.cells;
        uint8_t *puzzle = state->puzzles + offset, *solution = state->solutions + offset;
        gm_random random = gm_stream_for(state->options->seed, state->ids[*made]);
        uint64_t budget = GM_PATTERN_BUDGET;
        gm_rating rating = {0};
        gm_error error = GM_SUCCESS;
        for (bool is_met = false; !is_met && !error;) {
            error = gm_fill_pattern(state->options, &state->units, state->order->pattern, &random,
                                    &budget, puzzle, solution);
            is_met = !error && !gm_excludes(state->recipe, NULL, solution) &&
                     meets_strength(state, grader, puzzle) &&
                     meets_rating(state->options, state->order, puzzle, &rating, &error);
        }
        if (error == GM_ERROR_GAVE_UP)
            memset(solution, 0, state->units.cells);
        else if (error)
            return error;
        if (state->ratings)
            state->ratings[*made] = rating;
    }
    return GM_SUCCESS;
}

gm_error gm_generate_puzzles(const gm_options *options, const gm_recipe *recipe,
                             const uint64_t *ids, size_t count, uint8_t *puzzles,
                             uint8_t *solutions, gm_rating *ratings, size_t *made, gm_miss *miss) {
    const gm_order *order = &recipe->order;
    gm_shape shape = recipe->shape;
    generator *state = malloc(sizeof *state + (size_t)2 * ROUND_ATTEMPTS * gm_cells(shape));
    *made = 0;
    if (!state)
        return GM_ERROR_MEMORY;
    state->options = options;
    state->recipe = recipe;
    state->order = order;
    state->miss = miss;
    state->ids = ids;
    state->puzzles = puzzles;
    state->solutions = solutions;
    state->ratings = ratings;
    gm_make_units(&state->units, shape);
    gm_make_orbits(&state->orbits, gm_side(shape), (gm_symmetry)order->symmetry);
    gm_grader grader = {0};
    gm_error error = GM_ERROR_MEMORY;
    if (!order->pattern)
        error = make_all(state, count, made);
    else if (!recipe->is_graded || gm_prepare_grader(&grader, shape, NULL))
        error = fill_patterns(state, &grader, count, made);
    gm_free_grader(&grader);
    free(state);
    return error;
}

/* Finds the solutions, which save searches later. Returns whether all have one, but for those that
 * gave up. */
static bool solve_all(const gm_options *options, size_t count, const uint8_t *puzzles,
                      uint8_t *solutions, gm_result *results) {
    gm_options first = *options;
    first.limit = 1;
    bool are_solved = !gm_run_batch(&(gm_batch){.options = &first,
                                                .count = count,
                                                .puzzles = puzzles,
                                                .solutions = solutions,
                                                .results = results});
    for (size_t i = 0; i < count; i++)
        are_solved = are_solved && (results[i].solutions || results[i].status == GM_GAVE_UP);
    return are_solved;
}

gm_error gm_thin_puzzles(const gm_options *options, gm_symmetry symmetry, size_t count,
                         uint8_t *puzzles, bool *gave_up) {
    gm_units units;
    gm_orbits orbits;
    gm_make_units(&units, gm_shape_in(options));
    gm_make_orbits(&orbits, units.side, symmetry);
    gm_thinning *all = calloc(count + 1, sizeof *all);
    uint8_t *solutions = calloc(count + 1, units.cells);
    gm_result *results = calloc(count + 1, sizeof *results);
    gm_error error = GM_ERROR_MEMORY;
    if (all && solutions && results) {
        bool are_solved = units.side == 9 && solve_all(options, count, puzzles, solutions, results);
        for (size_t i = 0; i < count; i++)
            all[i] = (gm_thinning){.puzzle = puzzles + i * units.cells,
                                   .solution = are_solved ? solutions + i * units.cells : NULL,
                                   .random = gm_stream_for(options->seed, 0),
                                   .most = units.cells,
                                   .gave_up = results[i].status == GM_GAVE_UP};
        error = gm_thin(options, &units, &orbits, all, count);
        for (size_t i = 0; i < count; i++)
            gave_up[i] = all[i].gave_up;
    }
    free(all);
    free(solutions);
    free(results);
    return error;
}
