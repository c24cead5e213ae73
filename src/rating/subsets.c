/* Subsets and fish, which are one idea. If n cells of a unit have only n digits between them, no
 * other cell there can have those digits (a naked subset). Likewise for n digits with only n cells
 * (a hidden subset), and for n lines in which a digit lies on only n crossing lines (a fish). */
#include "rating/technique.h"

typedef struct scope {
    gm_technique_search *search;
    unsigned unit, digit;
} scope;

static bool naked(void *context, unsigned positions, unsigned digits) {
    const scope *in = context;
    gm_find find = gm_pattern_in(in->search, in->unit, gm_cells_at(in->unit, positions), digits);
    gm_removing(&find, gm_unit_sets[in->unit] & ~find.cells, digits);
    find.bare = find.cells;
    find.absent = GM_NINE & ~digits;
    return gm_offer(in->search, &find);
}

static bool hidden(void *context, unsigned digits, unsigned positions) {
    const scope *in = context;
    gm_find find = gm_pattern_in(in->search, in->unit, gm_cells_at(in->unit, positions), digits);
    gm_removing(&find, find.cells, GM_NINE & ~digits);
    find.bare = gm_unit_sets[in->unit] & ~find.cells;
    find.absent = digits;
    return gm_offer(in->search, &find);
}

/* A hidden subset that leaves another digit one place in the unit. The step is just to place it. */
static bool direct(void *context, unsigned digits, unsigned positions) {
    const scope *in = context;
    FOR_EACH_BIT (digit, GM_NINE & ~digits) {
        unsigned places = in->search->grid->places[in->unit][digit], left = places & ~positions;
        if (!left || left == places || !gm_is_single(left))
            continue;
        gm_find find =
            gm_pattern_in(in->search, in->unit, gm_cells_at(in->unit, positions), digits);
        gm_placing(&find, gm_unit_cells[in->unit][__builtin_ctz(left)], (unsigned)digit);
        if (gm_offer(in->search, &find))
            return true;
    }
    return false;
}

/* Boxes, then columns, then rows. */
static bool in_each_unit(gm_technique_search *search, gm_tuple_fn *visit) {
    for (unsigned i = 0; i < GM_UNITS; i++) {
        unsigned unit = GM_BOXES - i / 9 * 9 + i % 9;
        if (!(search->region >> unit & 1))
            continue;
        uint16_t marks[9];
        for (size_t k = 0; k < 9 && visit == naked; k++)
            marks[k] = search->grid->marks[gm_unit_cells[unit][k]];
        if (gm_each_tuple(visit == naked ? marks : search->grid->places[unit],
                          search->technique->form, visit, &(scope){search, unit, 0}))
            return true;
    }
    return false;
}

bool gm_find_naked_subset(gm_technique_search *search) {
    return in_each_unit(search, naked);
}

bool gm_find_hidden_subset(gm_technique_search *search) {
    return in_each_unit(search, hidden);
}

bool gm_find_direct_subset(gm_technique_search *search) {
    return in_each_unit(search, direct);
}

static bool fish(void *context, unsigned lines, unsigned crossing) {
    const scope *in = context;
    gm_find find = gm_pattern(in->search, 0);
    gm_cell_set base = 0, cover = 0;
    FOR_EACH_BIT (line, lines)
        base |= gm_unit_sets[in->unit + line];
    FOR_EACH_BIT (line, crossing)
        cover |= gm_unit_sets[GM_COLUMNS - in->unit + line];
    find.cells = base & in->search->grid->where[in->digit];
    find.removed[in->digit] = cover & ~base;
    find.bare = base & ~cover;
    find.absent = find.digits = 1U << in->digit;
    find.units = lines << in->unit;
    return gm_offer(in->search, &find);
}

bool gm_find_fish(gm_technique_search *search) {
    for (unsigned i = 0; i < 18; i++) {
        scope in = {search, i < 9 ? GM_COLUMNS : GM_ROWS, i % 9};
        if (!(gm_digits_in(search->region) >> in.digit & 1))
            continue;
        uint16_t places[9];
        for (unsigned line = 0; line < 9; line++)
            places[line] = search->grid->places[in.unit + line][in.digit];
        if (gm_each_tuple(places, search->technique->form, fish, &in))
            return true;
    }
    return false;
}
