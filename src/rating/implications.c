#include "rating/implications.h"

#include <string.h>

static inline void learn(gm_supposition *in, bool is_on, unsigned cell, unsigned digit,
                         unsigned reason) {
    gm_consequences *all = in->all;
    if (all->holds[is_on][digit] & gm_only(cell) || all->contradicted != GM_NO_FACT)
        return;
    unsigned candidate = 9 * cell + digit;
    all->reason[candidate + (is_on ? GM_ON : 0)] = (uint16_t)reason;
    if (all->holds[!is_on][digit] & gm_only(cell)) {
        all->contradicted = candidate;
        return;
    }
    all->holds[is_on][digit] |= gm_only(cell);
    if (is_on)
        in->turned_on[in->on_count++] = (uint16_t)candidate;
    else
        all->gone[all->gone_count++] = (uint16_t)candidate;
}

static void follow_on(gm_supposition *in, unsigned cell, unsigned digit) {
    unsigned fact = GM_ON + 9 * cell + digit;
    FOR_EACH_BIT (other, in->mode == GM_NISHIO ? 0 : in->now.marks[cell] & ~(1U << digit))
        learn(in, false, cell, (unsigned)other, fact);
    FOR_EACH_CELL (peer, in->now.where[digit] & gm_peers[cell] & ~in->all->holds[0][digit])
        learn(in, false, peer, digit, fact);
}

static void follow_off(gm_supposition *in, unsigned cell, unsigned digit) {
    const gm_spot *spot = &gm_spots[cell];
    unsigned others = in->now.marks[cell] & ~(1U << digit);
    if (in->mode != GM_NISHIO && others && gm_is_single(others))
        learn(in, true, cell, (unsigned)__builtin_ctz(others), GM_LAST_IN_CELL);
    for (size_t kind = 3; kind--;) {
        unsigned unit = spot->unit[kind];
        others = in->now.places[unit][digit] & ~(1U << spot->position[kind]);
        if (others && gm_is_single(others))
            learn(in, true, gm_unit_cells[unit][__builtin_ctz(others)], digit,
                  GM_LAST_IN_UNIT + unit);
    }
    if (in->mode != GM_MULTIPLE_CHAINS)
        gm_remove_candidate(&in->now, cell, digit);
}

gm_listed_reason *gm_add_reason(gm_consequences *all, const gm_cell_set premises[9]) {
    if (all->list_words + GM_REASON_WORDS + GM_CANDIDATES > GM_MAX_REASON_WORDS)
        return NULL;
    gm_listed_reason *reason = (gm_listed_reason *)(all->lists + all->list_words);
    *reason = (gm_listed_reason){0};
    for (unsigned digit = 0; digit < 9; digit++)
        FOR_EACH_CELL (cell, premises[digit])
            reason->premises[reason->count++] = (uint16_t)(9 * cell + digit);
    all->list_words += GM_REASON_WORDS + reason->count;
    return reason;
}

void gm_turn_off(gm_supposition *in, unsigned candidate, const gm_listed_reason *reason) {
    learn(in, false, candidate / 9, candidate % 9,
          GM_BY_LIST + (unsigned)((const uint16_t *)reason - in->all->lists));
}

/* The premises of a pattern are the candidates whose removal made it appear. */
static void take_pattern(void *context, const gm_find *find) {
    gm_supposition *in = context;
    gm_cell_set premises[9] = {0};
    FOR_EACH_BIT (digit, find->absent)
        premises[digit] = find->bare & in->all->origin->where[digit];
    gm_listed_reason *reason = gm_add_reason(in->all, premises);
    if (!reason || !reason->count)
        return;
    reason->rule = (uint16_t)(find->technique - gm_techniques);
    for (unsigned digit = 0; digit < 9; digit++)
        FOR_EACH_CELL (cell, find->removed[digit])
            gm_turn_off(in, 9 * cell + digit, reason);
}

/* Returns whether any gave something new. */
static bool follow_patterns(gm_supposition *in) {
    gm_technique_search search;
    search.grid = &in->now;
    search.limit = UINT8_MAX;
    search.watch = take_pattern;
    search.context = in;
    for (size_t i = 0; i < GM_PATTERNS; i++)
        in->unsearched[i] |= in->now.changed;
    in->now.changed = 0;
    for (size_t i = 0; i < GM_PATTERNS; i++) {
        search.technique = &gm_techniques[GM_FIRST_PATTERN + i];
        search.region = in->unsearched[i];
        in->unsearched[i] = 0;
        search.technique->find(&search);
        if (in->offs_done < in->all->gone_count || in->all->contradicted != GM_NO_FACT)
            return true;
    }
    return false;
}

void gm_begin_supposition(gm_supposition *in, gm_consequences *all, const gm_candidate_grid *grid,
                          const gm_candidate_grid *origin, gm_chain_mode mode, unsigned fact) {
    in->all = all;
    in->now = *grid;
    in->now.changed = 0;
    memset(in->unsearched, 0, sizeof in->unsearched);
    in->mode = mode;
    in->on_count = in->ons_done = in->offs_done = 0;
    all->grid = grid;
    all->origin = origin;
    memset(all->holds, 0, sizeof all->holds);
    all->contradicted = GM_NO_FACT;
    all->gone_count = all->list_words = 0;
    learn(in, fact >= GM_ON, fact % GM_ON / 9, fact % 9, GM_SUPPOSED);
}

void gm_follow_supposition(gm_supposition *in) {
    const gm_consequences *all = in->all;
    while (all->contradicted == GM_NO_FACT) {
        if (in->ons_done < in->on_count) {
            unsigned candidate = in->turned_on[in->ons_done++];
            follow_on(in, candidate / 9, candidate % 9);
        } else if (in->offs_done < all->gone_count) {
            unsigned candidate = all->gone[in->offs_done++];
            follow_off(in, candidate / 9, candidate % 9);
        } else if (in->mode < GM_DYNAMIC_PLUS || !follow_patterns(in)) {
            break;
        }
    }
}
