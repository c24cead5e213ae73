#include "rating/rate.h"

#include <stdlib.h>

#include "rating/names.h"
#include "rating/narration.h"
#include "solver/progress.h"
#include "solver/search.h"

typedef struct path {
    gm_candidate_grid grid;
    gm_technique_search search;
    gm_rating_limits limits;
    gm_rating *rating;
    gm_region unsearched[GM_TECHNIQUES];
    /* The further finds of the last search for chains. None is above the rating so far, so they can
     * be taken without a new search. */
    gm_find spare[GM_KEPT_FINDS];
    size_t spare_count, spare_next;
} path;

static const gm_find *take_spare(path *it) {
    while (it->spare_next < it->spare_count) {
        gm_find *find = &it->spare[it->spare_next++];
        if (!(find->cells & ~it->grid.open) && gm_trim_find(find, &it->grid))
            return find;
    }
    return NULL;
}

/* Chains nested twice try each candidate within each of two others. They are tried on up to this
 * many, which is more than the givens of a unique puzzle leave; pencilmarks can have far more. */
enum { MOST_CANDIDATES_NESTED_TWICE = 400 };

static bool is_out_of_reach(const path *it, const gm_technique *technique) {
    if (technique->value < GM_NESTED_VALUE)
        return false;
    unsigned candidates = 0;
    FOR_EACH_CELL (cell, it->grid.open)
        candidates += gm_count_nine(it->grid.marks[cell]);
    return !it->limits.is_nested ||
           (technique->form >= GM_TWICE_NESTED_CHAINS && candidates > MOST_CANDIDATES_NESTED_TWICE);
}

/* Ends a path that needs this technique, or a dearer one. */
static const gm_find *stop_at(path *it, const gm_technique *technique) {
    if (it->rating->tenths < technique->value)
        it->rating->tenths = technique->value;
    it->rating->technique = technique->name;
    return NULL;
}

static const gm_find *next_step(path *it) {
    gm_technique_search *search = &it->search;
    for (size_t i = 0; i < GM_TECHNIQUES; i++)
        it->unsearched[i] |= it->grid.changed;
    it->grid.changed = 0;
    for (const gm_technique *next = gm_techniques; next->name; next++) {
        const gm_find *spare = next->value == GM_CHAIN_VALUE ? take_spare(it) : NULL;
        if (spare)
            return spare;
        if (is_out_of_reach(it, next))
            return stop_at(it, next);
        if (next->value > it->limits.most) {
            it->rating->tenths = next->value;
            return NULL;
        }
        gm_region *unsearched = &it->unsearched[next - gm_techniques];
        search->technique = next;
        search->region = *unsearched;
        search->free = next->value >= GM_CHAIN_VALUE ? it->rating->tenths : 0;
        search->limit = UINT8_MAX;
        search->count = 0;
        if (search->proofs && next->value >= GM_CHAIN_VALUE)
            gm_clear_proofs(search->proofs);
        next->find(search);
        if (search->is_out_of_memory || gm_is_cancelled(search->options))
            return NULL;
        if (!search->count) {
            *unsearched = 0;
            continue;
        }
        if (next->value >= GM_CHAIN_VALUE)
            for (it->spare_next = it->spare_count = 0;
                 it->spare_count + 1 < search->count &&
                 search->finds[it->spare_count + 1].value <= search->limit;
                 it->spare_count++)
                it->spare[it->spare_count] = search->finds[it->spare_count + 1];
        return search->finds;
    }
    return stop_at(it, &gm_techniques[GM_TECHNIQUES - 1]);
}

static void take_step(path *it, const gm_find *find) {
    gm_rating *rating = it->rating;
    if (find->value > rating->tenths) {
        rating->tenths = find->value;
        rating->technique = find->name;
    }
    rating->diamond = rating->diamond ? rating->diamond : find->value;
    for (unsigned digit = 0; digit < 9; digit++)
        FOR_EACH_CELL (cell, find->removed[digit])
            gm_remove_candidate(&it->grid, cell, digit);
    if (find->cell != GM_NO_CELL) {
        rating->pearl = rating->pearl ? rating->pearl : rating->tenths;
        gm_place_digit(&it->grid, find->cell, find->digit);
    }
    if (find->technique->value >= GM_NESTED_VALUE)
        gm_tell_progress(it->search.options, GM_STEPS, 1);
}

static bool is_at_goal(const path *it) {
    return !it->grid.open || (it->limits.goal == GM_TO_PEARL && it->rating->pearl) ||
           (it->limits.goal == GM_TO_DIAMOND && it->rating->diamond);
}

/* The path's grid is left to the caller. */
static void start_path(path *it, const gm_options *options, gm_rating_limits limits,
                       gm_rating *rating) {
    it->search.options = options;
    it->search.grid = &it->grid;
    it->search.implications = NULL;
    it->search.is_out_of_memory = false;
    it->search.watch = NULL;
    it->search.proofs = NULL;
    it->limits = limits;
    for (size_t i = 0; i < GM_TECHNIQUES; i++)
        it->unsearched[i] = GM_EVERYWHERE;
    it->rating = rating;
    it->spare_count = it->spare_next = 0;
    *rating = (gm_rating){.status = GM_UNIQUE, .technique = "none"};
}

bool gm_apply_patterns(const gm_options *options, gm_candidate_grid *grid) {
    path it;
    gm_rating rating;
    start_path(&it, options, (gm_rating_limits){.most = GM_CHAIN_VALUE - 1}, &rating);
    it.grid = *grid;
    for (const gm_find *find; it.grid.open && (find = next_step(&it)) != NULL;)
        take_step(&it, find);
    *grid = it.grid;
    return rating.diamond;
}

gm_error gm_rate_puzzle(const gm_options *options, const uint8_t *puzzle, gm_rating_limits limits,
                        const gm_step_receiver *receiver, gm_rating *rating) {
    return gm_rate_path(options, puzzle, NULL, limits, receiver, rating, NULL);
}

gm_error gm_rate_path(const gm_options *options, const uint8_t *puzzle, const uint16_t *marks,
                      gm_rating_limits limits, const gm_step_receiver *receiver, gm_rating *rating,
                      uint64_t *used) {
    path it;
    start_path(&it, options, limits, rating);
    if (marks)
        gm_start_from_marks(&it.grid, marks);
    else
        gm_start_candidates(&it.grid, puzzle);
    if (used)
        *used = 0;
    gm_narration narration = {.receiver = receiver};
    it.search.proofs = receiver ? &narration.found : NULL;
    for (const gm_find *find;
         !is_at_goal(&it) && rating->tenths <= limits.most && (find = next_step(&it)) != NULL;) {
        if (receiver)
            gm_narrate(&narration, find, &it.grid);
        if (used)
            *used |= gm_technique_bit(find->name);
        take_step(&it, find);
    }
    rating->is_exact = is_at_goal(&it);
    /* If the path stopped before its pearl or diamond was known, the rating so far is a lower bound
     * for those too. */
    rating->pearl = rating->pearl ? rating->pearl : rating->tenths;
    rating->diamond = rating->diamond ? rating->diamond : rating->tenths;
    free(it.search.implications);
    if (!gm_end_narration(&narration) || it.search.is_out_of_memory)
        return GM_ERROR_MEMORY;
    return gm_is_cancelled(options) ? GM_ERROR_CANCELLED : GM_SUCCESS;
}
