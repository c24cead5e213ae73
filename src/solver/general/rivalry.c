#include "solver/general/rivalry.h"

#include "solver/general/matching.h"

/* Returns whether any candidate went. */
static bool remove_from_rivals(const gm_rivalry *rivalry, const gm_units *units,
                               uint32_t *candidates) {
    uint32_t gone = 0;
    for (unsigned cell = 0; cell < units->cells; cell++) {
        for (size_t word = 0; word < GM_CELL_WORDS && gm_is_single(candidates[cell]); word++) {
            FOR_EACH_BIT (bit, rivalry->rivals[cell][word]) {
                gone |= candidates[64 * word + bit] & candidates[cell];
                candidates[64 * word + bit] &= ~candidates[cell];
            }
        }
    }
    return gone;
}

int gm_simplify_with(const gm_rivalry *rivalry, const gm_units *units, uint32_t *candidates) {
    int open;
    do
        open = gm_simplify(units, candidates);
    while (open >= 0 && remove_from_rivals(rivalry, units, candidates));
    return open;
}

static void list_groups(gm_rivalry *rivalry, const gm_units *units, const uint32_t *candidates) {
    rivalry->group_count = 0;
    for (size_t house = 0; house < rivalry->house_count; house++) {
        const uint16_t *cells = rivalry->houses[house];
        uint32_t missing = units->all_digits;
        for (size_t i = 0; i < units->side; i++)
            missing &= gm_is_single(candidates[cells[i]]) ? ~candidates[cells[i]] : UINT32_MAX;
        FOR_EACH_BIT (digit, missing) {
            struct gm_further_group *group = &rivalry->groups[rivalry->group_count++];
            group->count = 0;
            for (size_t i = 0; i < units->side; i++)
                if (rivalry->move_at[cells[i]][digit] != GM_NO_MOVE)
                    group->move[group->count++] = rivalry->move_at[cells[i]][digit];
        }
    }
}

void gm_number_moves(gm_rivalry *rivalry, const gm_units *units, const uint32_t *candidates) {
    uint16_t moves = 0;
    for (unsigned cell = 0; cell < units->cells; cell++) {
        for (unsigned digit = 0; digit < units->side; digit++)
            rivalry->move_at[cell][digit] = GM_NO_MOVE;
        FOR_EACH_BIT (digit, gm_is_single(candidates[cell]) ? 0 : candidates[cell]) {
            rivalry->cell_of[moves] = (uint16_t)cell;
            rivalry->digit_of[moves] = (uint8_t)digit;
            rivalry->move_at[cell][digit] = moves++;
        }
    }
    list_groups(rivalry, units, candidates);
}
