/* Deductions about distinct digits. Each narrows the candidates in place, and returns false if it
 * meets a contradiction. */
#pragma once

#include "base/octet.h"
#include "solver/lanes/vector.h"
#include "solver/variant/model.h"

enum { VECTORS = GM_PADDED_CELLS / LANES };

/* Each of these digits is in one of the cells, so it leaves any cell that sees all its places. */
INLINE void clear_locked(const gm_model *model, uint16_t *candidates, const gm_term *terms,
                         size_t count, unsigned digits) {
    vec removed[VECTORS];
    for (size_t i = 0; i < VECTORS; i++)
        removed[i] = (vec){0} + (int16_t)digits;
    for (const gm_term *term = terms; term < terms + count; term++) {
        int16_t absent = (int16_t)~candidates[term->cell];
        UNROLLED
        for (size_t i = 0; i < VECTORS; i++)
            removed[i] &= ((const vec *)model->sees[term->cell])[i] | absent;
    }
    for (size_t i = 0; i < VECTORS; i++)
        ((vec *)candidates)[i] &= ~removed[i];
}

/* The cells' digits are distinct, and are one of these sets. Eight sets are tried at once, each
 * with a round of naked and hidden singles, and a candidate stays if some set keeps it. */
static inline bool fit_to_sets(const gm_model *model, uint16_t *candidates, const gm_term *terms,
                               size_t count, const uint16_t *sets, size_t set_count) {
    octet kept[9], within[9], unneeded = {0};
    for (size_t i = 0; i < count; i++)
        kept[i] = (octet){0};
    for (size_t first = 0; first < set_count; first += 8) {
        octet set = *(const octet *)(sets + first), once = {0}, twice = {0}, naked = {0},
              clash = {0};
        for (size_t i = 0; i < count; i++) {
            within[i] = set & (int16_t)candidates[terms[i].cell];
            octet single = within[i] & ((within[i] & (within[i] - 1)) == 0);
            twice |= once & within[i];
            once |= within[i];
            clash |= naked & single;
            naked |= single;
        }
        octet is_live = ((octet){0, 1, 2, 3, 4, 5, 6, 7} < (int16_t)(set_count - first)) &
                        (once == set) & (clash == 0);
        for (size_t i = 0; i < count; i++) {
            octet hidden = within[i] & ~twice;
            within[i] &= ~naked | ((within[i] & (within[i] - 1)) == 0);
            within[i] &= hidden | (hidden == 0);
            is_live &= (within[i] != 0) & ((hidden & (hidden - 1)) == 0);
        }
        for (size_t i = 0; i < count; i++)
            kept[i] |= within[i] & is_live;
        unneeded |= ~set & is_live;
    }
    unsigned open = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned digits = candidates[terms[i].cell] = (uint16_t)union_of(kept[i]);
        open |= gm_is_single(digits) ? 0 : digits;
    }
    unsigned needed = open & ~union_of(unneeded);
    if (needed)
        clear_locked(model, candidates, terms, count, needed);
    return candidates[terms->cell];
}
