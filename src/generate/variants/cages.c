/* Every cell starts as a cage of its own, which gives the solution away. Neighbouring cages then
 * join, in random order, for as long as that leaves it the only one. */
#include "generate/variants/draft.h"

/* Larger cages make for puzzles that no person enjoys, and for long proofs. */
enum { LARGEST_CAGE = 5 };

static void make_cage(gm_draft *it, gm_cell_set cells) {
    FOR_EACH_CELL (cell, cells)
        it->cage_of[cell] = cells;
}

static bool try_to_join(gm_draft *it, gm_cell_set first, gm_cell_set second, unsigned largest) {
    unsigned digits = 0, size = gm_count_cells(first) + gm_count_cells(second);
    FOR_EACH_CELL (cell, first | second)
        digits |= 1U << it->solution[cell];
    if (size > largest || gm_count_bits(digits) != size)
        return false;
    make_cage(it, first | second);
    if (gm_is_still_sound(it))
        return true;
    make_cage(it, first);
    make_cage(it, second);
    return false;
}

static bool join_any(gm_draft *it, unsigned cell, const uint16_t ways[4], unsigned largest) {
    for (unsigned i = 0; i < 4; i++)
        if (try_to_join(it, it->cage_of[cell], it->cage_of[gm_cell_beside(it->side, cell, ways[i])],
                        largest))
            return true;
    return false;
}

static void join_lone_cells(gm_draft *it, unsigned largest) {
    uint16_t order[81], ways[4];
    gm_shuffle(&it->random, order, it->side * it->side);
    for (unsigned i = 0; i < it->side * it->side; i++) {
        gm_shuffle(&it->random, ways, 4);
        if (it->cage_of[order[i]] == gm_only(order[i]))
            join_any(it, order[i], ways, largest);
    }
}

unsigned gm_draw_cages(gm_draft *it) {
    unsigned lone = 0;
    it->drawn |= GM_RANDOM_CAGES;
    for (unsigned cell = 0; cell < it->side * it->side; cell++)
        it->cage_of[cell] = gm_only(cell);
    join_lone_cells(it, LARGEST_CAGE - 1);
    join_lone_cells(it, LARGEST_CAGE);
    for (unsigned cell = 0; cell < it->side * it->side; cell++)
        lone += it->cage_of[cell] == gm_only(cell);
    return lone;
}

bool gm_enlarge_cage(gm_draft *it, unsigned cell) {
    uint16_t ways[4];
    gm_shuffle(&it->random, ways, 4);
    return join_any(it, cell, ways, LARGEST_CAGE);
}
