/* Unique rectangles and loops. Were a loop's cells left with only its two digits, those could swap;
 * so in a puzzle with one solution, some extra candidate in the loop is true. */
#include "rating/technique.h"

enum { LONGEST = 18 };

const char *const gm_loop_names[] = {"unique rectangle", "unique loop", NULL};

typedef struct loop {
    gm_technique_search *search;
    unsigned pair, length, cell[LONGEST];
    gm_cell_set holders;      /* of both digits */
    gm_cell_set cells, roofs; /* the roofs have extra candidates */
    unsigned extras;
    unsigned unit, roof_positions; /* of a unit that holds both of two roofs */
} loop;

static gm_find pattern_of(const loop *it, unsigned added) {
    gm_find find = gm_pattern(it->search, it->cells);
    find.value += added + (it->length >= 10 ? 5 : it->length / 2 - 2);
    find.digits = it->pair;
    find.name = gm_loop_names[it->length > 4];
    return find;
}

/* Type 3: the two roofs act as one cell that holds the extras. */
static bool naked_with_roofs(void *context, unsigned positions, unsigned digits) {
    const loop *it = context;
    if (!(positions & it->roof_positions))
        return false;
    gm_find find = pattern_of(it, gm_count_bits(digits) - 1);
    gm_cell_set cells = gm_cells_at(it->unit, positions) | it->roofs;
    find.cells |= cells;
    gm_removing(&find, gm_unit_sets[it->unit] & ~cells, digits);
    return gm_offer(it->search, &find);
}

/* Type 3 again: at most one roof holds a digit of the pair. */
static bool hidden_with_roofs(void *context, unsigned digits, unsigned positions) {
    const loop *it = context;
    if ((digits & (it->pair | it->extras)) != it->pair)
        return false;
    gm_find find = pattern_of(it, gm_count_bits(digits) - 2);
    gm_cell_set cells = gm_cells_at(it->unit, positions) & ~it->roofs;
    find.cells |= cells;
    gm_removing(&find, cells, GM_NINE & ~digits);
    return gm_offer(it->search, &find);
}

static bool try_shared_unit(loop *it) {
    const gm_candidate_grid *grid = it->search->grid;
    unsigned second = it->roof_positions & (it->roof_positions - 1), open = 0;
    /* Type 4: one digit of the pair must be in a roof, so the other cannot. */
    FOR_EACH_BIT (digit, it->pair) {
        gm_find find = pattern_of(it, 0);
        gm_removing(&find, it->roofs, it->pair ^ 1U << digit);
        if (grid->places[it->unit][digit] == it->roof_positions && gm_offer(it->search, &find))
            return true;
    }
    uint16_t marks[9], places[9];
    for (unsigned i = 0; i < 9; i++) {
        unsigned own = grid->marks[gm_unit_cells[it->unit][i]];
        open += own != 0;
        marks[i] = (uint16_t)(second >> i & 1 ? 0 : it->roof_positions >> i & 1 ? it->extras : own);
        places[i] = (uint16_t)(grid->places[it->unit][i] & ~second);
    }
    for (unsigned size = 2; 2 * size <= open && !gm_is_single(it->extras); size++)
        if (gm_each_tuple(marks, size, naked_with_roofs, it) ||
            (2 * size < open && gm_each_tuple(places, size, hidden_with_roofs, it)))
            return true;
    return false;
}

static bool try_loop(loop *it) {
    gm_cell_set others = it->roofs & (it->roofs - 1);
    gm_find find = pattern_of(it, 0);
    if (!others)
        gm_removing(&find, it->roofs, it->pair); /* type 1 */
    else if (gm_is_single(it->extras))
        gm_removing(&find, gm_common_peers(it->roofs), it->extras); /* type 2 */
    if (gm_offer(it->search, &find))
        return true;
    if (!others || others & (others - 1))
        return false;
    const gm_spot *a = &gm_spots[gm_first_cell(it->roofs)], *b = &gm_spots[gm_first_cell(others)];
    for (size_t kind = 3; kind--;) {
        it->unit = a->unit[kind];
        it->roof_positions = 1U << a->position[kind] | 1U << b->position[kind];
        if (a->unit[kind] == b->unit[kind] && try_shared_unit(it))
            return true;
    }
    return false;
}

/* The cells take turns: `due` are the units with a cell of the next turn's colour, and `other`
 * those with one of the last's. A loop is whole when each of its units has both. */
static bool grow(loop *it, unsigned due, unsigned other) {
    if (due == other)
        return try_loop(it);
    const loop before = *it;
    unsigned last = it->cell[it->length - 1];
    FOR_EACH_CELL (cell, it->length < LONGEST ? it->holders & gm_peers[last] & ~it->cells : 0) {
        unsigned extras = it->search->grid->marks[cell] & ~it->pair;
        gm_cell_set roofs = before.roofs | (extras ? gm_only(cell) : 0),
                    beyond = roofs & (roofs - 1);
        if (gm_spots[cell].units & due ||
            (beyond & (beyond - 1) && !gm_is_single(before.extras | extras)))
            continue;
        it->cell[before.length] = cell;
        it->length = before.length + 1;
        it->cells = before.cells | gm_only(cell);
        it->roofs = roofs;
        it->extras = before.extras | extras;
        if (grow(it, other, due | gm_spots[cell].units))
            return true;
    }
    return false;
}

bool gm_find_unique_loop(gm_technique_search *search) {
    const gm_candidate_grid *grid = search->grid;
    gm_cell_set pairs = gm_narrow_cells(grid, 2);
    FOR_EACH_CELL (cell, pairs) {
        unsigned pair = grid->marks[cell];
        loop it = {
            .search = search, .pair = pair, .length = 1, .cell = {cell}, .cells = gm_only(cell)};
        /* A loop through an earlier cell with just this pair has been tried from there. */
        it.holders = grid->where[__builtin_ctz(pair)] &
                     grid->where[__builtin_ctz(pair & (pair - 1))] & ~(pairs & (it.cells - 1));
        if (grow(&it, 0, gm_spots[cell].units))
            return true;
    }
    return false;
}
