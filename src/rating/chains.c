/* Chains with no branches. A candidate that is on turns its rivals off; one that is off turns its
 * partner on, where a cell or a digit in a unit has just two. A chain that leads from a candidate
 * to its own opposite settles it; one that leads back to it is a cycle, which holds in both
 * directions. */
#include "rating/technique.h"

enum { X_LINKS = 1, Y_LINKS = 2, NO_PARENT = 0xffff };

static const struct {
    const char *cycle, *forcing;
    unsigned cycle_value, forcing_value;
} modes[] = {
    [X_LINKS] = {"X-cycle", "forcing X-chain", 65, 66},
    [Y_LINKS] = {"Y-cycle", NULL, 65, 0},
    [X_LINKS | Y_LINKS] = {"mixed cycle", "forcing chain", 70, 70},
};

typedef struct node {
    uint8_t cell, digit;
    uint16_t parent, length; /* in nodes, with itself */
} node;

/* A search, breadth first, so that the shortest chains come first. */
typedef struct search {
    gm_hunt *hunt;
    unsigned mode;
    gm_cell_set pairs, linked[9]; /* the candidates that have a partner */
    gm_cell_set reached[2][9];    /* off and on */
    node nodes[2 * 729];
    unsigned count;
} search;

static void reach(search *in, bool is_on, unsigned cell, unsigned digit, unsigned parent) {
    if (in->reached[is_on][digit] & gm_only(cell))
        return;
    in->reached[is_on][digit] |= gm_only(cell);
    in->nodes[in->count++] =
        (node){(uint8_t)cell, (uint8_t)digit, (uint16_t)parent,
               (uint16_t)(parent == NO_PARENT ? 1 : in->nodes[parent].length + 1)};
}

/* Returns how many partners a candidate has. */
static unsigned partners_of(const search *in, node of, node partners[4]) {
    const gm_sheet *sheet = in->hunt->sheet;
    const gm_spot *spot = &gm_spots[of.cell];
    unsigned count = 0;
    if (in->mode & Y_LINKS && gm_is_pair(sheet->marks[of.cell]))
        partners[count++] =
            (node){of.cell, (uint8_t)__builtin_ctz(sheet->marks[of.cell] ^ 1U << of.digit), 0, 0};
    for (size_t kind = 3; in->mode & X_LINKS && kind--;) {
        unsigned others = sheet->places[spot->unit[kind]][of.digit] ^ 1U << spot->position[kind];
        if (others && gm_is_single(others))
            partners[count++] =
                (node){gm_unit_cells[spot->unit[kind]][__builtin_ctz(others)], of.digit, 0, 0};
    }
    return count;
}

static bool are_rivals(const search *in, node a, node b) {
    return a.cell == b.cell ? a.digit != b.digit && in->mode & Y_LINKS
                            : a.digit == b.digit && gm_peers[a.cell] & gm_only(b.cell);
}

/* A rival is in any unit that holds both; a partner is in one where the two are alone. */
static const char *rule_of(const gm_sheet *sheet, node from, node to, bool is_on) {
    const uint8_t *unit = gm_spots[to.cell].unit;
    for (size_t kind = 0; kind < 3 && is_on && from.cell != to.cell; kind++)
        if (unit[kind] == gm_spots[from.cell].unit[kind] &&
            gm_is_pair(sheet->places[unit[kind]][to.digit]))
            return gm_unit_rules[kind];
    return gm_rule_between(from.cell, to.cell);
}

/* Writes the links from the first node to `end`. They are on and off by turns. */
static void add_links(const search *in, node end, bool is_on) {
    gm_proofs *proofs = in->hunt->proofs;
    unsigned fact = (is_on ? GM_ON : 0U) + 9U * end.cell + end.digit;
    if (end.parent == NO_PARENT) {
        gm_add_link(proofs, fact, "assumed", NULL, 0);
        return;
    }
    add_links(in, in->nodes[end.parent], !is_on);
    gm_add_link(proofs, fact, rule_of(in->hunt->sheet, in->nodes[end.parent], end, is_on),
                &(uint32_t){gm_link_count(proofs) - 1}, 1);
}

/* Offers a chain in which `end` follows node `last`. */
static void offer(const search *in, gm_find *find, gm_reasoning reasoning, unsigned last, node end,
                  bool ends_on) {
    gm_hunt *hunt = in->hunt;
    if (hunt->proofs && gm_trim_find(find, hunt->sheet)) {
        find->proof = (gm_proof){reasoning, gm_link_count(hunt->proofs), 0};
        end.parent = (uint16_t)last;
        add_links(in, end, ends_on);
        find->proof.end = gm_link_count(hunt->proofs);
    }
    gm_offer(hunt, find);
}

/* The first node is on and ends off, or is off and ends on. */
static void offer_forcing(const search *in, unsigned last, bool starts_on) {
    gm_find find = gm_pattern(in->hunt, 0);
    find.name = modes[in->mode].forcing;
    find.value = modes[in->mode].forcing_value + gm_length_value(in->nodes[last].length + 1U);
    for (unsigned at = last; at != NO_PARENT; at = in->nodes[at].parent)
        find.cells |= gm_only(in->nodes[at].cell);
    if (starts_on)
        find.removed[in->nodes[0].digit] = gm_only(in->nodes[0].cell);
    else
        gm_placing(&find, in->nodes[0].cell, in->nodes[0].digit);
    offer(in, &find, GM_BY_CONTRADICTION, last, in->nodes[0], !starts_on);
}

/* Either the nodes that are on are all true, or those that are off. What sees both kinds can go. */
static void offer_cycle(const search *in, unsigned last, node closer) {
    gm_cell_set seen[2][9] = {{0}};
    gm_find find = gm_pattern(in->hunt, gm_only(closer.cell));
    seen[0][closer.digit] = gm_peers[closer.cell];
    for (unsigned at = last; at != NO_PARENT; at = in->nodes[at].parent) {
        node one = in->nodes[at];
        if (one.cell == closer.cell && one.digit == closer.digit)
            return;
        find.cells |= gm_only(one.cell);
        seen[one.length % 2][one.digit] |= gm_peers[one.cell];
    }
    for (size_t digit = 0; digit < 9; digit++)
        find.removed[digit] = seen[0][digit] & seen[1][digit] & ~find.cells;
    find.name = modes[in->mode].cycle;
    find.value = modes[in->mode].cycle_value + gm_length_value(in->nodes[last].length + 1U);
    offer(in, &find, GM_BY_CYCLE, last, closer, false);
}

static void turn_rivals_off(search *in, unsigned at) {
    node from = in->nodes[at];
    FOR_EACH_BIT (digit,
                  in->mode & Y_LINKS ? in->hunt->sheet->marks[from.cell] ^ 1U << from.digit : 0) {
        if (in->linked[digit] & gm_only(from.cell))
            reach(in, false, from.cell, (unsigned)digit, at);
    }
    FOR_EACH_CELL (peer, in->linked[from.digit] & gm_peers[from.cell] & ~in->reached[0][from.digit])
        reach(in, false, peer, from.digit, at);
}

static void follow(search *in, unsigned cell, unsigned digit, bool starts_on) {
    node source = {(uint8_t)cell, (uint8_t)digit, 0, 0}, closers[4], partners[4];
    unsigned closer_count = starts_on ? partners_of(in, source, closers) : 0, length = 0;
    bool may_force = modes[in->mode].forcing;
    for (size_t i = 0; i < 9; i++)
        in->reached[0][i] = in->reached[1][i] = 0;
    in->count = 0;
    reach(in, starts_on, cell, digit, NO_PARENT);
    for (unsigned at = 0; at < in->count; at++) {
        node from = in->nodes[at];
        if (from.length > length &&
            modes[in->mode].cycle_value + gm_length_value((length = from.length) + 1) >
                in->hunt->limit)
            return;
        if (from.length % 2 == starts_on) {
            for (unsigned i = 0; i < closer_count && at; i++)
                if (are_rivals(in, from, closers[i]))
                    offer_cycle(in, at, closers[i]);
            if (starts_on && may_force && are_rivals(in, from, source)) {
                offer_forcing(in, at, true);
                return;
            }
            turn_rivals_off(in, at);
            continue;
        }
        for (unsigned i = 0, count = partners_of(in, from, partners); i < count; i++) {
            if (!starts_on && partners[i].cell == cell && partners[i].digit == digit) {
                offer_forcing(in, at, false);
                return;
            }
            reach(in, true, partners[i].cell, partners[i].digit, at);
        }
    }
}

static void find_links(search *in) {
    const gm_sheet *sheet = in->hunt->sheet;
    for (unsigned digit = 0; digit < 9; digit++) {
        in->linked[digit] = in->mode & Y_LINKS ? in->pairs & sheet->where[digit] : 0;
        for (unsigned unit = 0; unit < GM_UNITS && in->mode & X_LINKS; unit++)
            if (gm_is_pair(sheet->places[unit][digit]))
                in->linked[digit] |= sheet->where[digit] & gm_unit_sets[unit];
    }
}

bool gm_find_chain(gm_hunt *hunt) {
    search in;
    in.hunt = hunt;
    in.pairs = gm_narrow_cells(hunt->sheet, 2);
    for (in.mode = X_LINKS;
         in.mode <= (X_LINKS | Y_LINKS) && modes[in.mode].cycle_value <= hunt->limit; in.mode++) {
        /* What is free needs no dearer company. */
        if (in.mode > Y_LINKS && hunt->count && hunt->finds[0].value < modes[in.mode].cycle_value)
            break;
        find_links(&in);
        for (unsigned digit = 0; digit < 9; digit++) {
            FOR_EACH_CELL (cell, in.mode & X_LINKS ? hunt->sheet->where[digit] : in.linked[digit]) {
                follow(&in, cell, digit, true);
                if (in.mode & X_LINKS && in.linked[digit] & gm_only(cell))
                    follow(&in, cell, digit, false);
            }
        }
    }
    return false;
}
