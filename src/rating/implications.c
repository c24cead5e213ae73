#include "rating/implications.h"

#include <string.h>

/* A reason is one fact, or else one of these plus a number. */
enum { SUPPOSED = GM_FACTS, LAST_IN_CELL, LAST_IN_UNIT, BY_LIST = LAST_IN_UNIT + GM_UNITS };

typedef struct inquiry {
    gm_consequences *all;
    const gm_sheet *start;
    gm_sheet now;
    unsigned mode;
    uint16_t queue[2][GM_ON];
    unsigned queued[2], done[2];
} inquiry;

static void learn(inquiry *in, bool is_on, unsigned cell, unsigned digit, unsigned reason) {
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
    in->queue[is_on][in->queued[is_on]++] = (uint16_t)candidate;
}

static void follow_on(inquiry *in, unsigned cell, unsigned digit) {
    unsigned fact = GM_ON + 9 * cell + digit;
    FOR_EACH_BIT (other, in->mode == GM_NISHIO ? 0 : in->now.marks[cell] & ~(1U << digit))
        learn(in, false, cell, (unsigned)other, fact);
    FOR_EACH_CELL (peer, in->now.where[digit] & gm_peers[cell] & ~in->all->holds[0][digit])
        learn(in, false, peer, digit, fact);
}

static void follow_off(inquiry *in, unsigned cell, unsigned digit) {
    const gm_spot *spot = &gm_spots[cell];
    unsigned others = in->now.marks[cell] & ~(1U << digit);
    if (in->mode != GM_NISHIO && others && gm_is_single(others))
        learn(in, true, cell, (unsigned)__builtin_ctz(others), LAST_IN_CELL);
    for (size_t kind = 3; kind--;) {
        unsigned unit = spot->unit[kind];
        others = in->now.places[unit][digit] & ~(1U << spot->position[kind]);
        if (others && gm_is_single(others))
            learn(in, true, gm_unit_cells[unit][__builtin_ctz(others)], digit, LAST_IN_UNIT + unit);
    }
    if (in->mode != GM_MULTIPLE_CHAINS)
        gm_sheet_remove(&in->now, cell, digit);
}

/* A pattern rests on the candidates whose going made it. */
static void take_pattern(void *context, const gm_find *find) {
    inquiry *in = context;
    gm_consequences *all = in->all;
    unsigned list = all->reason_words, end = list + 1;
    for (unsigned digit = 0; digit < 9; digit++) {
        FOR_EACH_CELL (cell, find->absent >> digit & 1 ? find->bare & in->start->where[digit] : 0) {
            if (end + 1 >= GM_MAX_REASON_WORDS)
                return;
            all->lists[end++] = (uint16_t)(9 * cell + digit);
        }
    }
    unsigned before = in->queued[0];
    for (unsigned digit = 0; digit < 9 && end > list + 1; digit++)
        FOR_EACH_CELL (cell, find->removed[digit])
            learn(in, false, cell, digit, BY_LIST + list);
    if (in->queued[0] == before && all->contradicted == GM_NO_FACT)
        return;
    all->lists[list] = (uint16_t)(find->technique - gm_techniques);
    all->lists[end] = GM_NO_FACT;
    all->reason_words = (uint16_t)(end + 1);
}

/* Locked candidates, pairs and X-wings. Returns whether any gave something new. */
static bool follow_patterns(inquiry *in) {
    enum { FIRST = 26, LAST = 34 };
    gm_hunt hunt;
    hunt.sheet = &in->now;
    hunt.limit = LAST;
    hunt.watch = take_pattern;
    hunt.context = in;
    for (hunt.technique = gm_techniques; hunt.technique->value <= LAST; hunt.technique++) {
        if (hunt.technique->value >= FIRST)
            hunt.technique->find(&hunt);
        if (in->done[0] < in->queued[0] || in->all->contradicted != GM_NO_FACT)
            return true;
    }
    return false;
}

void gm_suppose(gm_consequences *all, const gm_sheet *sheet, unsigned mode, unsigned fact) {
    inquiry in;
    in.all = all;
    in.start = sheet;
    in.now = *sheet;
    in.mode = mode;
    in.queued[0] = in.queued[1] = in.done[0] = in.done[1] = 0;
    memset(all->holds, 0, sizeof all->holds);
    all->contradicted = GM_NO_FACT;
    all->reason_words = 0;
    learn(&in, fact >= GM_ON, fact % GM_ON / 9, fact % 9, SUPPOSED);
    while (all->contradicted == GM_NO_FACT) {
        bool is_on = in.done[1] < in.queued[1];
        if (is_on || in.done[0] < in.queued[0]) {
            unsigned candidate = in.queue[is_on][in.done[is_on]++];
            (is_on ? follow_on : follow_off)(&in, candidate / 9, candidate % 9);
        } else if (mode != GM_DYNAMIC_PLUS || !follow_patterns(&in)) {
            break;
        }
    }
}

/* Lists the facts from which one follows at once, and returns how many. */
static inline size_t causes_of(const gm_consequences *all, const gm_sheet *sheet, unsigned fact,
                               uint32_t causes[GM_MOST_CAUSES]) {
    unsigned reason = all->reason[fact], cell = fact % GM_ON / 9, digit = fact % 9;
    size_t count = 0;
    if (reason < SUPPOSED) {
        causes[count++] = reason;
    } else if (reason >= BY_LIST) {
        for (const uint16_t *cause = all->lists + reason - BY_LIST + 1; *cause != GM_NO_FACT;
             cause++)
            causes[count++] = *cause;
    } else if (reason == LAST_IN_CELL) {
        FOR_EACH_BIT (other, sheet->marks[cell] & ~(1U << digit))
            causes[count++] = 9 * cell + (unsigned)other;
    } else if (reason != SUPPOSED) {
        FOR_EACH_CELL (other,
                       sheet->where[digit] & gm_unit_sets[reason - LAST_IN_UNIT] & ~gm_only(cell))
            causes[count++] = 9 * other + digit;
    }
    return count;
}

unsigned gm_trace(const gm_consequences *all, const gm_sheet *sheet, unsigned fact,
                  gm_cell_set *cells) {
    uint64_t seen[GM_FACTS / 64 + 1] = {0};
    uint16_t facts[GM_FACTS + 1];
    unsigned count = 1;
    facts[0] = (uint16_t)fact;
    for (unsigned i = 0; i < count; i++) {
        uint32_t causes[GM_MOST_CAUSES];
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): set before counted */
        *cells |= gm_only(facts[i] % GM_ON / 9U);
        for (size_t k = causes_of(all, sheet, facts[i], causes); k--;) {
            facts[count] = (uint16_t)causes[k];
            count += !(seen[causes[k] / 64] >> causes[k] % 64 & 1);
            seen[causes[k] / 64] |= (uint64_t)1 << causes[k] % 64;
        }
    }
    return count;
}

static const char *rule_of(const gm_consequences *all, unsigned fact) {
    unsigned reason = all->reason[fact];
    if (reason < SUPPOSED)
        return gm_rule_between(reason % GM_ON / 9, fact % GM_ON / 9);
    if (reason >= BY_LIST)
        return gm_techniques[all->lists[reason - BY_LIST]].name;
    return reason == SUPPOSED       ? "assumed"
           : reason == LAST_IN_CELL ? "cell"
                                    : gm_unit_rules[(reason - LAST_IN_UNIT) / 9];
}

/* Returns the index of the fact's link. `written` has that plus 1 for each fact that has one. */
static uint32_t write_link(gm_proofs *proofs, const gm_consequences *all, const gm_sheet *sheet,
                           unsigned fact, uint32_t written[GM_FACTS]) {
    if (!written[fact]) {
        uint32_t causes[GM_MOST_CAUSES];
        size_t count = causes_of(all, sheet, fact, causes);
        for (size_t i = 0; i < count; i++)
            causes[i] = write_link(proofs, all, sheet, causes[i], written);
        written[fact] = gm_link_count(proofs) + 1;
        gm_add_link(proofs, fact, rule_of(all, fact), causes, count);
    }
    return written[fact] - 1;
}

void gm_write_branch(gm_proofs *proofs, const gm_consequences *all, const gm_sheet *sheet,
                     const unsigned *facts, size_t count) {
    uint32_t written[GM_FACTS] = {0};
    for (size_t i = 0; i < count; i++)
        write_link(proofs, all, sheet, facts[i], written);
}
