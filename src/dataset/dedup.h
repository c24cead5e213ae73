/* Keeps the first of the records that repeat each other. Any thread makes the keys of an entry, and
 * one thread then takes those in order. */
#pragma once

#include "base/failure.h"
#include "canon/key_set.h"
#include "dataset/entry.h"

/* What repeats: an equivalent puzzle, the very same, or an equivalent solution. */
#define GM_DEDUP_BASES "class|text|solution"
typedef enum gm_dedup_basis { GM_BY_CLASS, GM_BY_TEXT, GM_BY_SOLUTION } gm_dedup_basis;

/* Start from zeros, and set the basis. */
typedef struct gm_deduplicator {
    gm_dedup_basis by;
    gm_key_set seen;
} gm_deduplicator;

/* Sets the basis from its name. */
GM_MUST_CHECK bool gm_dedup_by(gm_deduplicator *dedup, const char *name, gm_failure *failure);

/* Whether the entries must have been solved. */
static inline bool gm_dedup_solves(const gm_deduplicator *dedup) {
    return dedup->by == GM_BY_SOLUTION;
}

/* An entry that was not solved becomes GM_INVALID here if its givens break a rule. A malformed one
 * has no keys, so it is always kept. */
gm_entry_keys gm_dedup_keys(const gm_deduplicator *dedup, gm_dataset_entry *entry);

/* Whether either key has been remembered. */
bool gm_is_repeat(const gm_deduplicator *dedup, gm_entry_keys keys);

/* For a record that is kept, or that the others are checked against. */
GM_MUST_CHECK bool gm_dedup_remember(gm_deduplicator *dedup, gm_entry_keys keys,
                                     gm_failure *failure);

static inline void gm_deduplicator_free(gm_deduplicator *dedup) {
    gm_key_set_free(&dedup->seen);
}
