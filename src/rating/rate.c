#include "rating/rate.h"

#include <stdlib.h>

#include "rating/narration.h"

/* Where nested chains start on the scale. */
enum { BEYOND = 95 };

typedef struct path {
    gm_sheet sheet;
    gm_hunt hunt;
    unsigned most;
    gm_rating *rating;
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
    for (const gm_technique *next = gm_techniques; next->name; next++) {
        const gm_find *spare = next->value == GM_CHAIN_VALUE ? take_spare(it) : NULL;
        if (spare)
            return spare;
        if (next->value > it->most) {
            it->rating->tenths = next->value;
            return NULL;
        }
        hunt->technique = next;
        hunt->free = next->value >= GM_CHAIN_VALUE ? it->rating->tenths : 0;
        hunt->limit = UINT8_MAX;
        hunt->count = 0;
        if (hunt->proofs && next->value >= GM_CHAIN_VALUE)
            gm_clear_proofs(hunt->proofs);
        next->find(hunt);
        if (hunt->is_out_of_memory)
            return NULL;
        if (!hunt->count)
            continue;
        if (next->value >= GM_CHAIN_VALUE)
            for (it->spare_next = it->spare_count = 0;
                 it->spare_count + 1 < hunt->count &&
                 hunt->finds[it->spare_count + 1].value <= hunt->limit;
                 it->spare_count++)
                it->spare[it->spare_count] = hunt->finds[it->spare_count + 1];
        return hunt->finds;
    }
    it->rating->tenths = it->rating->tenths > BEYOND ? it->rating->tenths : BEYOND;
    it->rating->technique = "nested forcing chains";
    return NULL;
}

gm_error gm_rate_puzzle(const uint8_t *puzzle, unsigned most, const gm_audience *audience,
                        gm_rating *rating) {
    path it;
    gm_sheet_start(&it.sheet, puzzle);
    it.hunt.sheet = &it.sheet;
    it.hunt.implications = NULL;
    it.hunt.is_out_of_memory = false;
    it.hunt.watch = NULL;
    gm_narration narration = {.audience = audience};
    it.hunt.proofs = audience ? &narration.found : NULL;
    it.most = most;
    it.rating = rating;
    it.spare_count = it.spare_next = 0;
    *rating = (gm_rating){.status = GM_UNIQUE, .technique = "none"};
    for (const gm_find *find;
         it.sheet.open && rating->tenths <= most && (find = next_step(&it)) != NULL;) {
        if (find->value > rating->tenths) {
            rating->tenths = find->value;
            rating->technique = find->name;
        }
        if (audience)
            gm_narrate(&narration, find, &it.sheet);
        for (unsigned digit = 0; digit < 9; digit++)
            FOR_EACH_CELL (cell, find->removed[digit])
                gm_sheet_remove(&it.sheet, cell, digit);
        if (find->cell != GM_NO_CELL)
            gm_sheet_place(&it.sheet, find->cell, find->digit);
    }
    rating->is_exact = !it.sheet.open;
    free(it.hunt.implications);
    return gm_end_narration(&narration) && !it.hunt.is_out_of_memory ? GM_SUCCESS : GM_ERROR_MEMORY;
}
