/* What the finders share. */
#include <string.h>

#include "rating/technique.h"

static bool has_same_effect(const gm_find *a, const gm_find *b) {
    return a->cell == b->cell && a->digit == b->digit &&
           memcmp(a->removed, b->removed, sizeof a->removed) == 0;
}

/* The finds stay in order of value. */
static void keep(gm_technique_search *search, const gm_find *find) {
    size_t at = 0;
    while (at < search->count && !has_same_effect(&search->finds[at], find))
        at++;
    if (at == GM_KEPT_FINDS)
        at--;
    if (at < search->count && search->finds[at].value <= find->value)
        return;
    search->count += at == search->count;
    for (; at && search->finds[at - 1].value > find->value; at--)
        search->finds[at] = search->finds[at - 1];
    search->finds[at] = *find;
}

bool gm_offer(gm_technique_search *search, gm_find *find) {
    if (!gm_trim_find(find, search->grid) || find->value > search->limit)
        return false;
    find->name = find->name ? find->name : search->technique->name;
    if (search->watch) {
        search->watch(search->context, find);
        return false;
    }
    keep(search, find);
    search->limit = find->value > search->free     ? find->value
                    : search->limit < search->free ? search->limit
                                                   : search->free;
    return find->value == search->technique->value && find->value < GM_CHAIN_VALUE;
}

unsigned gm_length_value(unsigned nodes) {
    unsigned value = 0;
    while (nodes > gm_most_nodes(value))
        value++;
    return value;
}

typedef struct tuples {
    const uint16_t *items;
    unsigned size;
    gm_tuple_fn *visit;
    void *context;
} tuples;

static bool extend(const tuples *in, unsigned usable, unsigned wanted, unsigned chosen,
                   unsigned together) {
    if (!wanted)
        return gm_count_nine(together) == in->size && in->visit(in->context, chosen, together);
    FOR_EACH_BIT (i, usable) {
        unsigned more = together | in->items[i];
        if (gm_count_nine(more) <= in->size &&
            extend(in, usable >> i >> 1 << i << 1, wanted - 1, chosen | 1U << i, more))
            return true;
    }
    return false;
}

bool gm_each_tuple(const uint16_t items[9], unsigned size, gm_tuple_fn *visit, void *context) {
    unsigned usable = 0, filled = 0;
    for (unsigned i = 0; i < 9; i++) {
        usable |= (unsigned)(gm_count_nine(items[i]) - 1 < size) << i;
        filled += items[i] != 0;
    }
    /* A tuple of all the non-empty items would leave nothing to remove from. */
    return filled > size && gm_count_nine(usable) >= size &&
           extend(&(tuples){items, size, visit, context}, usable, size, 0, 0);
}
