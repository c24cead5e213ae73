/* Every cell starts as a cage of its own, which gives the solution away. Neighbouring cages then
 * join, in random order, for as long as that leaves it the only one. */
#include "generate/variants/variants.h"

/* Larger cages make for puzzles that no person enjoys, and for long proofs. */
enum { LARGEST_CAGE = 5 };

typedef struct drawing {
    gm_variant_solver *solver;
    gm_rules *rules;
    const uint8_t *solution;
    unsigned side;
    size_t other_rules, other_cells;
    gm_cell_set cage_of[81];
} drawing;

static void state_cages(drawing *it) {
    it->rules->count = it->other_rules;
    it->rules->cell_count = it->other_cells;
    for (unsigned first = 0; first < it->side * it->side; first++) {
        uint16_t cells[LARGEST_CAGE];
        gm_rule cage = {.kind = GM_CAGE, .cells = cells};
        FOR_EACH_CELL (cell, gm_first_cell(it->cage_of[first]) == first ? it->cage_of[first] : 0) {
            cells[cage.count++] = (uint16_t)cell;
            cage.number += it->solution[cell];
        }
        if (cage.count)
            gm_add_rule(it->rules, cage);
    }
    gm_make_variant(it->solver->variant, it->rules);
}

static void make_cage(drawing *it, gm_cell_set cells) {
    FOR_EACH_CELL (cell, cells)
        it->cage_of[cell] = cells;
}

static bool try_to_join(drawing *it, gm_cell_set first, gm_cell_set second, unsigned largest) {
    unsigned digits = 0, size = gm_count_cells(first) + gm_count_cells(second);
    FOR_EACH_CELL (cell, first | second)
        digits |= 1U << it->solution[cell];
    if (size > largest || gm_count_bits(digits) != size)
        return false;
    make_cage(it, first | second);
    state_cages(it);
    if (gm_count_variant_solutions(it->solver, (const uint8_t[81]){0}, 2) == 1)
        return true;
    make_cage(it, first);
    make_cage(it, second);
    return false;
}

/* Each cell whose cage is no larger than `smallest` tries to join one beside it. */
static void join_all(drawing *it, gm_random *random, unsigned smallest, unsigned largest) {
    uint16_t order[81], ways[4];
    gm_shuffle(random, order, it->side * it->side);
    for (unsigned i = 0; i < it->side * it->side; i++) {
        gm_shuffle(random, ways, 4);
        for (unsigned k = 0; k < 4 && gm_count_cells(it->cage_of[order[i]]) <= smallest; k++)
            if (try_to_join(it, it->cage_of[order[i]],
                            it->cage_of[gm_cell_beside(it->side, order[i], ways[k])], largest))
                break;
    }
}

unsigned gm_draw_cages(gm_variant_solver *solver, const uint8_t *solution, gm_random *random,
                       gm_rules *rules) {
    drawing it = {solver, rules, solution, gm_side(rules->shape), rules->count, rules->cell_count,
                  {0}};
    unsigned lone = 0;
    for (unsigned cell = 0; cell < it.side * it.side; cell++)
        it.cage_of[cell] = gm_only(cell);
    join_all(&it, random, 1, LARGEST_CAGE - 1);
    join_all(&it, random, 1, LARGEST_CAGE);
    state_cages(&it);
    for (unsigned cell = 0; cell < it.side * it.side; cell++)
        lone += it.cage_of[cell] == gm_only(cell);
    return lone;
}
