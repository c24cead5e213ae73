#include "rating/strength/fillings.h"

#include "lab/narrowing.h"

typedef struct matching {
    const uint32_t *masks;
    uint32_t free, unseen;
    uint8_t owner[GM_MAX_SIDE]; /* of each bit that is not free */
} matching;

/* Finds a bit for one more mask, if need be by moving others. */
static bool augment(matching *it, unsigned index) {
    uint32_t free = it->masks[index] & it->free, taken = it->masks[index] & it->unseen;
    if (free) {
        it->owner[__builtin_ctz(free)] = (uint8_t)index;
        it->free ^= free & -free;
        return true;
    }
    it->unseen &= ~taken;
    FOR_EACH_BIT (bit, taken) {
        if (augment(it, it->owner[bit])) {
            it->owner[bit] = (uint8_t)index;
            return true;
        }
    }
    return false;
}

/* A mask can take another's bit if a chain of such moves leads back to its own. */
bool gm_keep_matched(uint32_t *masks, size_t count, uint32_t all) {
    matching it = {masks, .free = all};
    for (unsigned i = 0; i < count; i++) {
        it.unseen = all;
        if (!augment(&it, i))
            return false;
    }
    uint32_t leads_to[GM_MAX_SIDE], open = 0;
    FOR_EACH_BIT (bit, all) {
        leads_to[bit] = masks[it.owner[bit]] & all;
        open |= (uint32_t)!gm_is_single(leads_to[bit]) << bit;
    }
    FOR_EACH_BIT (through, open)
        FOR_EACH_BIT (bit, open)
            leads_to[bit] |= leads_to[through] & -(leads_to[bit] >> through & 1);
    /* Two bits lead to each other just if they lead to the same bits. */
    for (uint32_t left = all; left;) {
        uint32_t reach = leads_to[__builtin_ctz(left)], cycle = 0;
        FOR_EACH_BIT (bit, reach & left)
            cycle |= (uint32_t)(leads_to[bit] == reach) << bit;
        FOR_EACH_BIT (bit, cycle)
            masks[it.owner[bit]] &= cycle;
        left &= ~cycle;
    }
    return true;
}

/* Adds to `kept` the ways to give the cells all of `digits`, each from its own of `allowed`. */
static void add_fillings(const gm_condition *of, const uint32_t *candidates,
                         const uint32_t *allowed, uint32_t digits, uint32_t *kept) {
    uint32_t masks[GM_RESTRICTED_DIGITS], present = 0, unkept = 0;
    for (size_t i = 0; i < of->count; i++) {
        masks[i] = candidates[of->cells[i]] & (allowed ? allowed[i] : digits);
        if (!masks[i])
            return;
        present |= masks[i];
        unkept |= masks[i] & ~kept[i];
    }
    if (present != digits || !unkept || !gm_keep_matched(masks, of->count, digits))
        return;
    for (size_t i = 0; i < of->count; i++)
        kept[i] |= masks[i];
}

/* With these digits between the least and the greatest, wherever those two may be. */
static void add_sandwiches(const gm_condition *house, const uint32_t *candidates, uint32_t between,
                           uint32_t *kept) {
    uint32_t all = (1U << house->count) - 1, ends = 1 | (all + 1) / 2,
             allowed[GM_RESTRICTED_DIGITS];
    for (size_t first = 0, last = gm_count_bits(between) + 1; last < house->count;
         first++, last++) {
        for (size_t i = 0; i < house->count; i++)
            allowed[i] = i == first || i == last ? ends
                         : first < i && i < last ? between
                                                 : all & ~ends & ~between;
        add_fillings(house, candidates, allowed, all, kept);
    }
}

static bool narrow_by_combinations(const gm_restriction *restriction, const uint32_t *candidates,
                                   uint32_t *kept) {
    const gm_condition *of = &restriction->condition;
    for (size_t i = 0; i < restriction->combination_count; i++) {
        if (of->demand == GM_SANDWICHED)
            add_sandwiches(of, candidates, restriction->combinations[i], kept);
        else
            add_fillings(of, candidates, NULL, restriction->combinations[i], kept);
    }
    return kept[0];
}

typedef struct short_sum {
    const gm_lab_network *network;
    const gm_condition *of;
    uint32_t digits[GM_SHORT_SUM], chosen[GM_SHORT_SUM], *kept;
    int least[GM_SHORT_SUM + 1], most[GM_SHORT_SUM + 1]; /* that the cells from each on can add */
} short_sum;

static int weight_at(const gm_condition *sum, size_t index) {
    return sum->weights ? sum->weights[index] : 1;
}

/* Whether the cells from `index` on can add up to `rest`. Keeps the digits of each way. */
static bool fill_sum(short_sum *it, size_t index, int rest) {
    const gm_condition *of = it->of;
    if (index == of->count || index == GM_SHORT_SUM)
        return true;
    uint32_t digits = it->digits[index], possible = 0;
    for (size_t i = 0; i < index; i++) {
        if (of->cells[i] == of->cells[index])
            digits &= it->chosen[i];
        else if (gm_are_peers(it->network, of->cells[i], of->cells[index]))
            digits &= ~it->chosen[i];
    }
    FOR_EACH_BIT (bit, digits) {
        int left = rest - weight_at(of, index) * ((int)bit + 1);
        it->chosen[index] = 1U << bit;
        if (it->least[index + 1] <= left && left <= it->most[index + 1] &&
            fill_sum(it, index + 1, left))
            possible |= 1U << bit;
    }
    it->kept[index] |= possible;
    return possible;
}

static bool narrow_short_sum(const gm_lab_network *network, const gm_condition *sum,
                             const uint32_t *candidates, uint32_t *kept) {
    short_sum it = {network, .of = sum};
    it.kept = kept;
    for (size_t i = sum->count; i--;) {
        uint32_t digits = it.digits[i] = candidates[sum->cells[i]];
        int low = weight_at(sum, i) * gm_lowest_digit(digits);
        int high = weight_at(sum, i) * (32 - __builtin_clz(digits));
        it.least[i] = it.least[i + 1] + (low < high ? low : high);
        it.most[i] = it.most[i + 1] + (low < high ? high : low);
    }
    return fill_sum(&it, 0, sum->number);
}

bool gm_narrow_by_restriction(const gm_lab_network *network, const gm_restriction *restriction,
                              const uint32_t *candidates, uint32_t *kept) {
    const gm_condition *of = &restriction->condition;
    bool is_short_sum = of->demand == GM_TOTAL && of->count && of->count <= GM_SHORT_SUM;
    if (!restriction->has_combinations && !is_short_sum)
        return gm_narrow(network, of, candidates, kept);
    memset(kept, 0, of->count * sizeof *kept);
    return restriction->has_combinations ? narrow_by_combinations(restriction, candidates, kept)
                                         : narrow_short_sum(network, of, candidates, kept);
}
