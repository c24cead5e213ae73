/* The hard strength. */
#include "rating/strength/deduction.h"
#include "rating/strength/fillings.h"

/* Naked and hidden subsets. A group with fewer cells than digits gets further, blank cells. */
static bool find_subsets(gm_deduction *it, const gm_condition *group) {
    uint32_t masks[GM_MAX_SIDE];
    for (size_t i = 0; i < it->network->side; i++)
        masks[i] = i < group->count ? it->candidates[group->cells[i]] : it->all_digits;
    return gm_keep_matched(masks, it->network->side, it->all_digits) &&
           gm_keep_in_cells(it, group, masks);
}

/* A digit takes a different column in each row. */
static bool find_fish(gm_deduction *it, unsigned bit) {
    unsigned side = it->network->side;
    uint32_t columns[GM_MAX_SIDE] = {0}, kept[GM_MAX_SIDE];
    for (unsigned row = 0; row < side; row++)
        for (unsigned column = 0; column < side; column++)
            columns[row] |= (it->candidates[row * side + column] >> bit & 1) << column;
    if (!gm_keep_matched(memcpy(kept, columns, sizeof kept), side, it->all_digits))
        return false;
    for (unsigned row = 0; row < side; row++)
        FOR_EACH_BIT (column, columns[row] & ~kept[row])
            if (!gm_keep_digits(it, row * side + (unsigned)column, ~(1U << bit)))
                return false;
    return true;
}

static uint32_t open_digits(const gm_deduction *it, const gm_condition *of) {
    uint32_t digits = 0;
    for (size_t i = 0; i < of->count; i++)
        digits |= gm_is_single(it->candidates[of->cells[i]]) ? 0 : it->candidates[of->cells[i]];
    return digits;
}

/* `cells` is a word of a set of cells. */
static bool remove_from(gm_deduction *it, unsigned word, uint64_t cells, uint32_t digit) {
    FOR_EACH_BIT (cell, cells)
        if (!gm_keep_digits(it, word * 64 + (unsigned)cell, ~digit))
            return false;
    return true;
}

/* A digit leaves the cells that see all its places in a house. */
static bool lock_in_house(gm_deduction *it, const gm_condition *house) {
    const gm_lab_network *network = it->network;
    FOR_EACH_BIT (bit, open_digits(it, house)) {
        for (unsigned word = 0; word * 64 < network->cells; word++) {
            uint64_t seeing = UINT64_MAX;
            for (size_t i = 0; i < house->count && seeing; i++)
                if (it->candidates[house->cells[i]] >> bit & 1)
                    seeing &= network->peer_bits[house->cells[i]][word];
            if (!remove_from(it, word, seeing, 1U << bit))
                return false;
        }
    }
    return true;
}

/* Of the 64 cells of a word, those that cannot have `digit` while the pivot has `own`, because a
 * peer of the pivot has only those two. */
static uint64_t cells_under_wing(const gm_deduction *it, unsigned pivot, uint32_t own,
                                 uint32_t digit, unsigned word) {
    if (own == digit)
        return it->network->peer_bits[pivot][word];
    uint64_t cells = 0;
    FOR_EACH_LISTED (peer, it->network->peers_of, pivot)
        if (it->candidates[*peer] == (own | digit))
            cells |= it->network->peer_bits[*peer][word];
    return cells;
}

/* XY-wings and XYZ-wings: a digit leaves the cells that lose it whatever the pivot has. */
static bool find_wings(gm_deduction *it, unsigned pivot) {
    uint32_t own = it->candidates[pivot], once = 0, twice = 0;
    if (gm_is_single(own))
        return true;
    FOR_EACH_LISTED (peer, it->network->peers_of, pivot) {
        uint32_t digits = it->candidates[*peer];
        if (digits & own && gm_count_bits(digits) == 2) {
            twice |= once & digits;
            once |= digits;
        }
    }
    FOR_EACH_BIT (bit, own & ~once ? 0 : twice | own) {
        for (unsigned word = 0; word * 64 < it->network->cells; word++) {
            uint64_t cells = UINT64_MAX;
            for (uint32_t left = own; left && cells; left &= left - 1)
                cells &= cells_under_wing(it, pivot, left & -left, 1U << bit, word);
            if (!remove_from(it, word, cells, 1U << bit))
                return false;
        }
    }
    return true;
}

enum { EVERY_CELL = GM_MAX_CELLS };

/* Whether a restriction can hold once a digit has left the peers of a cell, or EVERY_CELL. */
static bool holds_without(gm_deduction *it, const gm_restriction *restriction, uint32_t digit,
                          unsigned seen_from) {
    const gm_condition *of = &restriction->condition;
    uint32_t candidates[GM_RESTRICTED_CELLS];
    bool is_affected = false;
    for (size_t i = 0; i < of->count; i++) {
        unsigned cell = of->cells[i];
        bool is_seen = seen_from == EVERY_CELL || gm_are_peers(it->network, seen_from, cell);
        candidates[cell] = it->candidates[cell] & ~(is_seen ? digit : 0);
        is_affected |= candidates[cell] != it->candidates[cell];
        if (!candidates[cell])
            return false;
    }
    return !is_affected || gm_narrow_by_restriction(it->network, restriction, candidates, it->kept);
}

/* A digit leaves each cell from which it would leave a restriction no way to hold. */
static bool lock_in_restriction(gm_deduction *it, const gm_restriction *restriction) {
    FOR_EACH_BIT (bit, open_digits(it, &restriction->condition)) {
        uint32_t digit = 1U << bit;
        if (holds_without(it, restriction, digit, EVERY_CELL))
            continue;
        for (unsigned cell = 0; cell < it->network->cells; cell++)
            if (it->candidates[cell] & digit && !holds_without(it, restriction, digit, cell) &&
                !gm_keep_digits(it, cell, ~digit))
                return false;
    }
    return true;
}

bool gm_deduce_patterns(gm_deduction *it) {
    const gm_lab_network *network = it->network;
    for (uint32_t i = 0; i < network->groups; i++) {
        const gm_condition *group = &network->condition[i];
        if ((group->count > 2 && !find_subsets(it, group)) ||
            (i < network->houses && !lock_in_house(it, group)) || !gm_deduce_singles(it))
            return false;
    }
    for (unsigned bit = 0; bit < network->side; bit++)
        if (!find_fish(it, bit) || !gm_deduce_singles(it))
            return false;
    for (unsigned cell = 0; cell < network->cells; cell++)
        if (!find_wings(it, cell) || !gm_deduce_singles(it))
            return false;
    for (uint32_t i = 0; i < it->restrictions->count; i++)
        if (!lock_in_restriction(it, &it->restrictions->item[i]) || !gm_deduce_singles(it))
            return false;
    return true;
}
