#include "solver/general/matching.h"

#include "solver/general/singles.h"

typedef struct matching {
    uint32_t digits[GM_MAX_SIDE]; /* of each open cell */
    uint16_t cell[GM_MAX_SIDE];
    uint8_t owner[GM_MAX_SIDE]; /* of each digit in `matched` */
    uint32_t matched, tried;
} matching;

/* Finds a digit for a cell, moving others to their alternatives where it must. */
static bool augment(matching *in, unsigned cell) {
    uint32_t unmatched = in->digits[cell] & ~in->matched;
    if (unmatched) {
        in->matched |= unmatched & -unmatched;
        in->owner[__builtin_ctz(unmatched)] = (uint8_t)cell;
        return true;
    }
    uint32_t untried = in->digits[cell] & ~in->tried;
    in->tried |= untried;
    FOR_EACH_BIT (digit, untried) {
        if (augment(in, in->owner[digit])) {
            in->owner[digit] = (uint8_t)cell;
            return true;
        }
    }
    return false;
}

/* A cell can swap its digit for another only if a chain of swaps leads back to its own (Régin). */
static int prune(const matching *in, uint32_t *candidates) {
    uint32_t reach[GM_MAX_SIDE] = {0};
    int changed = 0;
    FOR_EACH_BIT (digit, in->matched)
        reach[digit] = in->digits[in->owner[digit]] & in->matched;
    FOR_EACH_BIT (via, in->matched)
        FOR_EACH_BIT (digit, in->matched)
            reach[digit] |= reach[via] & -(reach[digit] >> via & 1);
    FOR_EACH_BIT (digit, in->matched) {
        uint32_t *digits = &candidates[in->cell[in->owner[digit]]], kept = 0;
        FOR_EACH_BIT (other, *digits & in->matched)
            kept |= (reach[other] >> digit & 1) << other;
        changed += kept != *digits;
        *digits = kept;
    }
    return changed;
}

int gm_match_house(const uint16_t *cells, unsigned side, uint32_t *candidates) {
    matching in = {.matched = 0};
    uint32_t placed = 0;
    unsigned open = 0;
    for (unsigned i = 0; i < side; i++) {
        if (!gm_is_single(candidates[cells[i]]))
            in.cell[open++] = cells[i];
        else if (!(candidates[cells[i]] & ~placed))
            return -1;
        else
            placed |= candidates[cells[i]];
    }
    for (unsigned i = 0; i < open; i++) {
        in.digits[i] = candidates[in.cell[i]] & ~placed;
        in.tried = 0;
        if (!augment(&in, i))
            return -1;
    }
    return prune(&in, candidates);
}

int gm_apply_matching(const gm_units *units, uint32_t *candidates) {
    int changed = 0;
    for (unsigned unit = 0; unit < 3 * units->side; unit++) {
        int pruned = gm_match_house(units->cell[unit], units->side, candidates);
        if (pruned < 0)
            return -1;
        changed += pruned;
    }
    return changed;
}

int gm_simplify(const gm_units *units, uint32_t *candidates) {
    for (;;) {
        int open = gm_apply_singles(units, candidates);
        int pruned = open > 0 ? gm_apply_matching(units, candidates) : 0;
        if (pruned <= 0)
            return pruned < 0 ? -1 : open;
    }
}
