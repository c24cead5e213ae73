/* As a textbook would: arc consistency for pairs, and bounds for sums. */
#include "lab/narrowing.h"

typedef struct range {
    int least, most;
} range;

static range range_of(uint32_t digits, int weight) {
    int low = weight * gm_lowest_digit(digits), high = weight * (32 - __builtin_clz(digits));
    return weight < 0 ? (range){high, low} : (range){low, high};
}

static bool narrow_pair(const uint16_t *partners, uint32_t first, uint32_t second, uint32_t *kept) {
    FOR_EACH_BIT (digit, first) {
        kept[0] |= partners[digit] & second ? 1U << digit : 0;
        kept[1] |= partners[digit];
    }
    return kept[0];
}

static bool narrow_total(const gm_condition *sum, const uint32_t *candidates, uint32_t *kept) {
    range all = {0, 0};
    for (size_t i = 0; i < sum->count; i++) {
        range own = range_of(candidates[sum->cells[i]], sum->weights ? sum->weights[i] : 1);
        all.least += own.least;
        all.most += own.most;
    }
    for (size_t i = 0; i < sum->count; i++) {
        int weight = sum->weights ? sum->weights[i] : 1;
        range own = range_of(candidates[sum->cells[i]], weight);
        FOR_EACH_BIT (digit, candidates[sum->cells[i]]) {
            int value = weight * ((int)digit + 1);
            if (all.least - own.least + value <= sum->number &&
                sum->number <= all.most - own.most + value)
                kept[i] |= 1U << digit;
        }
    }
    return all.least <= sum->number && sum->number <= all.most;
}

/* Whether the cells strictly between two positions can make the sum from the `inner` digits. */
static bool can_fill(const gm_condition *house, const uint32_t *candidates, uint32_t inner,
                     size_t a, size_t b) {
    range all = {0, 0};
    for (size_t i = (a < b ? a : b) + 1; i < (a < b ? b : a); i++) {
        uint32_t digits = candidates[house->cells[i]] & inner;
        if (!digits)
            return false;
        all.least += range_of(digits, 1).least;
        all.most += range_of(digits, 1).most;
    }
    return all.least <= house->number && house->number <= all.most;
}

/* Tries each two places for the least and the greatest digit. */
static bool narrow_sandwich(unsigned side, const gm_condition *house, const uint32_t *candidates,
                            uint32_t *kept) {
    uint32_t greatest = 1U << (side - 1), inner = greatest - 2;
    for (size_t a = 0; a < house->count; a++) {
        for (size_t b = 0; b < house->count && candidates[house->cells[a]] & 1; b++) {
            if (a == b || !(candidates[house->cells[b]] & greatest) ||
                !can_fill(house, candidates, inner, a, b))
                continue;
            for (size_t i = 0; i < house->count; i++)
                kept[i] |= i == a ? 1 : i == b ? greatest : inner;
        }
    }
    return kept[0];
}

static bool narrow_by_gate(const gm_lab_network *network, const gm_condition *condition,
                           const uint32_t *candidates, uint32_t *kept) {
    uint16_t own[81] = {0};
    for (size_t i = 0; i < condition->count; i++)
        own[condition->cells[i]] = (uint16_t)candidates[condition->cells[i]];
    bool may_hold = gm_narrow_by_gate(network->diagrams, (unsigned)condition->number, own);
    for (size_t i = 0; i < condition->count; i++)
        kept[i] = own[condition->cells[i]];
    return may_hold;
}

bool gm_narrow(const gm_lab_network *network, const gm_condition *condition,
               const uint32_t *candidates, uint32_t *kept) {
    memset(kept, 0, condition->count * sizeof *kept);
    switch (condition->demand) {
    case GM_RELATED:
        return narrow_pair(condition->relation->partners, candidates[condition->cells[0]],
                           candidates[condition->cells[1]], kept);
    case GM_TOTAL:
        return narrow_total(condition, candidates, kept);
    case GM_SANDWICHED:
        return narrow_sandwich(network->side, condition, candidates, kept);
    case GM_ACCEPTED:
    case GM_CHOSEN:
        return narrow_by_gate(network, condition, candidates, kept);
    case GM_DISTINCT: /* these two are in the network's peers and its `allowed` */
    case GM_ALLOWED:
        break;
    }
    memset(kept, 0xff, condition->count * sizeof *kept);
    return true;
}
