/* Chains with no branches. A candidate that is on turns its rivals off; one that is off turns its
 * partner on, where a cell or a digit in a unit has just two. A chain that leads from a candidate
 * to its own opposite settles it; one that leads back to it is a cycle, which holds in both
 * directions. */
#include <string.h>

#include "rating/probe.h"
#include "rating/technique.h"

enum { X_LINKS = 1, Y_LINKS = 2, NO_PARENT = 0xffff };

enum { X_CYCLE, Y_CYCLE, FORCING_X_CHAIN, MIXED_CYCLE, FORCING_CHAIN, NO_NAME };

const char *const gm_chain_names[] = {
    [X_CYCLE] = "X-cycle",
    [Y_CYCLE] = "Y-cycle",
    [FORCING_X_CHAIN] = "forcing X-chain",
    [MIXED_CYCLE] = "mixed cycle",
    [FORCING_CHAIN] = "forcing chain",
    [NO_NAME] = NULL,
};

static const struct {
    unsigned cycle, forcing; /* their names */
    unsigned cycle_value, forcing_value;
} modes[] = {
    [X_LINKS] = {X_CYCLE, FORCING_X_CHAIN, 65, 66},
    [Y_LINKS] = {Y_CYCLE, NO_NAME, 65, 0},
    [X_LINKS | Y_LINKS] = {MIXED_CYCLE, FORCING_CHAIN, 70, 70},
};

typedef struct node {
    uint16_t candidate, parent, length; /* in nodes, with itself */
} node;

/* A candidate's partners, or those of its rivals that have a partner. */
typedef struct links {
    const uint16_t *first, *end;
} links;

/* A search, breadth first, so that the shortest chains come first. */
typedef struct chain_search {
    gm_technique_search *search;
    unsigned mode;
    gm_cell_set pairs, linked[9]; /* the candidates that have a partner */
    /* By fact: where its links are in `lists`, after their number; 0 until they are needed. */
    uint16_t listed[GM_FACTS], list_words, lists[1 + GM_CANDIDATES * (2 + 4 + 28)];
    /* Each search from a start has its own number, the `stamp`, so that these need no clearing.
     * With it, it marks the facts that it has reached, and the candidates that would end its chain
     * if they were on. */
    uint16_t stamp, reached[GM_FACTS], ending[GM_CANDIDATES];
    node nodes[GM_FACTS + 1];
} chain_search;

static uint16_t *list_partners(const chain_search *in, unsigned cell, unsigned digit,
                               uint16_t *to) {
    const gm_candidate_grid *grid = in->search->grid;
    const gm_spot *spot = &gm_spots[cell];
    if (in->mode & Y_LINKS && gm_is_pair(grid->marks[cell]))
        *to++ = (uint16_t)(9 * cell + (unsigned)__builtin_ctz(grid->marks[cell] ^ 1U << digit));
    for (size_t kind = 3; in->mode & X_LINKS && kind--;) {
        unsigned unit = spot->unit[kind],
                 others = grid->places[unit][digit] ^ 1U << spot->position[kind];
        if (gm_count_nine(others) == 1)
            *to++ = (uint16_t)(9U * gm_unit_cells[unit][__builtin_ctz(others)] + digit);
    }
    return to;
}

static uint16_t *list_rivals(const chain_search *in, unsigned cell, unsigned digit, uint16_t *to) {
    FOR_EACH_BIT (other, in->mode & Y_LINKS ? in->search->grid->marks[cell] ^ 1U << digit : 0) {
        if (in->linked[other] & gm_only(cell))
            *to++ = (uint16_t)(9 * cell + other);
    }
    FOR_EACH_CELL (peer, in->linked[digit] & gm_peers[cell])
        *to++ = (uint16_t)(9 * peer + digit);
    return to;
}

static void list_links(chain_search *in, unsigned candidate, bool is_on) {
    uint16_t *first = in->lists + in->list_words + 1;
    uint16_t *end = (is_on ? list_rivals : list_partners)(in, candidate / 9, candidate % 9, first);
    first[-1] = (uint16_t)(end - first);
    in->listed[is_on * GM_ON + candidate] = in->list_words;
    in->list_words = (uint16_t)(end - in->lists);
}

static inline links links_of(chain_search *in, unsigned candidate, bool is_on) {
    if (!in->listed[is_on * GM_ON + candidate])
        list_links(in, candidate, is_on);
    const uint16_t *count = in->lists + in->listed[is_on * GM_ON + candidate];
    return (links){count + 1, count + 1 + *count};
}

static bool are_rivals(const chain_search *in, unsigned a, unsigned b) {
    return a / 9 == b / 9 ? a != b && in->mode & Y_LINKS
                          : a % 9 == b % 9 && gm_spots[a / 9].units & gm_spots[b / 9].units;
}

/* A rival is in any unit that holds both; a partner is in one where the two are alone. */
static const char *rule_of(const gm_candidate_grid *grid, unsigned from, unsigned to, bool is_on) {
    const uint8_t *unit = gm_spots[to / 9].unit;
    for (size_t kind = 0; kind < 3 && is_on && from / 9 != to / 9; kind++)
        if (unit[kind] == gm_spots[from / 9].unit[kind] &&
            gm_is_pair(grid->places[unit[kind]][to % 9]))
            return gm_unit_rules[kind];
    return gm_rule_between(from / 9, to / 9);
}

/* Writes the links from the first node to `end`. They are on and off by turns. */
static void add_links(const chain_search *in, unsigned parent, unsigned end, bool is_on) {
    gm_proofs *proofs = in->search->proofs;
    if (parent == NO_PARENT) {
        gm_add_link(proofs, is_on * GM_ON + end, "assumed", 0, NULL, 0);
        return;
    }
    node before = in->nodes[parent];
    add_links(in, before.parent, before.candidate, !is_on);
    gm_add_link(proofs, is_on * GM_ON + end,
                rule_of(in->search->grid, before.candidate, end, is_on), 0,
                &(uint32_t){gm_link_count(proofs) - 1}, 1);
}

/* Offers a chain in which `end` follows node `last`. */
static void offer(const chain_search *in, gm_find *find, gm_reasoning reasoning, unsigned last,
                  unsigned end, bool ends_on) {
    gm_technique_search *search = in->search;
    if (search->proofs && gm_trim_find(find, search->grid)) {
        find->proof = (gm_proof){reasoning, gm_link_count(search->proofs), 0};
        add_links(in, last, end, ends_on);
        find->proof.end = gm_link_count(search->proofs);
    }
    gm_offer(search, find);
}

/* The first node is on and ends off, or is off and ends on. */
static void offer_forcing(const chain_search *in, unsigned last, bool starts_on) {
    unsigned start = in->nodes[0].candidate;
    gm_find find = gm_pattern(in->search, 0);
    find.name = gm_chain_names[modes[in->mode].forcing];
    find.value = modes[in->mode].forcing_value + gm_length_value(in->nodes[last].length + 1U);
    for (unsigned at = last; at != NO_PARENT; at = in->nodes[at].parent)
        find.cells |= gm_only(in->nodes[at].candidate / 9U);
    if (starts_on)
        find.removed[start % 9] = gm_only(start / 9);
    else
        gm_placing(&find, start / 9, start % 9);
    offer(in, &find, GM_BY_CONTRADICTION, last, start, !starts_on);
}

/* Either the nodes that are on are all true, or those that are off. What sees both kinds can go. */
static void offer_cycle(const chain_search *in, unsigned last, unsigned closer) {
    for (unsigned at = last; at != NO_PARENT; at = in->nodes[at].parent)
        if (in->nodes[at].candidate == closer)
            return;
    gm_cell_set seen[2][9] = {{0}};
    gm_find find = gm_pattern(in->search, gm_only(closer / 9));
    seen[0][closer % 9] = gm_peers[closer / 9];
    for (unsigned at = last; at != NO_PARENT; at = in->nodes[at].parent) {
        node one = in->nodes[at];
        find.cells |= gm_only(one.candidate / 9U);
        seen[one.length % 2][one.candidate % 9] |= gm_peers[one.candidate / 9];
    }
    for (size_t digit = 0; digit < 9; digit++)
        find.removed[digit] = seen[0][digit] & seen[1][digit] & ~find.cells;
    find.name = gm_chain_names[modes[in->mode].cycle];
    find.value = modes[in->mode].cycle_value + gm_length_value(in->nodes[last].length + 1U);
    offer(in, &find, GM_BY_CYCLE, last, closer, false);
}

static void mark_endings(chain_search *in, links of) {
    for (const uint16_t *it = of.first; it < of.end; it++)
        in->ending[*it] = in->stamp;
}

/* Offers the chains that end after this node. Returns whether one has settled the start. */
static bool offer_endings(chain_search *in, unsigned last, bool starts_on) {
    unsigned start = in->nodes[0].candidate, candidate = in->nodes[last].candidate;
    links closers = links_of(in, start, false);
    for (const uint16_t *it = closers.first; starts_on && last && it < closers.end; it++)
        if (are_rivals(in, candidate, *it))
            offer_cycle(in, last, *it);
    if (starts_on && !(modes[in->mode].forcing_value && are_rivals(in, candidate, start)))
        return false;
    offer_forcing(in, last, starts_on);
    return true;
}

static bool is_too_long(const chain_search *in, unsigned length) {
    unsigned least = modes[in->mode].cycle_value;
    return in->search->limit < least || length >= gm_most_nodes(in->search->limit - least);
}

static void follow(chain_search *in, unsigned start, bool starts_on) {
    uint16_t stamp = ++in->stamp;
    links closers = links_of(in, start, false);
    mark_endings(in, links_of(in, start, starts_on));
    for (const uint16_t *it = closers.first; starts_on && it < closers.end; it++)
        mark_endings(in, links_of(in, *it, true));
    in->nodes[0] = (node){(uint16_t)start, NO_PARENT, 1};
    in->reached[starts_on * GM_ON + start] = stamp;
    bool is_on = starts_on;
    for (unsigned at = 0, count = 1, length = 1; at < count && !is_too_long(in, length);
         length++, is_on = !is_on) {
        uint16_t *reached = in->reached + (is_on ? 0 : GM_ON);
        for (unsigned end = count; at < end; at++) {
            unsigned candidate = in->nodes[at].candidate;
            if (is_on == starts_on && in->ending[candidate] == stamp &&
                offer_endings(in, at, starts_on))
                return;
            links next = links_of(in, candidate, is_on);
            for (const uint16_t *it = next.first; it < next.end; it++) {
                in->nodes[count] = (node){*it, (uint16_t)at, (uint16_t)(length + 1)};
                count += reached[*it] != stamp;
                reached[*it] = stamp;
            }
        }
    }
}

static void find_links(chain_search *in) {
    const gm_candidate_grid *grid = in->search->grid;
    memset(in->listed, 0, sizeof in->listed);
    in->list_words = 1;
    for (unsigned digit = 0; digit < 9; digit++) {
        gm_cell_set linked = in->mode & Y_LINKS ? in->pairs : 0;
        for (unsigned unit = 0; unit < GM_UNITS && in->mode & X_LINKS; unit++)
            linked |= gm_is_pair(grid->places[unit][digit]) ? gm_unit_sets[unit] : 0;
        in->linked[digit] = linked & grid->where[digit];
    }
}

bool gm_find_chain(gm_technique_search *search) {
    gm_cell_set starts[2][9];
    if (!gm_find_chain_starts(gm_sweeper_for((gm_isa)search->options->isa), search->grid, starts))
        return false;
    chain_search in;
    in.search = search;
    in.stamp = 0;
    memset(in.reached, 0, sizeof in.reached);
    memset(in.ending, 0, sizeof in.ending);
    in.pairs = gm_narrow_cells(search->grid, 2);
    for (in.mode = X_LINKS;
         in.mode <= (X_LINKS | Y_LINKS) && modes[in.mode].cycle_value <= search->limit; in.mode++) {
        /* Skip the mixed chains if a simpler kind has found a step that costs less than any of them
         * can. */
        if (in.mode > Y_LINKS && search->count &&
            search->finds[0].value < modes[in.mode].cycle_value)
            break;
        find_links(&in);
        for (unsigned digit = 0; digit < 9; digit++) {
            FOR_EACH_CELL (cell, starts[1][digit] &
                                     (in.mode & X_LINKS ? ~(gm_cell_set)0 : in.linked[digit])) {
                follow(&in, 9 * cell + digit, true);
                if (in.mode & X_LINKS && in.linked[digit] & starts[0][digit] & gm_only(cell))
                    follow(&in, 9 * cell + digit, false);
            }
        }
    }
    return false;
}
