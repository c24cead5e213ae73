/* Locked candidates: if a unit's places for a digit all lie where it crosses another unit, the
 * digit is removed from the rest of that other unit. */
#include "rating/technique.h"

typedef bool lock_fn(gm_technique_search *search, unsigned unit, unsigned other, unsigned digit);

static bool each_lock(gm_technique_search *search, lock_fn *visit) {
    const unsigned three = 07, thirds = 0111;
    bool from_boxes = search->technique->form == GM_BOXES;
    for (unsigned i = 0; i < 18; i++) {
        /* Columns come first. */
        unsigned kind = i < 9, unit = from_boxes ? GM_BOXES + i % 9 : 9 * kind + i % 9;
        FOR_EACH_BIT (bit, gm_digits_in(search->region)) {
            unsigned digit = (unsigned)bit;
            unsigned places = search->grid->places[unit][digit];
            if (gm_is_single(places))
                continue;
            unsigned first = (unsigned)__builtin_ctz(places);
            unsigned triad = from_boxes && kind ? thirds << first % 3 : three << first / 3 * 3;
            if (!(places & ~triad) &&
                visit(search, unit,
                      gm_spots[gm_unit_cells[unit][first]].unit[from_boxes ? kind : 2], digit))
                return true;
        }
    }
    return false;
}

static bool remove_rest(gm_technique_search *search, unsigned unit, unsigned other,
                        unsigned digit) {
    gm_cell_set where = search->grid->where[digit],
                rest = where & gm_unit_sets[other] & ~gm_unit_sets[unit];
    if (!rest)
        return false;
    gm_find find = gm_pattern_in(search, unit, where & gm_unit_sets[unit], 1U << digit);
    find.removed[digit] = rest;
    find.bare = gm_unit_sets[unit] & ~gm_unit_sets[other];
    find.absent = 1U << digit;
    return gm_offer(search, &find);
}

/* The direct form, which applies only if the removals leave a hidden single in another unit of the
 * same kind. The step is then to place that single. */
static bool place_single(gm_technique_search *search, unsigned unit, unsigned other,
                         unsigned digit) {
    gm_cell_set where = search->grid->where[digit];
    FOR_EACH_CELL (removed, where & gm_unit_sets[other] & ~gm_unit_sets[unit]) {
        gm_cell_set left =
            where & gm_unit_sets[gm_spots[removed].unit[unit / 9]] & ~gm_unit_sets[other];
        if (!left || left & (left - 1))
            continue;
        gm_find find = gm_pattern_in(search, unit, where & gm_unit_sets[unit], 1U << digit);
        gm_placing(&find, gm_first_cell(left), digit);
        if (gm_offer(search, &find))
            return true;
    }
    return false;
}

bool gm_find_locked(gm_technique_search *search) {
    return each_lock(search, remove_rest);
}

bool gm_find_direct_locked(gm_technique_search *search) {
    return each_lock(search, place_single);
}
