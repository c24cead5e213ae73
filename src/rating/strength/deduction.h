/* The deductions that the strengths are made of. */
#pragma once

#include "rating/strength/restrictions.h"

/* One puzzle on its way to a solution. Functions that deduce return false at a contradiction. */
typedef struct gm_deduction {
    const gm_lab_network *network;
    const gm_restrictions *restrictions;
    uint32_t all_digits;
    uint32_t watching; /* how many of the houses and restrictions are in use */
    uint64_t changes;
    uint32_t candidates[GM_MAX_CELLS];
    /* What is left to do: cells whose peers still have their one digit, and a bit for each house or
     * restriction whose cells have changed. */
    uint16_t singles[GM_MAX_CELLS];
    size_t single_count;
    uint64_t changed[GM_MOST_WATCH_WORDS];
    uint32_t kept[GM_MOST_RULE_CELLS]; /* room for narrowing by a restriction */
} gm_deduction;

static inline void gm_note_change(gm_deduction *it, unsigned cell) {
    const uint64_t *watchers = it->restrictions->watchers + (size_t)cell * it->restrictions->words;
    for (uint32_t word = 0; word < it->restrictions->words; word++)
        it->changed[word] |= watchers[word];
}

static inline bool gm_keep_digits(gm_deduction *it, unsigned cell, uint32_t digits) {
    if (!(it->candidates[cell] & ~digits))
        return true;
    digits &= it->candidates[cell];
    if (!digits)
        return false;
    it->candidates[cell] = digits;
    it->changes++;
    if (gm_is_single(digits))
        it->singles[it->single_count++] = (uint16_t)cell;
    gm_note_change(it, cell);
    return true;
}

static inline bool gm_keep_in_cells(gm_deduction *it, const gm_condition *of,
                                    const uint32_t *digits) {
    for (size_t i = 0; i < of->count; i++)
        if (!gm_keep_digits(it, of->cells[i], digits[i]))
            return false;
    return true;
}

/* singles.c: whether the easy strength places every digit of a puzzle that was just started. It
 * leaves the deduction of no further use. */
bool gm_is_solved_at_sight(gm_deduction *it);

/* singles.c: applies singles, and each restriction in use on its own, as far as they go. */
bool gm_deduce_singles(gm_deduction *it);

/* patterns.c: looks once for each pattern of the hard strength, with singles in between. */
bool gm_deduce_patterns(gm_deduction *it);
