#include "rating/nesting.h"

#include <limits.h>

#include "rating/probe.h"
#include "rating/reasons.h"
#include "solver/search.h"

/* The other members of a group are off for this reason. */
static unsigned last_in(unsigned group) {
    return group < 81 ? GM_LAST_IN_CELL : GM_LAST_IN_UNIT + (group - 81) / 9;
}

/* In a chain without branches: the fact before this one, and so on. Returns how many there are,
 * with itself, and sets `*second` to the one that follows the supposition. */
static unsigned path_to(const gm_consequences *all, unsigned fact, unsigned *second) {
    unsigned length = 1;
    for (unsigned reason; (reason = all->reason[fact]) != GM_SUPPOSED; length++) {
        unsigned cell = fact % GM_ON / 9, digit = fact % 9, unit = reason - GM_LAST_IN_UNIT;
        *second = fact;
        if (reason < GM_SUPPOSED)
            fact = reason;
        else if (reason == GM_LAST_IN_CELL)
            fact = 9 * cell + (unsigned)__builtin_ctz(all->grid->marks[cell] ^ 1U << digit);
        else
            fact = digit +
                   9U * gm_unit_cells[unit][__builtin_ctz(all->grid->places[unit][digit] ^
                                                          1U << gm_spots[cell].position[unit / 9])];
    }
    return length;
}

/* The length of the chains to these ends. If they all begin by turning off one other candidate of
 * the same cell, they prove that one true, and need not start any earlier. */
static unsigned length_of_paths(const gm_consequences *all, unsigned candidate,
                                const uint16_t *ends, size_t count) {
    unsigned length = 0, first = GM_NO_FACT;
    bool is_placement = true;
    for (size_t i = 0; i < count; i++) {
        unsigned second = GM_NO_FACT;
        length += path_to(all, ends[i], &second);
        first = i ? first : second;
        is_placement &= second == first && second / 9 == candidate / 9;
    }
    return length - (is_placement ? (unsigned)count : 0);
}

/* Finds the group that the shortest chains have emptied, and records that as a contradiction: its
 * last member is off, and also the last that is left. Returns their length. */
static unsigned empty_a_group(gm_consequences *all, unsigned candidate) {
    const gm_candidate_grid *grid = all->grid;
    uint8_t gone[GM_GROUPS] = {0};
    unsigned shortest = UINT_MAX;
    for (const uint16_t *it = all->gone; it < all->gone + all->gone_count; it++) {
        for (unsigned kind = 0; kind < 4; kind++) {
            unsigned group = gm_group_of(*it, kind);
            if (++gone[group] < gm_count_nine(gm_group_bits(grid, group)))
                continue;
            uint16_t members[9];
            unsigned length =
                length_of_paths(all, candidate, members, gm_members_of(grid, group, members));
            if (length < shortest) {
                shortest = length;
                all->contradicted = *it;
                all->reason[GM_ON + *it] = (uint16_t)last_in(group);
            }
        }
    }
    return shortest;
}

unsigned gm_refute(const gm_options *options, gm_consequences *all, const gm_candidate_grid *grid,
                   const gm_candidate_grid *origin, gm_chain_mode mode, unsigned candidate) {
    gm_suppose(options, all, grid, origin, mode, GM_ON + candidate);
    if (mode != GM_MULTIPLE_CHAINS)
        return 0;
    if (all->contradicted == GM_NO_FACT)
        return empty_a_group(all, candidate);
    /* One of the two paths, read backwards, continues the other. */
    uint16_t ends[] = {(uint16_t)all->contradicted, (uint16_t)(GM_ON + all->contradicted)};
    return length_of_paths(all, candidate, ends, 2) - 1;
}

typedef struct lemma {
    const gm_listed_reason *reason;
    unsigned candidate;
} lemma;

/* These two return a lemma's length, or 0 if the candidate is not refuted. */

static unsigned by_contradiction(const gm_options *options, const gm_supposition *in,
                                 gm_chain_mode mode, unsigned candidate, gm_extent *extent) {
    gm_consequences inner;
    unsigned length = gm_refute(options, &inner, &in->now, in->all->origin, mode, candidate);
    if (inner.contradicted == GM_NO_FACT)
        return 0;
    gm_trace(&inner, inner.contradicted, UINT_MAX, extent);
    gm_trace(&inner, GM_ON + inner.contradicted, UINT_MAX, extent);
    return length ? length : extent->nodes;
}

static unsigned by_cases(const gm_options *options, const gm_supposition *in, unsigned group,
                         unsigned candidate, gm_extent *extent) {
    uint16_t members[9];
    for (size_t i = gm_members_of(in->all->origin, group, members); i--;) {
        if (!gm_has_candidate(&in->now, members[i])) {
            extent->premises[members[i] % 9] |= gm_only(members[i] / 9U);
            continue;
        }
        gm_consequences inner;
        gm_suppose(options, &inner, &in->now, in->all->origin, GM_DYNAMIC, GM_ON + members[i]);
        gm_trace(&inner, candidate, UINT_MAX, extent);
    }
    return extent->nodes;
}

/* Returns NULL unless the candidate is refuted. */
static const gm_listed_reason *prove(const gm_options *options, gm_supposition *in,
                                     gm_chain_mode mode, unsigned candidate, unsigned group) {
    gm_cell_set premises[9] = {0};
    gm_extent extent;
    gm_begin_extent(&extent, premises);
    unsigned length = group < GM_GROUPS ? by_cases(options, in, group, candidate, &extent)
                                        : by_contradiction(options, in, mode, candidate, &extent);
    gm_listed_reason *reason = length ? gm_add_reason(in->all, premises) : NULL;
    if (reason) {
        reason->rule = (uint16_t)mode;
        reason->length = (uint16_t)(length < UINT16_MAX ? length : UINT16_MAX);
        reason->name = (uint16_t)(extent.hash ^ extent.hash >> 16);
        reason->time = (uint16_t)in->all->gone_count;
        reason->group = (uint16_t)group;
    }
    return reason;
}

/* Takes those of the suspects that are refuted, shortest first. Returns whether there were any. */
static bool take_lemmas(const gm_options *options, gm_supposition *in, gm_chain_mode mode,
                        const gm_refuted *suspects) {
    lemma lemmas[GM_CANDIDATES];
    size_t count = 0;
    for (size_t i = 0; i < suspects->count && !gm_is_cancelled(options); i++) {
        const gm_listed_reason *reason =
            prove(options, in, mode, suspects->candidates[i],
                  suspects->way == GM_BY_A_GROUP ? suspects->groups[i] : GM_GROUPS);
        if (!reason)
            continue;
        size_t at = count++;
        for (; at && lemmas[at - 1].reason->length > reason->length; at--)
            lemmas[at] = lemmas[at - 1];
        lemmas[at] = (lemma){reason, suspects->candidates[i]};
    }
    for (size_t i = 0; i < count; i++)
        gm_turn_off(in, lemmas[i].candidate, lemmas[i].reason);
    return count;
}

static bool find_lemmas(const gm_options *options, gm_supposition *in) {
    gm_refuted suspects;
    gm_refutation last = in->mode == GM_NESTED_CHAINS     ? GM_BY_CHAIN
                         : in->mode == GM_NESTED_MULTIPLE ? GM_BY_CHAINS
                                                          : GM_BY_A_GROUP;
    gm_probe(gm_sweeper_for((gm_isa)options->isa), &in->now, last, &suspects);
    if (suspects.count || in->mode <= GM_NESTED_DYNAMIC)
        return take_lemmas(options, in,
                           suspects.way >= GM_BY_SINGLES ? GM_DYNAMIC : GM_MULTIPLE_CHAINS,
                           &suspects);
    /* Probing cannot tell which candidates nested chains refute. */
    suspects.way = GM_BY_SINGLES;
    FOR_EACH_CELL (cell, in->now.open) {
        FOR_EACH_BIT (digit, gm_is_single(in->now.marks[cell]) ? 0 : in->now.marks[cell])
            suspects.candidates[suspects.count++] = (uint16_t)(9 * cell + digit);
    }
    return take_lemmas(options, in, in->mode - (GM_TWICE_NESTED_CHAINS - GM_NESTED_CHAINS),
                       &suspects);
}

void gm_suppose(const gm_options *options, gm_consequences *all, const gm_candidate_grid *grid,
                const gm_candidate_grid *origin, gm_chain_mode mode, unsigned fact) {
    gm_supposition in;
    gm_begin_supposition(&in, all, grid, origin, mode, fact);
    do
        gm_follow_supposition(&in);
    while (mode >= GM_NESTED_CHAINS && all->contradicted == GM_NO_FACT &&
           find_lemmas(options, &in));
}
