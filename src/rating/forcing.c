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
static void offer_fact(gm_technique_search *search, unsigned fact, gm_reasoning reasoning,
                       const gm_consequences *const *branches, unsigned count) {
    unsigned both_ways[] = {GM_ON + branches[0]->contradicted, branches[0]->contradicted};
    const unsigned *ends = reasoning == GM_BY_CASES ? &fact : both_ways;
    unsigned end_count = reasoning == GM_BY_CASES ? 1 : 2;
    uint8_t *offered = &search->implications->offered[fact];
    unsigned limit = search->limit < *offered ? search->limit : *offered - 1U;
    if (limit < search->technique->value)
        return;
    unsigned most = gm_most_nodes(limit - search->technique->value);
    gm_extent extent;
    gm_begin_extent(&extent, NULL);
    for (unsigned i = 0; i < count * end_count; i++) {
        gm_trace(branches[i / end_count], ends[i % end_count], most, &extent);
        if (extent.nodes > most)
            return;
    }
    gm_find find = gm_pattern(search, extent.cells);
    find.value += gm_length_value(extent.nodes);
    *offered = (uint8_t)find.value;
    if (fact >= GM_ON)
        gm_placing(&find, fact % GM_ON / 9, fact % 9);
    else
        find.removed[fact % 9] = gm_only(fact / 9);
    if (search->proofs) {
        find.proof = (gm_proof){reasoning, gm_link_count(search->proofs), 0};
        for (unsigned i = 0; i < count; i++)
            gm_write_branch(search->options, search->proofs, branches[i], ends, end_count);
        find.proof.end = gm_link_count(search->proofs);
    }
    gm_offer(search, &find);
}

static void refute(gm_technique_search *search, const gm_consequences *all, unsigned opposite) {
    if (all->contradicted != GM_NO_FACT)
        offer_fact(search, opposite, GM_BY_CONTRADICTION, &all, 1);
}

static void take_common(gm_technique_search *search, const gm_consequences *const *branches,
                        unsigned count) {
    for (unsigned i = 0; i < 18; i++) {
        unsigned is_on = i / 9, digit = i % 9;
        gm_cell_set common = ~(gm_cell_set)0;
        for (unsigned k = 0; k < count; k++)
            /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): gm_suppose has filled it */
            common &= branches[k]->holds[is_on][digit];
        FOR_EACH_CELL (cell, common)
            offer_fact(search, is_on * GM_ON + 9 * cell + digit, GM_BY_CASES, branches, count);
    }
}

static void try_candidate(gm_technique_search *search, unsigned candidate) {
    unsigned mode = search->technique->form;
    gm_consequences *on = &search->implications->if_on[candidate],
                    *off = &search->implications->if_off;
    gm_suppose(search->options, on, search->grid, search->grid, mode, GM_ON + candidate);
    if (mode == GM_MULTIPLE_CHAINS)
        return;
    gm_suppose(search->options, off, search->grid, search->grid, mode, candidate);
    refute(search, on, candidate);
    refute(search, off, GM_ON + candidate);
    if (mode != GM_NISHIO && !gm_is_pair(search->grid->marks[candidate / 9]))
        take_common(search, (const gm_consequences *[]){on, off}, 2);
}

static void try_groups(gm_technique_search *search) {
    for (unsigned group = 0; group < GM_GROUPS; group++) {
        uint16_t members[9];
        const gm_consequences *branches[9];
        unsigned count = (unsigned)gm_members_of(search->grid, group, members);
        for (size_t i = 0; i < count; i++)
            branches[i] = &search->implications->if_on[members[i]];
        if (count)
            take_common(search, branches, count);
    }
}

bool gm_find_forcing(gm_technique_search *search) {
    search->implications =
        search->implications ? search->implications : malloc(sizeof *search->implications);
    search->is_out_of_memory = !search->implications;
    if (!search->implications)
        return true;
    memset(search->implications->offered, UINT8_MAX, GM_FACTS);
    FOR_EACH_CELL (cell, search->grid->open) {
        if (gm_is_cancelled(search->options))
            return true;
        FOR_EACH_BIT (digit, search->grid->marks[cell])
            try_candidate(search, 9 * cell + (unsigned)digit);
    }
    if (search->technique->form != GM_NISHIO)
        try_groups(search);
    return false;
}
