#include "generate/thin.h"

#include <stdlib.h>
#include <string.h>

#include "generate/swaps.h"
#include "solver/budget.h"
#include "solver/general/singles.h"
#include "solver/solve.h"

/* Without this share of its cells, about four 9x9 grids in five are still unique. */
enum { FIRST_REMOVAL_PERCENT = 37 };

/* On larger boards, a step with most of its lanes idle costs more than the general engine. */
enum { FEWEST_FOR_LANES = 8 };

/* Quick tests that save calls of the solver on a 9x9. */
typedef struct shortcuts {
    gm_clue_masks clues;
    gm_swaps swaps; /* if the solution is known */
} shortcuts;

typedef struct progress {
    gm_thinning *task;
    uint16_t *order;
    shortcuts *classic; /* for 9x9 */
    uint32_t *placed;   /* for other boards: the digits given in each unit */
    uint16_t *marks;    /* the puzzle as the solver takes it */
    unsigned next, kept;
    /* The clues that are out on trial. */
    unsigned taken_count;
    uint16_t taken_cell[GM_MAX_ORBIT];
    uint8_t taken_digit[GM_MAX_ORBIT];
} progress;

typedef struct workspace {
    const gm_units *units;
    const gm_orbits *orbits;
    gm_options options;
    progress *all;
    uint16_t *orders, *marks, *trial_marks;
    uint32_t *placed;
    shortcuts *classics;
    uint8_t *solutions;
    gm_result *results;
} workspace;

static inline void toggle_marks(const gm_units *units, progress *it, unsigned cell, uint8_t digit) {
    it->marks[cell] ^= (uint16_t)(units->all_digits ^ 1U << (digit - 1));
    if (it->classic)
        gm_toggle_clue(&it->classic->clues, cell, digit);
    else
        for (size_t kind = 0; kind < 3; kind++)
            it->placed[units->of[cell][kind]] ^= 1U << (digit - 1);
}

static inline void toggle_clue(const gm_units *units, progress *it, unsigned cell, uint8_t digit) {
    toggle_marks(units, it, cell, digit);
    it->task->puzzle[cell] ^= digit;
}

static uint32_t free_digits(const gm_units *units, const progress *it, unsigned cell) {
    const uint8_t *own = units->of[cell];
    return units->all_digits & ~(it->placed[own[0]] | it->placed[own[1]] | it->placed[own[2]]);
}

/* Whether the other clues make this one a single, which saves asking the solver. Above
 * GM_LARGEST_MINIMAL, what `minimize` leaves depends on this test, so it must never change. */
static bool is_single(const gm_units *units, const progress *it, unsigned cell, uint8_t digit) {
    if (it->classic)
        return gm_is_single_at(&it->classic->clues, cell, digit);
    if (gm_is_single(free_digits(units, it, cell)))
        return true;
    const uint16_t *box = units->cell[units->of[cell][GM_BOX]];
    unsigned places = 0;
    for (unsigned i = 0; i < units->side; i++)
        places += (it->task->puzzle[box[i]] == 0) & (free_digits(units, it, box[i]) >> (digit - 1));
    return places == 1;
}

/* Whether taking the clues on trial leaves a swap (see swaps.h) without any, and so a second
 * solution. */
static bool are_unavoidable(const progress *it) {
    for (unsigned i = 0; i < it->taken_count && it->classic && it->task->solution; i++)
        if (gm_is_in_blank_swap(&it->classic->swaps, &it->classic->clues, it->taken_cell[i],
                                it->taken_digit[i]))
            return true;
    return false;
}

static inline void keep_or_restore(const gm_units *units, progress *it, bool is_unique) {
    it->task->clues -= is_unique ? it->taken_count : 0;
    it->kept += is_unique ? 0 : it->taken_count;
    for (unsigned i = 0; i < it->taken_count && !is_unique; i++)
        toggle_clue(units, it, it->taken_cell[i], it->taken_digit[i]);
}

static bool singles_solve(const gm_units *units, const uint8_t *puzzle) {
    uint32_t candidates[GM_MAX_CELLS];
    gm_candidates_of(units->shape, puzzle, candidates);
    return gm_apply_singles(units, candidates) == 0;
}

/* Goes on to the next orbit that needs the solver, and takes it out. Returns false at the end. */
static bool advance(const workspace *work, progress *it) {
    const gm_units *units = work->units;
    const gm_orbits *orbits = work->orbits;
    gm_thinning *task = it->task;
    while (!task->gave_up && it->next < orbits->count && task->clues > task->target &&
           it->kept <= task->most) {
        unsigned orbit = it->order[it->next++];
        bool are_singles = true;
        it->taken_count = 0;
        for (unsigned i = orbits->start[orbit]; i < orbits->start[orbit + 1]; i++) {
            uint16_t cell = it->taken_cell[it->taken_count] = orbits->cell[i];
            uint8_t digit = it->taken_digit[it->taken_count] = task->puzzle[cell];
            if (!digit)
                continue;
            it->taken_count++;
            toggle_clue(units, it, cell, digit);
            are_singles = are_singles && is_single(units, it, cell, digit);
        }
        if (task->clues < task->fewest + it->taken_count || (!are_singles && are_unavoidable(it)))
            keep_or_restore(units, it, false);
        else if (are_singles || units->side > GM_LARGEST_MINIMAL)
            keep_or_restore(units, it, are_singles || singles_solve(units, task->puzzle));
        else
            return true;
    }
    return false;
}

/* Writes the grid that the solver is to check. A lone clue is needed just if some solution has
 * another digit in its cell, and looking for that takes half as long as counting to two. */
static void write_trial(const workspace *work, const progress *it, uint16_t *marks) {
    memcpy(marks, it->marks, work->units->cells * sizeof *marks);
    if (work->options.limit == 1)
        marks[it->taken_cell[0]] ^= (uint16_t)(1U << (it->taken_digit[0] - 1));
}

static void start(const workspace *work, progress *it, gm_thinning *task) {
    const gm_units *units = work->units;
    size_t index = (size_t)(it - work->all);
    *it = (progress){.task = task,
                     .order = work->orders + index * work->orbits->count,
                     .classic = units->side == 9 ? work->classics + index : NULL,
                     .placed = work->placed + index * 3 * units->side,
                     .marks = work->marks + index * units->cells};
    gm_random random = task->random;
    gm_shuffle(&random, it->order, work->orbits->count);
}

/* Starts from a blank grid, and puts the clues in. */
static void note_clues(const gm_units *units, progress *it) {
    gm_thinning *task = it->task;
    uint16_t given[GM_MAX_CELLS];
    task->clues = 0;
    for (unsigned cell = 0; cell < units->cells; cell++) {
        it->marks[cell] = (uint16_t)units->all_digits;
        given[task->clues] = (uint16_t)cell;
        task->clues += task->puzzle[cell] != 0;
    }
    if (it->classic)
        it->classic->clues = (gm_clue_masks){0};
    for (unsigned i = 0; i < task->clues; i++)
        toggle_marks(units, it, given[i], task->puzzle[given[i]]);
    if (it->classic && task->solution && !task->gave_up)
        gm_find_swaps(&it->classic->swaps, task->solution);
}

static gm_error ask_solver(const workspace *work, gm_batch batch) {
    batch.has_no_clashes = true;
    /* The engines differ in their guesses, and whether a puzzle gives up must not depend on how
     * many others are left. */
    batch.avoids_lanes = work->units->side > 9 && batch.count < FEWEST_FOR_LANES &&
                         work->options.max_guesses == GM_UNLIMITED;
    batch.solutions = work->solutions;
    batch.results = work->results;
    return gm_run_batch(&batch);
}

/* Takes the first orbits all at once. If a puzzle is unique without them all,
 * each would have gone in its turn. */
static gm_error remove_first_orbits(const workspace *work, size_t count) {
    const gm_orbits *orbits = work->orbits;
    size_t cells = work->units->cells;
    unsigned length = orbits->count * FIRST_REMOVAL_PERCENT / 100;
    uint8_t *trials = (uint8_t *)work->trial_marks; /* not yet in use */
    for (size_t i = 0; i < count; i++) {
        uint8_t *trial = memcpy(trials + i * cells, work->all[i].task->puzzle, cells);
        for (const uint16_t *orbit = work->all[i].order, *end = orbit + length; orbit < end;
             orbit++)
            for (size_t k = orbits->start[*orbit], last = orbits->start[*orbit + 1]; k < last; k++)
                trial[orbits->cell[k]] = 0;
    }
    gm_options options = work->options;
    options.limit = 2;
    gm_error error =
        ask_solver(work, (gm_batch){.options = &options, .count = count, .puzzles = trials});
    for (size_t i = 0; i < count && !error; i++) {
        progress *it = &work->all[i];
        if (work->results[i].status == GM_UNIQUE && !it->task->gave_up &&
            gm_count_clues(work->units->shape, trials + i * cells) >= it->task->target) {
            memcpy(it->task->puzzle, trials + i * cells, cells);
            it->next = length;
        }
    }
    return error;
}

static gm_error take_turns(workspace *work, size_t count) {
    while (count) {
        size_t going = 0;
        for (size_t i = 0; i < count && !gm_is_cancelled(&work->options); i++) {
            if (advance(work, &work->all[i])) {
                write_trial(work, &work->all[i], work->trial_marks + going * work->units->cells);
                work->all[going++] = work->all[i];
            }
        }
        count = going;
        gm_error error = ask_solver(
            work,
            (gm_batch){.options = &work->options, .count = count, .marks = work->trial_marks});
        if (error)
            return error;
        for (size_t i = 0; i < count; i++) {
            const gm_result *result = &work->results[i];
            bool gave_up = work->all[i].task->gave_up = gm_ran_out(&work->options, result);
            keep_or_restore(work->units, &work->all[i],
                            !gave_up && result->solutions < work->options.limit);
        }
    }
    return GM_SUCCESS;
}

static gm_error thin_all(workspace *work, gm_thinning *puzzles, size_t count) {
    for (size_t i = 0; i < count; i++)
        start(work, &work->all[i], &puzzles[i]);
    gm_error error = count && work->all->classic && puzzles->solution
                         ? remove_first_orbits(work, count)
                         : GM_SUCCESS;
    for (size_t i = 0; i < count; i++)
        note_clues(work->units, &work->all[i]);
    return error ? error : take_turns(work, count);
}

gm_error gm_thin(const gm_options *options, const gm_units *units, const gm_orbits *orbits,
                 gm_thinning *puzzles, size_t count) {
    workspace work = {units,
                      orbits,
                      *options,
                      calloc(count + 1, sizeof *work.all),
                      calloc(count + 1, orbits->count * sizeof *work.orders),
                      calloc(count + 1, units->cells * sizeof *work.marks),
                      calloc(count + 1, units->cells * sizeof *work.trial_marks),
                      calloc(count + 1, 3 * units->side * sizeof *work.placed),
                      malloc((units->side == 9 ? count + 1 : 1) * sizeof *work.classics),
                      calloc(count + 1, units->cells),
                      calloc(count + 1, sizeof *work.results)};
    work.options.limit = orbits->count == units->cells ? 1 : 2;
    gm_error error = GM_ERROR_MEMORY;
    if (work.all && work.orders && work.placed && work.marks && work.trial_marks && work.classics &&
        work.solutions && work.results)
        error = thin_all(&work, puzzles, count);
    free(work.all);
    free(work.orders);
    free(work.placed);
    free(work.classics);
    free(work.marks);
    free(work.trial_marks);
    free(work.solutions);
    free(work.results);
    return error;
}
