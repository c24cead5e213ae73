/* Forcing chains. A supposition that contradicts itself is false; and what follows from each of a
 * set of suppositions, of which one must hold, is true. Their length is that of all their branches.
 */
#include <stdlib.h>

#include "rating/implications.h"

/* Offers a fact that is the end of all these branches, or that is the opposite of the assumption of
 * one that contradicts itself. */
static void offer_fact(gm_hunt *hunt, unsigned fact, gm_reasoning reasoning,
                       const gm_consequences *const *branches, unsigned count) {
    unsigned both_ways[] = {GM_ON + branches[0]->contradicted, branches[0]->contradicted};
    const unsigned *ends = reasoning == GM_BY_CASES ? &fact : both_ways;
    unsigned end_count = reasoning == GM_BY_CASES ? 1 : 2, nodes = 0, value = 0;
    gm_cell_set cells = 0;
    for (unsigned i = 0; i < count * end_count; i++) {
        nodes += gm_trace(branches[i / end_count], hunt->sheet, ends[i % end_count], &cells);
        value = hunt->technique->value + gm_length_value(nodes);
        if (value > hunt->limit)
            return;
    }
    gm_find find = gm_pattern(hunt, cells);
    find.value = value;
    if (fact >= GM_ON)
        gm_placing(&find, fact % GM_ON / 9, fact % 9);
    else
        find.removed[fact % 9] = gm_only(fact / 9);
    if (hunt->proofs) {
        find.proof = (gm_proof){reasoning, gm_link_count(hunt->proofs), 0};
        for (unsigned i = 0; i < count; i++)
            gm_write_branch(hunt->proofs, branches[i], hunt->sheet, ends, end_count);
        find.proof.end = gm_link_count(hunt->proofs);
    }
    gm_offer(hunt, &find);
}

static void refute(gm_hunt *hunt, const gm_consequences *all, unsigned opposite) {
    if (all->contradicted != GM_NO_FACT)
        offer_fact(hunt, opposite, GM_BY_CONTRADICTION, &all, 1);
}

static void take_common(gm_hunt *hunt, const gm_consequences *const *branches, unsigned count) {
    for (unsigned i = 0; i < 18; i++) {
        unsigned is_on = i / 9, digit = i % 9;
        gm_cell_set common = ~(gm_cell_set)0;
        for (unsigned k = 0; k < count; k++)
            /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): gm_suppose has filled it */
            common &= branches[k]->holds[is_on][digit];
        FOR_EACH_CELL (cell, common)
            offer_fact(hunt, is_on * GM_ON + 9 * cell + digit, GM_BY_CASES, branches, count);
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
