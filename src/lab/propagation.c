#include <string.h>

#include "lab/narrowing.h"
#include "lab/rules.h"
#include "solver/general/matching.h"

/* Returns whether that changed the cell. */
static inline bool remove_digits(gm_trial *trial, unsigned cell, uint32_t digits) {
    if (!(trial->candidates[cell] & digits))
        return false;
    uint32_t left = trial->candidates[cell] &= ~digits;
    if (!left)
        trial->emptied = (int)cell;
    else if (gm_is_single(left))
        trial->single[trial->single_count++] = (uint16_t)cell;
    return true;
}

void gm_trial_place(gm_trial *trial, unsigned cell, unsigned digit) {
    const gm_units *units = trial->units;
    uint32_t bit = 1U << (digit - 1);
    trial->candidates[cell] = 0;
    if (trial->network) {
        FOR_EACH_LISTED (peer, trial->network->peers_of, cell)
            remove_digits(trial, *peer, bit);
    } else {
        for (size_t kind = 0, side = units->side; kind < 3; kind++) {
            const uint16_t *peers = units->cell[units->of[cell][kind]];
            for (size_t i = 0; i < side; i++)
                remove_digits(trial, peers[i], bit);
        }
    }
    trial->candidates[cell] = bit;
    trial->digits[cell] = (uint8_t)digit;
    trial->open--;
}

/* Counts a dead end against all that the emptied cell is part of. Returns -1. */
static int blame_emptied(gm_trial *trial) {
    if (trial->network) {
        FOR_EACH_LISTED (condition, trial->network->conditions_of, trial->emptied)
            trial->weight[*condition]++;
    } else {
        for (size_t kind = 0; kind < 3; kind++)
            trial->weight[trial->units->of[trial->emptied][kind]]++;
    }
    return -1;
}

static int naked_singles(gm_trial *trial) {
    while (trial->single_count && trial->emptied < 0) {
        unsigned cell = trial->single[--trial->single_count];
        if (trial->digits[cell])
            continue;
        trial->result->propagations++;
        gm_trial_tell(trial, GM_PLACE, "naked single", cell, trial->candidates[cell]);
        gm_trial_place(trial, cell, gm_lowest_digit(trial->candidates[cell]));
    }
    return trial->emptied < 0 ? 0 : blame_emptied(trial);
}

static int eliminate(gm_trial *trial, const char *rule, unsigned cell, uint32_t digits) {
    if (trial->candidates[cell] & digits)
        gm_trial_tell(trial, GM_ELIMINATE, rule, cell, trial->candidates[cell] & digits);
    return remove_digits(trial, cell, digits);
}

/* Not inlined, lest its array lie in each frame of the search. */
static __attribute__((noinline)) int narrow(gm_trial *trial, const gm_condition *condition) {
    uint32_t kept[GM_MOST_RULE_CELLS];
    int changed = 0;
    if (!gm_narrow(trial->network, condition, trial->candidates, kept))
        return -1;
    for (size_t i = 0; i < condition->count; i++) {
        unsigned cell = condition->cells[i];
        if (!(trial->candidates[cell] & kept[i]))
            return -1;
        changed += eliminate(trial, gm_rule_kinds[condition->rule->kind].name, cell, ~kept[i]);
    }
    return changed;
}

static bool has_two_open_cells(const gm_trial *trial, const gm_condition *condition) {
    unsigned open = 0;
    for (size_t i = 0; i < condition->count; i++)
        open += !trial->digits[condition->cells[i]];
    return open > 1;
}

/* The conditions that peers do not cover. Forward checking takes only those that are down to their
 * last open cell. */
static int narrow_conditions(gm_trial *trial, bool only_checks_forward) {
    const gm_lab_network *network = trial->network;
    int changed = 0;
    if (network->is_overfull)
        return -1;
    for (uint32_t i = network->groups; i < network->count; i++) {
        if (trial->emptied >= 0)
            return blame_emptied(trial);
        if (only_checks_forward && has_two_open_cells(trial, &network->condition[i]))
            continue;
        int narrowed = narrow(trial, &network->condition[i]);
        trial->weight[i] += narrowed < 0;
        if (narrowed < 0)
            return -1;
        changed += narrowed;
    }
    return changed;
}

static int hidden_singles(gm_trial *trial) {
    const gm_units *units = trial->units;
    unsigned side = units->side;
    int changed = 0;
    for (unsigned unit = 0, houses = gm_house_count(trial); unit < houses; unit++) {
        const uint16_t *cells = gm_house(trial, unit);
        uint32_t once = 0, twice = 0, placed = 0;
        for (unsigned i = 0; i < side; i++) {
            uint32_t digits = trial->candidates[cells[i]];
            twice |= once & digits;
            once |= digits;
            placed |= gm_is_single(digits) ? digits : 0;
        }
        uint32_t hidden = once & ~twice & ~placed;
        if (!hidden && once == units->all_digits)
            continue;
        bool is_dead = once != units->all_digits;
        for (unsigned i = 0; hidden && i < side; i++) {
            uint32_t own = trial->candidates[cells[i]] & hidden;
            if (!own)
                continue;
            is_dead |= !gm_is_single(own);
            changed += remove_digits(trial, cells[i], ~own);
            gm_trial_tell(trial, GM_PLACE, "hidden single", cells[i], own);
        }
        trial->weight[unit] += is_dead;
        if (is_dead)
            return -1;
    }
    return changed;
}

/* Locked candidates: digits whose places in a unit all lie where it crosses another are removed
 * from the rest of that other unit. */
static int lock(gm_trial *trial, unsigned unit, size_t kind, size_t other_kind) {
    const gm_units *units = trial->units;
    uint32_t in_other[3 * GM_MAX_SIDE], once = 0, twice = 0;
    unsigned others[GM_MAX_SIDE], count = 0;
    int changed = 0;
    for (uint32_t i = 0, met = 0; i < units->side; i++) {
        unsigned cell = units->cell[unit][i], other = units->of[cell][other_kind];
        if (!(met >> (other - other_kind * units->side) & 1))
            in_other[others[count++] = other] = 0;
        met |= 1U << (other - other_kind * units->side);
        in_other[other] |= trial->digits[cell] ? 0 : trial->candidates[cell];
    }
    for (unsigned i = 0; i < count; i++) {
        twice |= once & in_other[others[i]];
        once |= in_other[others[i]];
    }
    for (unsigned k = 0; k < count; k++) {
        uint32_t locked = in_other[others[k]] & ~twice;
        for (unsigned i = 0; locked && i < units->side; i++) {
            unsigned cell = units->cell[others[k]][i];
            if (units->of[cell][kind] == unit || !(trial->candidates[cell] & locked))
                continue;
            gm_trial_tell(trial, GM_ELIMINATE, kind == GM_BOX ? "pointing" : "claiming", cell,
                          trial->candidates[cell] & locked);
            changed += remove_digits(trial, cell, locked);
        }
    }
    return changed;
}

/* The same for any geometry: a digit leaves the cells that are peers of all its places in a house.
 */
static int lock_among_peers(gm_trial *trial, const uint16_t *house, uint32_t digit) {
    const gm_lab_network *network = trial->network;
    uint64_t common[GM_PEER_WORDS];
    unsigned words = (network->cells + 63) / 64, places = 0;
    int changed = 0;
    memset(common, 0xff, sizeof common);
    for (unsigned i = 0; i < network->side; i++) {
        if (!(trial->candidates[house[i]] & digit))
            continue;
        if (trial->digits[house[i]])
            return 0;
        places++;
        for (unsigned word = 0; word < words; word++)
            common[word] &= network->peer_bits[house[i]][word];
    }
    for (unsigned word = 0; places && word < words; word++)
        FOR_EACH_BIT (bit, common[word])
            changed += eliminate(trial, "locked candidates", word * 64 + (unsigned)bit, digit);
    return changed;
}

static int locked_candidates(gm_trial *trial) {
    unsigned side = trial->units->side;
    int changed = 0;
    if (trial->network) {
        for (unsigned house = 0; house < gm_house_count(trial); house++)
            for (unsigned digit = 0; digit < side; digit++)
                changed += lock_among_peers(trial, gm_house(trial, house), 1U << digit);
        return changed;
    }
    for (unsigned i = 0; i < side; i++)
        for (unsigned line = GM_ROW; line <= GM_COLUMN; line++)
            changed += lock(trial, 2 * side + i, GM_BOX, line) +
                       lock(trial, line * side + i, line, GM_BOX);
    return changed;
}

static int subsets(gm_trial *trial) {
    uint32_t before[GM_MAX_CELLS], *now = trial->candidates;
    memcpy(before, now, trial->units->cells * sizeof *now);
    int changed = 0;
    for (unsigned house = 0; house < gm_house_count(trial) && changed >= 0; house++) {
        int pruned = gm_match_house(gm_house(trial, house), trial->units->side, now);
        changed = pruned < 0 ? -1 : changed + pruned;
    }
    for (unsigned cell = 0; changed && cell < trial->units->cells; cell++) {
        if (before[cell] != now[cell])
            gm_trial_tell(trial, GM_ELIMINATE, "subset", cell, before[cell] ^ now[cell]);
        if (changed > 0 && !trial->digits[cell] && gm_is_single(now[cell]))
            trial->single[trial->single_count++] = (uint16_t)cell;
    }
    return changed;
}

const gm_lab_rule gm_propagations[] = {
    {"none", .apply = NULL},
    {"naked", .apply = naked_singles},
    {"hidden", .apply = hidden_singles},
    {"locked", .apply = locked_candidates},
    {"subsets", .apply = subsets},
    {0},
};

bool gm_trial_check_forward(gm_trial *trial) {
    return narrow_conditions(trial, true) >= 0;
}

bool gm_trial_deduce(gm_trial *trial, unsigned level) {
    for (unsigned rule = 1; rule <= level && (trial->open || rule == 1);) {
        int changed = gm_propagations[rule].apply(trial);
        if (rule == 1 && !changed && trial->network)
            changed = narrow_conditions(trial, false);
        if (changed < 0)
            return false;
        trial->result->propagations += (unsigned)changed;
        rule = changed ? 1 : rule + 1;
    }
    return true;
}
