#include "generate/thin.h"

#include <stdlib.h>
#include <string.h>

#include "solver/general/singles.h"
#include "solver/solve.h"

typedef struct progress {
    gm_thinning *task;
    uint16_t *order;
    uint32_t *placed; /* the digits given in each unit */
    uint16_t *marks;  /* the puzzle as the solver takes it */
    unsigned next, kept;
    /* The clues that are out on trial. */
    unsigned taken_count;
    uint16_t taken_cell[GM_MAX_ORBIT];
    uint8_t taken_digit[GM_MAX_ORBIT];
} progress;

typedef struct workshop {
    const gm_units *units;
    const gm_orbits *orbits;
    gm_options options;
    progress *all;
    uint16_t *orders, *marks, *posed;
    uint32_t *placed;
    uint8_t *solutions;
    gm_result *results;
} workshop;

static void toggle_clue(const gm_units *units, progress *it, unsigned cell, uint8_t digit) {
    it->task->puzzle[cell] ^= digit;
    it->marks[cell] ^= (uint16_t)(units->all_digits ^ 1U << (digit - 1));
    for (size_t kind = 0; kind < 3; kind++)
        it->placed[units->of[cell][kind]] ^= 1U << (digit - 1);
}

static uint32_t free_digits(const gm_units *units, const progress *it, unsigned cell) {
    const uint8_t *own = units->of[cell];
    return units->all_digits & ~(it->placed[own[0]] | it->placed[own[1]] | it->placed[own[2]]);
}

/* Whether the other clues make this one a single, which saves asking the solver. */
static bool is_evident(const gm_units *units, const progress *it, unsigned cell, uint8_t digit) {
    if (gm_is_single(free_digits(units, it, cell)))
        return true;
    const uint16_t *box = units->cell[units->of[cell][GM_BOX]];
    unsigned places = 0;
    for (unsigned i = 0; i < units->side; i++)
        places += (it->task->puzzle[box[i]] == 0) & (free_digits(units, it, box[i]) >> (digit - 1));
    return places == 1;
}

static void settle(const gm_units *units, progress *it, bool is_unique) {
    it->task->clues -= is_unique ? it->taken_count : 0;
    it->kept += is_unique ? 0 : it->taken_count;
    for (unsigned i = 0; i < it->taken_count && !is_unique; i++)
        toggle_clue(units, it, it->taken_cell[i], it->taken_digit[i]);
}

static bool singles_solve(const gm_units *units, const uint8_t *puzzle) {
    uint32_t candidates[GM_MAX_CELLS];
    gm_candidates_of(units, puzzle, candidates);
    return gm_apply_singles(units, candidates) == 0;
}

/* Goes on to the next orbit that needs the solver, and takes it out. Returns false at the end. */
static bool advance(const workshop *shop, progress *it) {
    const gm_units *units = shop->units;
    const gm_orbits *orbits = shop->orbits;
    gm_thinning *task = it->task;
    while (it->next < orbits->count && task->clues > task->target && it->kept <= task->most) {
        unsigned orbit = it->order[it->next++];
        bool are_evident = true;
        it->taken_count = 0;
        for (unsigned i = orbits->start[orbit]; i < orbits->start[orbit + 1]; i++) {
            uint16_t cell = it->taken_cell[it->taken_count] = orbits->cell[i];
            uint8_t digit = it->taken_digit[it->taken_count] = task->puzzle[cell];
            if (!digit)
                continue;
            it->taken_count++;
            toggle_clue(units, it, cell, digit);
            are_evident = are_evident && is_evident(units, it, cell, digit);
        }
        if (task->clues < task->fewest + it->taken_count)
            settle(units, it, false);
        else if (are_evident || units->side > GM_LARGEST_MINIMAL)
            settle(units, it, are_evident || singles_solve(units, task->puzzle));
        else
            return true;
    }
    return false;
}

/* A lone clue is needed just if some solution has another digit there, which is half the search of
 * counting to two. */
static void pose(const workshop *shop, const progress *it, uint16_t *marks) {
    memcpy(marks, it->marks, shop->units->cells * sizeof *marks);
    if (shop->options.limit == 1)
        marks[it->taken_cell[0]] ^= (uint16_t)(1U << (it->taken_digit[0] - 1));
}

static void start(const workshop *shop, progress *it, gm_thinning *task) {
    const gm_units *units = shop->units;
    size_t index = (size_t)(it - shop->all);
    *it = (progress){.task = task,
                     .order = shop->orders + index * shop->orbits->count,
                     .placed = shop->placed + index * 3 * units->side,
                     .marks = shop->marks + index * units->cells};
    for (unsigned i = 0; i < shop->orbits->count; i++) {
        unsigned other = gm_random_below(&task->random, i + 1);
        it->order[i] = it->order[other];
        it->order[other] = (uint16_t)i;
    }
    for (unsigned cell = 0; cell < units->cells; cell++) {
        uint32_t given = 1U << task->puzzle[cell] >> 1;
        it->marks[cell] = (uint16_t)(given ? given : units->all_digits);
        for (size_t kind = 0; kind < 3; kind++)
            it->placed[units->of[cell][kind]] |= given;
    }
    task->clues = gm_count_clues(units->shape, task->puzzle);
}

static gm_error thin_all(workshop *shop, size_t count) {
    while (count) {
        size_t going = 0;
        for (size_t i = 0; i < count && !gm_is_cancelled(&shop->options); i++) {
            if (advance(shop, &shop->all[i])) {
                pose(shop, &shop->all[i], shop->posed + going * shop->units->cells);
                shop->all[going++] = shop->all[i];
            }
        }
        count = going;
        gm_error error = gm_run_batch(&(gm_batch){.options = &shop->options,
                                                  .count = count,
                                                  .marks = shop->posed,
                                                  .has_no_clashes = true,
                                                  .solutions = shop->solutions,
                                                  .results = shop->results});
        if (error)
            return error;
        for (size_t i = 0; i < count; i++)
            settle(shop->units, &shop->all[i], shop->results[i].solutions < shop->options.limit);
    }
    return GM_SUCCESS;
}

gm_error gm_thin(const gm_options *options, const gm_units *units, const gm_orbits *orbits,
                 gm_thinning *puzzles, size_t count) {
    workshop shop = {units,
                     orbits,
                     *options,
                     calloc(count + 1, sizeof *shop.all),
                     calloc(count + 1, orbits->count * sizeof *shop.orders),
                     calloc(count + 1, units->cells * sizeof *shop.marks),
                     calloc(count + 1, units->cells * sizeof *shop.posed),
                     calloc(count + 1, 3 * units->side * sizeof *shop.placed),
                     calloc(count + 1, units->cells),
                     calloc(count + 1, sizeof *shop.results)};
    shop.options.limit = orbits->count == units->cells ? 1 : 2;
    shop.options.max_guesses = GM_UNLIMITED;
    gm_error error = GM_ERROR_MEMORY;
    if (shop.all && shop.orders && shop.placed && shop.marks && shop.posed && shop.solutions &&
        shop.results) {
        for (size_t i = 0; i < count; i++)
            start(&shop, &shop.all[i], &puzzles[i]);
        error = thin_all(&shop, count);
    }
    free(shop.all);
    free(shop.orders);
    free(shop.placed);
    free(shop.marks);
    free(shop.posed);
    free(shop.solutions);
    free(shop.results);
    return error;
}
