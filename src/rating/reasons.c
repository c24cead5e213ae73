#include "rating/reasons.h"

#include <string.h>

size_t gm_causes_of(const gm_consequences *all, unsigned fact, uint16_t *causes) {
    unsigned reason = all->reason[fact];
    if (reason <= GM_SUPPOSED) {
        causes[0] = (uint16_t)reason;
        return reason != GM_SUPPOSED;
    }
    if (reason >= GM_BY_LIST) {
        const gm_listed_reason *listed = gm_listed(all, reason);
        memcpy(causes, listed->premises, listed->count * sizeof *causes);
        return listed->count;
    }
    unsigned cell = (fact - GM_ON) / 9, digit = fact % 9;
    size_t count = 0;
    if (reason == GM_LAST_IN_CELL) {
        FOR_EACH_BIT (other, all->origin->marks[cell] & ~(1U << digit))
            causes[count++] = (uint16_t)(9 * cell + other);
        return count;
    }
    unsigned unit = reason - GM_LAST_IN_UNIT;
    FOR_EACH_BIT (position,
                  all->origin->places[unit][digit] ^ 1U << gm_spots[cell].position[unit / 9])
        causes[count++] = (uint16_t)(9U * gm_unit_cells[unit][position] + digit);
    return count;
}

static void add_lemma(gm_extent *extent, const gm_listed_reason *lemma) {
    for (size_t i = 0; i < extent->lemma_count; i++)
        if (extent->lemmas[i] == lemma->name)
            return;
    if (extent->lemma_count < GM_COUNTED_LEMMAS)
        extent->lemmas[extent->lemma_count++] = lemma->name;
    extent->nodes += lemma->length;
}

void gm_trace(const gm_consequences *all, unsigned fact, unsigned most, gm_extent *extent) {
    uint64_t seen[GM_FACTS / 64 + 1] = {0};
    uint16_t facts[GM_FACTS + 1], causes[GM_CANDIDATES];
    facts[0] = (uint16_t)fact;
    for (size_t waiting = 1; waiting && extent->nodes <= most;) {
        fact = facts[--waiting];
        extent->nodes++;
        extent->hash += fact * (fact + 77);
        extent->cells |= gm_only(fact % GM_ON / 9);
        if (all->reason[fact] >= GM_BY_LIST && gm_listed(all, all->reason[fact])->length)
            add_lemma(extent, gm_listed(all, all->reason[fact]));
        for (size_t k = gm_causes_of(all, fact, causes); k--;) {
            unsigned cause = causes[k];
            if (extent->premises && gm_is_premise(all, cause)) {
                extent->premises[cause % 9] |= gm_only(cause / 9);
                continue;
            }
            facts[waiting] = (uint16_t)cause;
            waiting += !(seen[cause / 64] >> cause % 64 & 1);
            seen[cause / 64] |= (uint64_t)1 << cause % 64;
        }
    }
}
