#include "generate/generate.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/hardness.h"
#include "generate/fill.h"
#include "generate/pattern.h"
#include "generate/thin.h"
#include "rating/rate.h"
#include "solver/solve.h"

enum { WAVE = 1024, TOP_OF_THE_SCALE = 120 };

/* Nearly all puzzles yield to so many sweeps of trials, which is far quicker than rating them.
 * Those with a rare rating take half as many again, or more. */
enum { QUICK_SWEEPS = 10 };

/* Attempts run in waves. Where few puzzles are left, each gets several at once to fill the lanes.
 */
typedef struct factory {
    const gm_options *options;
    const gm_order *order;
    gm_units units;
    gm_orbits orbits;
    const uint64_t *ids;
    uint8_t *puzzles, *solutions;
    gm_rating *ratings;
    size_t waiting[WAVE], waiting_count;
    gm_thinning attempts[WAVE];
    uint8_t grids[]; /* for each attempt, its puzzle and its solution */
} factory;

/* Seconds of work in each case. Raising these changes no puzzle. */
static uint64_t most_attempts(unsigned side) {
    return side <= 9 ? 200000 : side <= 12 ? 2000 : 30;
}

static void begin_attempt(factory *this, size_t slot, uint64_t id, uint64_t number) {
    const gm_order *order = this->order;
    size_t cells = this->units.cells;
    gm_thinning *it = &this->attempts[slot];
    unsigned most = order->max_clues ? order->max_clues : (unsigned)cells;
    *it =
        (gm_thinning){.puzzle = this->grids + 2 * slot * cells,
                      .solution = this->grids + (2 * slot + 1) * cells,
                      .random = gm_stream_for(gm_stream_for(this->options->seed, id).state, number),
                      .fewest = order->min_clues,
                      .most = most};
    gm_fill(&this->units, &it->random, it->puzzle);
    memcpy(it->puzzle + cells, it->puzzle, cells);
    uint32_t drawn = gm_random_below(&it->random, most - order->min_clues + 1);
    it->target = order->min_clues + (order->max_clues ? drawn : 0);
}

static bool meets_rating(const gm_options *options, const gm_order *order, const uint8_t *puzzle,
                         gm_rating *rating, gm_error *error) {
    if (!order->max_rating)
        return true;
    if (order->min_rating >= GM_RARE_RATING && gm_yields_within(options, puzzle, QUICK_SWEEPS))
        return false;
    *error = gm_rate_puzzle(options, puzzle, (gm_rating_limits){.most = order->max_rating}, NULL,
                            rating);
    /* A lower bound is in the range only if that has no top worth the name. */
    return rating->tenths >= order->min_rating && rating->tenths <= order->max_rating &&
           (rating->is_exact || order->max_rating >= TOP_OF_THE_SCALE);
}

static bool meets_order(const factory *this, const gm_thinning *it, gm_rating *rating,
                        gm_error *error) {
    return it->clues <= it->most &&
           meets_rating(this->options, this->order, it->puzzle, rating, error);
}

static gm_error run_wave(factory *this, uint64_t tried, size_t each) {
    size_t cells = this->units.cells, left = 0;
    for (size_t slot = 0; slot < this->waiting_count * each && !gm_is_cancelled(this->options);
         slot++)
        begin_attempt(this, slot, this->ids[this->waiting[slot / each]], tried + slot % each);
    gm_error error = gm_is_cancelled(this->options)
                         ? GM_ERROR_CANCELLED
                         : gm_thin(this->options, &this->units, &this->orbits, this->attempts,
                                   this->waiting_count * each);
    gm_tell_progress(this->options, GM_ATTEMPTS, this->waiting_count * each);
    for (size_t i = 0; i < this->waiting_count && !error; i++) {
        const gm_thinning *it = this->attempts + i * each, *end = it + each;
        gm_rating rating = {0};
        while (it < end && !meets_order(this, it, &rating, &error) && !error) {
            error = gm_is_cancelled(this->options) ? GM_ERROR_CANCELLED : GM_SUCCESS;
            it++;
        }
        if (it == end) {
            this->waiting[left++] = this->waiting[i];
            continue;
        }
        memcpy(this->puzzles + this->waiting[i] * cells, it->puzzle, cells);
        memcpy(this->solutions + this->waiting[i] * cells, it->solution, cells);
        if (this->ratings)
            this->ratings[this->waiting[i]] = rating;
    }
    this->waiting_count = error ? this->waiting_count : left;
    return error;
}

static gm_error make_all(factory *this, size_t count, size_t *made) {
    uint64_t most = most_attempts(this->units.side);
    for (*made = 0; *made < count;) {
        /* A small start finds out quickly if the order is out of reach. */
        size_t end =
            *made + (*made || !(this->order->max_clues || this->order->max_rating) ? WAVE : 64);
        end = gm_is_rare(this->units.shape, this->order) ? *made + 1 : end < count ? end : count;
        for (this->waiting_count = 0; *made + this->waiting_count < end; this->waiting_count++)
            this->waiting[this->waiting_count] = *made + this->waiting_count;
        for (uint64_t tried = 0, each = 1; this->waiting_count; tried += each) {
            if (tried >= most) {
                *made = this->waiting[0];
                return GM_ERROR_OUT_OF_REACH;
            }
            each = this->units.side == 9 && tried ? WAVE / this->waiting_count : 1;
            each = tried && each > tried ? tried : each;
            each = each < most - tried ? each : most - tried;
            gm_error error = run_wave(this, tried, (size_t)each);
            if (error)
                return error;
        }
        *made = end;
    }
    return GM_SUCCESS;
}

static gm_error fill_patterns(factory *this, size_t count, size_t *made) {
    for (; *made < count; ++*made) {
        size_t offset = *made * this->units.cells;
        gm_random random = gm_stream_for(this->options->seed, this->ids[*made]);
        uint64_t budget = GM_PATTERN_BUDGET;
        gm_rating rating = {0};
        gm_error error;
        do
            error = gm_fill_pattern(this->options, &this->units, this->order->pattern, &random,
                                    &budget, this->puzzles + offset, this->solutions + offset);
        while (!error &&
               !meets_rating(this->options, this->order, this->puzzles + offset, &rating, &error) &&
               !error);
        if (error)
            return error;
        if (this->ratings)
            this->ratings[*made] = rating;
    }
    return GM_SUCCESS;
}

gm_error gm_generate_puzzles(const gm_options *options, const gm_order *order, const uint64_t *ids,
                             size_t count, uint8_t *puzzles, uint8_t *solutions, gm_rating *ratings,
                             size_t *made) {
    gm_shape shape = gm_shape_in(options);
    factory *this = malloc(sizeof *this + (size_t)2 * WAVE * gm_cells(shape));
    *made = 0;
    if (!this)
        return GM_ERROR_MEMORY;
    this->options = options;
    this->order = order;
    this->ids = ids;
    this->puzzles = puzzles;
    this->solutions = solutions;
    this->ratings = ratings;
    gm_make_units(&this->units, shape);
    gm_make_orbits(&this->orbits, gm_side(shape), (gm_symmetry)order->symmetry);
    gm_error error = (order->pattern ? fill_patterns : make_all)(this, count, made);
    free(this);
    return error;
}

/* Whether all of them have a solution. */
static bool solve_all(const gm_options *options, size_t count, const uint8_t *puzzles,
                      uint8_t *solutions, gm_result *results) {
    gm_options first = *options;
    first.limit = 1;
    first.max_guesses = GM_UNLIMITED;
    bool are_solved = !gm_run_batch(&(gm_batch){.options = &first,
                                                .count = count,
                                                .puzzles = puzzles,
                                                .solutions = solutions,
                                                .results = results});
    for (size_t i = 0; i < count; i++)
        are_solved = are_solved && results[i].solutions;
    return are_solved;
}

gm_error gm_thin_puzzles(const gm_options *options, gm_symmetry symmetry, size_t count,
                         uint8_t *puzzles) {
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
                                   .most = units.cells};
        error = gm_thin(options, &units, &orbits, all, count);
    }
    free(all);
    free(solutions);
    free(results);
    return error;
}
