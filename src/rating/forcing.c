/* Forcing chains. A supposition that contradicts itself is false; and what follows from each of a
 * set of suppositions, of which one must hold, is true. Their length is that of all their branches.
 */
#include <stdlib.h>
#include <string.h>

#include "rating/branches.h"
#include "rating/nesting.h"
#include "rating/reasons.h"
#include "solver/search.h"

typedef struct gm_implications {
    gm_consequences if_on[GM_CANDIDATES], if_off;
    uint8_t offered[GM_FACTS]; /* the least value at which each has been, in this search */
} gm_implications;

/* Offers a fact that is the end of all these branches, or that is the opposite of the assumption of
 * one that contradicts itself. */
static void offer_fact(gm_hunt *hunt, unsigned fact, gm_reasoning reasoning,
                       const gm_consequences *const *branches, unsigned count) {
    unsigned both_ways[] = {GM_ON + branches[0]->contradicted, branches[0]->contradicted};
    const unsigned *ends = reasoning == GM_BY_CASES ? &fact : both_ways;
    unsigned end_count = reasoning == GM_BY_CASES ? 1 : 2;
    uint8_t *offered = &hunt->implications->offered[fact];
    unsigned limit = hunt->limit < *offered ? hunt->limit : *offered - 1U;
    if (limit < hunt->technique->value)
        return;
    unsigned most = gm_most_nodes(limit - hunt->technique->value);
    gm_extent extent;
    gm_begin_extent(&extent, NULL);
    for (unsigned i = 0; i < count * end_count; i++) {
        gm_trace(branches[i / end_count], ends[i % end_count], most, &extent);
        if (extent.nodes > most)
            return;
    }
    gm_find find = gm_pattern(hunt, extent.cells);
    find.value += gm_length_value(extent.nodes);
    *offered = (uint8_t)find.value;
    if (fact >= GM_ON)
        gm_placing(&find, fact % GM_ON / 9, fact % 9);
    else
        find.removed[fact % 9] = gm_only(fact / 9);
    if (hunt->proofs) {
        find.proof = (gm_proof){reasoning, gm_link_count(hunt->proofs), 0};
        for (unsigned i = 0; i < count; i++)
            gm_write_branch(hunt->options, hunt->proofs, branches[i], ends, end_count);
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
    gm_suppose(hunt->options, on, hunt->sheet, hunt->sheet, mode, GM_ON + candidate);
    if (mode == GM_MULTIPLE_CHAINS)
        return;
    gm_suppose(hunt->options, off, hunt->sheet, hunt->sheet, mode, candidate);
    refute(hunt, on, candidate);
    refute(hunt, off, GM_ON + candidate);
    if (mode != GM_NISHIO && !gm_is_pair(hunt->sheet->marks[candidate / 9]))
        take_common(hunt, (const gm_consequences *[]){on, off}, 2);
}

static void try_groups(gm_hunt *hunt) {
    for (unsigned group = 0; group < GM_GROUPS; group++) {
        uint16_t members[9];
        const gm_consequences *branches[9];
        unsigned count = (unsigned)gm_members_of(hunt->sheet, group, members);
        for (size_t i = 0; i < count; i++)
            branches[i] = &hunt->implications->if_on[members[i]];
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
    memset(hunt->implications->offered, UINT8_MAX, GM_FACTS);
    FOR_EACH_CELL (cell, hunt->sheet->open) {
        if (gm_is_cancelled(hunt->options))
            return true;
        FOR_EACH_BIT (digit, hunt->sheet->marks[cell])
            try_candidate(hunt, 9 * cell + (unsigned)digit);
    }
    if (hunt->technique->form != GM_NISHIO)
        try_groups(hunt);
    return false;
}
