#include "solver/general/singles.h"

typedef struct progress {
    uint32_t placed[3 * GM_MAX_SIDE]; /* by unit */
    uint16_t open[GM_MAX_CELLS];
    unsigned open_count;
} progress;

/* Returns false on a contradiction. */
static bool naked_singles(const gm_units *units, uint32_t *candidates, progress *so_far) {
    for (unsigned before = 0; before != so_far->open_count;) {
        before = so_far->open_count;
        so_far->open_count = 0;
        for (unsigned i = 0; i < before; i++) {
            unsigned cell = so_far->open[i];
            const uint8_t *its = units->of[cell];
            uint32_t *placed = so_far->placed;
            uint32_t digits = candidates[cell] &=
                ~(placed[its[0]] | placed[its[1]] | placed[its[2]]);
            if (!digits)
                return false;
            uint32_t single = gm_is_single(digits) ? digits : 0;
            for (size_t kind = 0; kind < 3; kind++)
                placed[its[kind]] |= single;
            so_far->open[so_far->open_count] = (uint16_t)cell;
            so_far->open_count += !single;
        }
    }
    return true;
}

/* Returns how many it found, or -1 on a contradiction. */
static int hidden_singles(const gm_units *units, uint32_t *candidates, const progress *so_far) {
    uint32_t once[3 * GM_MAX_SIDE] = {0}, twice[3 * GM_MAX_SIDE] = {0};
    int found = 0;
    for (const uint16_t *cell = so_far->open; cell < so_far->open + so_far->open_count; cell++) {
        for (size_t kind = 0; kind < 3; kind++) {
            unsigned unit = units->of[*cell][kind];
            twice[unit] |= once[unit] & candidates[*cell];
            once[unit] |= candidates[*cell];
        }
    }
    for (unsigned unit = 0; unit < 3 * units->side; unit++)
        if ((once[unit] | so_far->placed[unit]) != units->all_digits)
            return -1;
    for (const uint16_t *cell = so_far->open; cell < so_far->open + so_far->open_count; cell++) {
        const uint8_t *its = units->of[*cell];
        uint32_t alone = candidates[*cell] & ~(twice[its[0]] & twice[its[1]] & twice[its[2]]);
        if (!gm_is_single(alone))
            return -1;
        candidates[*cell] = alone ? alone : candidates[*cell];
        found += alone != 0;
    }
    return found;
}

int gm_apply_singles(const gm_units *units, uint32_t *candidates) {
    progress so_far;
    for (unsigned unit = 0; unit < 3 * GM_MAX_SIDE; unit++)
        so_far.placed[unit] = 0;
    for (so_far.open_count = 0; so_far.open_count < units->cells; so_far.open_count++)
        so_far.open[so_far.open_count] = (uint16_t)so_far.open_count;
    for (int found = 1; found;) {
        if (!naked_singles(units, candidates, &so_far))
            return -1;
        found = so_far.open_count ? hidden_singles(units, candidates, &so_far) : 0;
        if (found < 0)
            return -1;
    }
    return (int)so_far.open_count;
}
