#include <string.h>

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
    for (size_t kind = 0; kind < 3; kind++)
        for (unsigned i = 0; i < units->side; i++)
            remove_digits(trial, units->cell[units->of[cell][kind]][i], bit);
    trial->candidates[cell] = bit;
    trial->digits[cell] = (uint8_t)digit;
    trial->open--;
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
    for (size_t kind = 0; trial->emptied >= 0 && kind < 3; kind++)
        trial->weight[trial->units->of[trial->emptied][kind]]++;
    return trial->emptied < 0 ? 0 : -1;
}

static int hidden_singles(gm_trial *trial) {
    const gm_units *units = trial->units;
    int changed = 0;
    for (unsigned unit = 0; unit < 3 * units->side; unit++) {
        const uint16_t *cells = units->cell[unit];
        uint32_t once = 0, twice = 0, placed = 0;
        for (unsigned i = 0; i < units->side; i++) {
            uint32_t digits = trial->candidates[cells[i]];
            twice |= once & digits;
            once |= digits;
            placed |= gm_is_single(digits) ? digits : 0;
        }
        uint32_t hidden = once & ~twice & ~placed;
        bool is_dead = once != units->all_digits;
        for (unsigned i = 0; hidden && i < units->side; i++) {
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
    unsigned others[GM_MAX_BOX], count = 0;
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

static int locked_candidates(gm_trial *trial) {
    unsigned side = trial->units->side;
    int changed = 0;
    for (unsigned i = 0; i < side; i++)
        for (unsigned line = GM_ROW; line <= GM_COLUMN; line++)
            changed += lock(trial, 2 * side + i, GM_BOX, line) +
                       lock(trial, line * side + i, line, GM_BOX);
    return changed;
}

static int subsets(gm_trial *trial) {
    uint32_t before[GM_MAX_CELLS], *now = trial->candidates;
    memcpy(before, now, trial->units->cells * sizeof *now);
    int changed = gm_apply_matching(trial->units, now);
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

bool gm_trial_propagate(gm_trial *trial, unsigned level) {
    for (unsigned rule = 1; rule <= level && (trial->open || rule == 1);) {
        int changed = gm_propagations[rule].apply(trial);
        if (changed < 0)
            return false;
        trial->result->propagations += (unsigned)changed;
        rule = changed ? 1 : rule + 1;
    }
    return true;
}
