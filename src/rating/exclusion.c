/* Aligned exclusion: two or three cells cannot take digits that would empty a cell they all see. A
 * candidate that is in no combination left can go. */
#include "rating/technique.h"

enum { MOST = 3 };

typedef struct base {
    const uint16_t *marks;
    gm_cell_set changed;
    unsigned size, cell[MOST];
    unsigned allowed[MOST];
    unsigned excluders, excluded[20];
} base;

/* The digits that two of the cells cannot both take: all or none. */
static unsigned unshared(const base *it, unsigned one, unsigned other) {
    return gm_peers[it->cell[one]] & gm_only(it->cell[other]) ? GM_NINE : 0;
}

/* What the last cell may take, beside these digits of the others. */
static unsigned completions(const base *it, unsigned taken, unsigned open) {
    for (unsigned i = 0; i < it->excluders; i++) {
        unsigned left = it->excluded[i] & ~taken;
        open &= gm_is_single(left) ? (left ? ~left : 0) : GM_NINE;
    }
    return open;
}

/* Returns whether some candidate is in no combination. */
static bool combine(base *it) {
    unsigned last = it->size - 1, firsts = it->marks[it->cell[0]],
             lasts = it->marks[it->cell[last]];
    /* A pair is handled as a triplet, whose middle cell is a dummy with one digit that excludes
     * nothing. */
    unsigned middles = it->size == MOST ? it->marks[it->cell[1]] : 1U << 9;
    unsigned first_to_middle = unshared(it, 0, 1), first_to_last = unshared(it, 0, last),
             middle_to_last = unshared(it, 1, last);
    unsigned first_allowed = 0, middle_allowed = 0, last_allowed = 0;
    FOR_EACH_BIT (a, firsts) {
        unsigned first = 1U << a;
        FOR_EACH_BIT (b, middles & ~(first & first_to_middle)) {
            unsigned middle = 1U << b, open = completions(it, first | middle,
                                                          lasts & ~(first & first_to_last) &
                                                              ~(middle & middle_to_last));
            first_allowed |= open ? first : 0;
            middle_allowed |= open ? middle : 0;
            last_allowed |= open;
            if (open && middle_allowed == middles && last_allowed == lasts)
                break;
        }
    }
    it->allowed[0] = first_allowed;
    it->allowed[1] = middle_allowed;
    it->allowed[last] = last_allowed;
    return first_allowed != firsts || middle_allowed != middles || last_allowed != lasts;
}

static bool try_base(gm_technique_search *search, base *it, gm_cell_set excluders) {
    gm_cell_set cells = excluders;
    unsigned digits = 0;
    for (unsigned i = 0; i < it->size; i++) {
        cells |= gm_only(it->cell[i]);
        digits |= it->marks[it->cell[i]];
    }
    if (!(cells & it->changed))
        return false;
    it->excluders = 0;
    FOR_EACH_CELL (cell, excluders) {
        it->excluded[it->excluders] = it->marks[cell];
        it->excluders += !(it->marks[cell] & ~digits);
    }
    if (!it->excluders || !combine(it))
        return false;
    gm_find find = gm_pattern(search, cells);
    for (unsigned i = 0; i < it->size; i++) {
        gm_removing(&find, gm_only(it->cell[i]), it->marks[it->cell[i]] & ~it->allowed[i]);
    }
    return gm_offer(search, &find);
}

static gm_cell_set seeing_two_of(gm_cell_set cells) {
    gm_cell_set once = 0, twice = 0;
    FOR_EACH_CELL (cell, cells) {
        twice |= once & gm_peers[cell];
        once |= gm_peers[cell];
    }
    return twice;
}

/* The third cell sees one of the first two, and two of the cells that they both see. */
static bool try_thirds(gm_technique_search *search, base *it, gm_cell_set narrow,
                       gm_cell_set excluders) {
    unsigned first = it->cell[0], second = it->cell[1];
    FOR_EACH_CELL (third, narrow & (gm_peers[first] | gm_peers[second]) & seeing_two_of(excluders) &
                              ~(gm_only(first) | gm_only(second))) {
        it->cell[2] = third;
        if (try_base(search, it, excluders & gm_peers[third]))
            return true;
    }
    return false;
}

bool gm_find_exclusion(gm_technique_search *search) {
    base it = {.marks = search->grid->marks,
               .changed = gm_cells_in(search->region),
               .size = search->technique->form};
    gm_cell_set narrow = gm_narrow_cells(search->grid, it.size), open = search->grid->open;
    FOR_EACH_CELL (first, open) {
        it.cell[0] = first;
        FOR_EACH_CELL (second,
                       seeing_two_of(narrow & gm_peers[first]) & open & (gm_only(first) - 1)) {
            gm_cell_set excluders = narrow & gm_peers[first] & gm_peers[second];
            it.cell[1] = second;
            if (it.size == 2 ? try_base(search, &it, excluders)
                             : try_thirds(search, &it, narrow, excluders))
                return true;
        }
    }
    return false;
}
