/* Aligned exclusion: two or three cells cannot take digits that would empty a cell they all see. A
 * candidate that is in no combination left can go. */
#include "rating/technique.h"

enum { MOST = 3 };

typedef struct base {
    const uint16_t *marks;
    unsigned size, cell[MOST];
    unsigned taken[MOST], allowed[MOST];
    unsigned excluders, excluded[20];
} base;

static void combine(base *it, unsigned index, unsigned digits) {
    for (unsigned i = 0; i < it->excluders && index > 1; i++)
        if (!(it->excluded[i] & ~digits))
            return;
    if (index == it->size || index == MOST) {
        for (unsigned i = 0; i < it->size; i++)
            it->allowed[i] |= it->taken[i];
        return;
    }
    unsigned open = it->marks[it->cell[index]];
    for (unsigned i = 0; i < index; i++)
        open &= gm_peers[it->cell[index]] & gm_only(it->cell[i]) ? ~it->taken[i] : GM_NINE;
    FOR_EACH_BIT (digit, open) {
        it->taken[index] = 1U << digit;
        combine(it, index + 1, digits | 1U << digit);
    }
}

static bool try_base(gm_hunt *hunt, base *it, gm_cell_set excluders) {
    unsigned digits = 0;
    for (unsigned i = 0; i < it->size; i++) {
        digits |= it->marks[it->cell[i]];
        it->allowed[i] = 0;
    }
    it->excluders = 0;
    FOR_EACH_CELL (cell, excluders) {
        it->excluded[it->excluders] = it->marks[cell];
        it->excluders += !(it->marks[cell] & ~digits);
    }
    if (!it->excluders)
        return false;
    combine(it, 0, 0);
    gm_find find = gm_pattern(hunt, excluders);
    for (unsigned i = 0; i < it->size; i++) {
        find.cells |= gm_only(it->cell[i]);
        gm_removing(&find, gm_only(it->cell[i]), it->marks[it->cell[i]] & ~it->allowed[i]);
    }
    return gm_offer(hunt, &find);
}

static bool has_two(gm_cell_set cells) {
    return cells & (cells - 1);
}

bool gm_find_exclusion(gm_hunt *hunt) {
    base it = {.marks = hunt->sheet->marks, .size = hunt->technique->form};
    gm_cell_set narrow = gm_narrow_cells(hunt->sheet, it.size), open = hunt->sheet->open;
    FOR_EACH_CELL (first, open) {
        it.cell[0] = first;
        FOR_EACH_CELL (second,
                       has_two(narrow & gm_peers[first]) ? open & (gm_only(first) - 1) : 0) {
            gm_cell_set excluders = narrow & gm_peers[first] & gm_peers[second];
            it.cell[1] = second;
            if (!has_two(excluders))
                continue;
            if (it.size == 2 && try_base(hunt, &it, excluders))
                return true;
            gm_cell_set thirds =
                narrow & (gm_peers[first] | gm_peers[second]) & ~(gm_only(first) | gm_only(second));
            FOR_EACH_CELL (third, it.size == 3 ? thirds : 0) {
                it.cell[2] = third;
                if (has_two(excluders & gm_peers[third]) &&
                    try_base(hunt, &it, excluders & gm_peers[third]))
                    return true;
            }
        }
    }
    return false;
}
