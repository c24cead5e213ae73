#include "rating/rate.h"

#include <stdlib.h>

#include "rating/narration.h"
#include "solver/progress.h"
#include "solver/search.h"

typedef struct path {
    gm_sheet sheet;
    gm_hunt hunt;
    gm_reach reach;
    gm_rating *rating;
    gm_region unsearched[GM_TECHNIQUES];
    /* What the last search for chains found besides its first. None is dearer than the rating. */
    gm_find spare[GM_KEPT_FINDS];
    size_t spare_count, spare_next;
} path;

static const gm_find *take_spare(path *it) {
    while (it->spare_next < it->spare_count) {
        gm_find *find = &it->spare[it->spare_next++];
        if (!(find->cells & ~it->sheet.open) && gm_trim_find(find, &it->sheet))
            return find;
    }
    return NULL;
}

static const gm_find *next_step(path *it) {
    gm_hunt *hunt = &it->hunt;
    for (size_t i = 0; i < GM_TECHNIQUES; i++)
        it->unsearched[i] |= it->sheet.changed;
    it->sheet.changed = 0;
    for (const gm_technique *next = gm_techniques; next->name; next++) {
        const gm_find *spare = next->value == GM_CHAIN_VALUE ? take_spare(it) : NULL;
        if (spare)
            return spare;
        if (next->value == GM_NESTED_VALUE && !it->reach.is_nested)
            break;
        if (next->value > it->reach.most) {
            it->rating->tenths = next->value;
            return NULL;
        }
        gm_region *unsearched = &it->unsearched[next - gm_techniques];
        hunt->technique = next;
        hunt->region = *unsearched;
        hunt->free = next->value >= GM_CHAIN_VALUE ? it->rating->tenths : 0;
        hunt->limit = UINT8_MAX;
        hunt->count = 0;
        if (hunt->proofs && next->value >= GM_CHAIN_VALUE)
            gm_clear_proofs(hunt->proofs);
        next->find(hunt);
        if (hunt->is_out_of_memory || gm_is_cancelled(hunt->options))
            return NULL;
        if (!hunt->count) {
            *unsearched = 0;
            continue;
        }
        if (next->value >= GM_CHAIN_VALUE)
            for (it->spare_next = it->spare_count = 0;
                 it->spare_count + 1 < hunt->count &&
                 hunt->finds[it->spare_count + 1].value <= hunt->limit;
                 it->spare_count++)
                it->spare[it->spare_count] = hunt->finds[it->spare_count + 1];
        return hunt->finds;
    }
    it->rating->tenths =
        it->rating->tenths > GM_NESTED_VALUE ? it->rating->tenths : GM_NESTED_VALUE;
    it->rating->technique = "nested forcing chains";
    return NULL;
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
            gm_sheet_remove(&it->sheet, cell, digit);
    if (find->cell != GM_NO_CELL) {
        rating->pearl = rating->pearl ? rating->pearl : rating->tenths;
        gm_sheet_place(&it->sheet, find->cell, find->digit);
    }
    if (find->technique->value >= GM_NESTED_VALUE)
        gm_tell_progress(it->hunt.options, GM_STEPS, 1);
}

static bool is_at_goal(const path *it) {
    return !it->sheet.open || (it->reach.goal == GM_TO_PEARL && it->rating->pearl) ||
           (it->reach.goal == GM_TO_DIAMOND && it->rating->diamond);
}

/* The path's sheet is left to the caller. */
static void start_path(path *it, const gm_options *options, gm_reach reach, gm_rating *rating) {
    it->hunt.options = options;
    it->hunt.sheet = &it->sheet;
    it->hunt.implications = NULL;
    it->hunt.is_out_of_memory = false;
    it->hunt.watch = NULL;
    it->hunt.proofs = NULL;
    it->reach = reach;
    for (size_t i = 0; i < GM_TECHNIQUES; i++)
        it->unsearched[i] = GM_EVERYWHERE;
    it->rating = rating;
    it->spare_count = it->spare_next = 0;
    *rating = (gm_rating){.status = GM_UNIQUE, .technique = "none"};
}

bool gm_apply_patterns(const gm_options *options, gm_sheet *sheet) {
    path it;
    gm_rating rating;
    start_path(&it, options, (gm_reach){.most = GM_CHAIN_VALUE - 1}, &rating);
    it.sheet = *sheet;
    for (const gm_find *find; it.sheet.open && (find = next_step(&it)) != NULL;)
        take_step(&it, find);
    *sheet = it.sheet;
    return rating.diamond;
}

gm_error gm_rate_puzzle(const gm_options *options, const uint8_t *puzzle, gm_reach reach,
                        const gm_audience *audience, gm_rating *rating) {
    path it;
    start_path(&it, options, reach, rating);
    gm_sheet_start(&it.sheet, puzzle);
    gm_narration narration = {.audience = audience};
    it.hunt.proofs = audience ? &narration.found : NULL;
    for (const gm_find *find;
         !is_at_goal(&it) && rating->tenths <= reach.most && (find = next_step(&it)) != NULL;) {
        if (audience)
            gm_narrate(&narration, find, &it.sheet);
        take_step(&it, find);
    }
    rating->is_exact = is_at_goal(&it);
    /* What was not reached is no less than the rating so far. */
    rating->pearl = rating->pearl ? rating->pearl : rating->tenths;
    rating->diamond = rating->diamond ? rating->diamond : rating->tenths;
    free(it.hunt.implications);
    if (!gm_end_narration(&narration) || it.hunt.is_out_of_memory)
        return GM_ERROR_MEMORY;
    return gm_is_cancelled(options) ? GM_ERROR_CANCELLED : GM_SUCCESS;
}
