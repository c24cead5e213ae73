/* The bivalue universal grave. A grid whose cells all have two candidates, each with two places in
 * every unit, has no solution or several. So one of the candidates that prevent that is true. */
#include "rating/technique.h"

typedef struct grave {
    gm_technique_search *search;
    gm_cell_set cells; /* with extra candidates */
    uint16_t extras[81];
    unsigned digits; /* all the extras */
    unsigned unit, positions;
} grave;

static bool find_extras(grave *it) {
    const gm_candidate_grid *grid = it->search->grid;
    gm_cell_set wide = grid->open & ~gm_narrow_cells(grid, 2);
    gm_candidate_grid rest = *grid;
    for (unsigned i = 0; i < GM_UNITS * 9; i++) {
        unsigned unit = i / 9, digit = i % 9, places = grid->places[unit][digit];
        gm_cell_set suspects = wide & grid->where[digit] & gm_unit_sets[unit];
        if (!places || gm_is_pair(places) || suspects & (suspects - 1))
            continue;
        if (!suspects)
            return false;
        it->cells |= suspects;
        it->extras[gm_first_cell(suspects)] |= (uint16_t)(1U << digit);
        it->digits |= 1U << digit;
        gm_remove_candidate(&rest, gm_first_cell(suspects), digit);
    }
    for (unsigned i = 0; i < GM_UNITS * 9; i++)
        if (rest.places[i / 9][i % 9] && !gm_is_pair(rest.places[i / 9][i % 9]))
            return false;
    return it->cells && gm_narrow_cells(&rest, 2) == rest.open;
}

static gm_find pattern_of(const grave *it, unsigned added) {
    gm_find find = gm_pattern(it->search, it->cells);
    find.value += added;
    return find;
}

/* Type 3: the cells act as one that holds the extras. */
static bool naked_with_extras(void *context, unsigned positions, unsigned digits) {
    const grave *it = context;
    gm_find find = pattern_of(it, gm_count_bits(digits));
    find.cells |= gm_cells_at(it->unit, positions);
    gm_removing(&find, gm_unit_sets[it->unit] & ~find.cells, digits);
    return positions & it->positions && gm_offer(it->search, &find);
}

static bool try_shared_unit(grave *it) {
    const uint16_t *marks = it->search->grid->marks;
    unsigned first = gm_first_cell(it->cells);
    gm_cell_set others = it->cells ^ gm_only(first);
    unsigned second = gm_first_cell(others), common = marks[first] & marks[second] & ~it->digits;
    /* Type 4: two cells with one more digit in common, which one of them must take. */
    if (others == gm_only(second) && common && gm_is_single(common)) {
        gm_find find = pattern_of(it, 1);
        gm_removing(&find, gm_only(first), marks[first] & ~common & ~(unsigned)it->extras[first]);
        gm_removing(&find, others, marks[second] & ~common & ~(unsigned)it->extras[second]);
        if (gm_offer(it->search, &find))
            return true;
    }
    uint16_t items[9];
    for (unsigned i = 0; i < 9; i++) {
        unsigned cell = gm_unit_cells[it->unit][i];
        items[i] = (uint16_t)(cell == first ? it->digits : it->extras[cell] ? 0 : marks[cell]);
    }
    it->positions = 1U << gm_spots[first].position[it->unit / 9];
    for (unsigned size = 2; size <= 5; size++)
        if (gm_each_tuple(items, size, naked_with_extras, it))
            return true;
    return false;
}

bool gm_find_grave(gm_technique_search *search) {
    grave it = {.search = search};
    if (!find_extras(&it))
        return false;
    bool is_alone = !(it.cells & (it.cells - 1));
    gm_find find = pattern_of(&it, !is_alone);
    if (is_alone)
        gm_removing(&find, it.cells, GM_NINE & ~it.digits); /* type 1 */
    else if (gm_is_single(it.digits))
        gm_removing(&find, gm_common_peers(it.cells), it.digits); /* type 2 */
    if (gm_offer(search, &find))
        return true;
    for (it.unit = 0; it.unit < GM_UNITS && !is_alone; it.unit++)
        if (!(it.cells & ~gm_unit_sets[it.unit]) && try_shared_unit(&it))
            return true;
    return false;
}
