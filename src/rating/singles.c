#include "rating/technique.h"

static bool offer_single(gm_technique_search *search, unsigned unit, unsigned cell,
                         unsigned digit) {
    gm_find find = gm_pattern_in(search, unit, gm_only(cell), 1U << digit);
    gm_placing(&find, cell, digit);
    return gm_offer(search, &find);
}

static bool offer_if_naked(gm_technique_search *search, unsigned unit, unsigned cell) {
    unsigned marks = search->grid->marks[cell];
    return marks && gm_is_single(marks) &&
           offer_single(search, unit, cell, (unsigned)__builtin_ctz(marks));
}

bool gm_find_last_cell(gm_technique_search *search) {
    FOR_EACH_BIT (unit, search->region & ((1U << GM_UNITS) - 1)) {
        gm_cell_set open = search->grid->open & gm_unit_sets[unit];
        if ((open != 0) & !(open & (open - 1)) &&
            offer_if_naked(search, (unsigned)unit, gm_first_cell(open)))
            return true;
    }
    return false;
}

bool gm_find_hidden_single(gm_technique_search *search) {
    unsigned first = search->technique->form;
    for (unsigned unit = first; unit < (first == GM_BOXES ? GM_UNITS : GM_BOXES); unit++) {
        for (unsigned digit = 0; digit < 9 && search->region >> unit & 1; digit++) {
            unsigned places = search->grid->places[unit][digit];
            /* Whether exactly one bit is set, in one comparison: only then does the mask up to the
             * lowest bit exceed `places - 1`. */
            if ((places ^ (places - 1)) > places - 1 &&
                offer_single(search, unit, gm_unit_cells[unit][__builtin_ctz(places)], digit))
                return true;
        }
    }
    return false;
}

bool gm_find_naked_single(gm_technique_search *search) {
    FOR_EACH_CELL (cell, search->grid->open) {
        if (offer_if_naked(search, GM_ROWS + cell / 9, cell))
            return true;
    }
    return false;
}
