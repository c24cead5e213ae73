/* Forcing chains. A supposition that contradicts itself is false; and what follows from each of a
 * set of suppositions, of which one must hold, is true. Their length is that of all their branches.
 */
#include <stdlib.h>

#include "rating/implications.h"

static void offer_fact(gm_hunt *hunt, unsigned fact, unsigned nodes, gm_cell_set cells) {
    unsigned value = hunt->technique->value + gm_length_value(nodes), cell = fact % GM_ON / 9;
    if (value > hunt->limit)
        return;
    gm_find find = gm_pattern(hunt, cells);
    find.value = value;
    if (fact >= GM_ON)
        gm_placing(&find, cell, fact % 9);
    else
        find.removed[fact % 9] = gm_only(cell);
    gm_offer(hunt, &find);
}

static void refute(gm_hunt *hunt, const gm_consequences *all, unsigned opposite) {
    gm_cell_set cells = 0;
    if (all->contradicted == GM_NO_FACT)
        return;
    unsigned nodes = gm_trace(all, hunt->sheet, all->contradicted, &cells) +
                     gm_trace(all, hunt->sheet, all->contradicted + GM_ON, &cells);
    offer_fact(hunt, opposite, nodes, cells);
}

static void take_common(gm_hunt *hunt, const gm_consequences *const *branches, unsigned count) {
    for (unsigned i = 0; i < 18; i++) {
        unsigned is_on = i / 9, digit = i % 9;
        gm_cell_set common = ~(gm_cell_set)0;
        for (unsigned k = 0; k < count; k++)
            /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): gm_suppose has filled it */
            common &= branches[k]->holds[is_on][digit];
        FOR_EACH_CELL (cell, common) {
            unsigned fact = is_on * GM_ON + 9 * cell + digit, nodes = 0;
            gm_cell_set cells = 0;
            for (unsigned k = 0;
                 k < count && hunt->technique->value + gm_length_value(nodes) <= hunt->limit; k++)
                nodes += gm_trace(branches[k], hunt->sheet, fact, &cells);
            offer_fact(hunt, fact, nodes, cells);
        }
    }
}

static void try_candidate(gm_hunt *hunt, unsigned candidate) {
    unsigned mode = hunt->technique->form;
    gm_consequences *on = &hunt->implications->if_on[candidate], *off = &hunt->implications->if_off;
    gm_suppose(on, hunt->sheet, mode, GM_ON + candidate);
    if (mode == GM_MULTIPLE_CHAINS)
        return;
    gm_suppose(off, hunt->sheet, mode, candidate);
    refute(hunt, on, candidate);
    refute(hunt, off, GM_ON + candidate);
    if (mode != GM_NISHIO && !gm_is_pair(hunt->sheet->marks[candidate / 9]))
        take_common(hunt, (const gm_consequences *[]){on, off}, 2);
}

/* The candidates of each cell, and the places of each digit in each unit. */
static void try_groups(gm_hunt *hunt) {
    const gm_sheet *sheet = hunt->sheet;
    const gm_consequences *if_on = hunt->implications->if_on, *branches[9];
    FOR_EACH_CELL (cell, sheet->open) {
        unsigned count = 0;
        FOR_EACH_BIT (digit, sheet->marks[cell])
            branches[count++] = &if_on[9 * cell + digit];
        if (count)
            take_common(hunt, branches, count);
    }
    for (unsigned i = 0; i < GM_UNITS * 9; i++) {
        unsigned count = 0;
        FOR_EACH_BIT (position, sheet->places[i / 9][i % 9])
            branches[count++] = &if_on[9U * gm_unit_cells[i / 9][position] + i % 9];
        if (count)
            take_common(hunt, branches, count);
    }
}

bool gm_find_forcing(gm_hunt *hunt) {
    hunt->implications =
        hunt->implications ? hunt->implications : malloc(sizeof *hunt->implications);
    hunt->is_out_of_memory = !hunt->implications;
    if (!hunt->implications)
        return true;
    FOR_EACH_CELL (cell, hunt->sheet->open) {
        FOR_EACH_BIT (digit, hunt->sheet->marks[cell])
            try_candidate(hunt, 9 * cell + (unsigned)digit);
    }
    if (hunt->technique->form != GM_NISHIO)
        try_groups(hunt);
    return false;
}
