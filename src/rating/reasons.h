/* The facts from which one follows, and the length of the chain that they form. */
#pragma once

#include "rating/implications.h"

/* Lists the facts from which one follows at once, and returns how many. In a lemma, some of them
 * may be premises: candidates that had gone before it began. There are fewer than nine, unless
 * the reason is listed. */
size_t gm_causes_of(const gm_consequences *all, unsigned fact, uint16_t *causes);

static inline bool gm_is_premise(const gm_consequences *all, unsigned cause) {
    return cause < GM_ON && !gm_has_candidate(all->grid, cause);
}

enum { GM_COUNTED_LEMMAS = 256 };

/* The sum over the branches of one proof. */
typedef struct gm_extent {
    gm_cell_set cells;
    gm_cell_set *premises; /* optional: nine sets, by digit */
    unsigned nodes, hash, lemma_count;
    uint16_t lemmas[GM_COUNTED_LEMMAS]; /* their names */
} gm_extent;

static inline void gm_begin_extent(gm_extent *extent, gm_cell_set *premises) {
    extent->cells = 0;
    extent->premises = premises;
    extent->nodes = extent->hash = extent->lemma_count = 0;
}

/* Adds a fact, all that it rests on, and the lemmas among that which are new. It may stop early
 * once there are more than `most` nodes. */
void gm_trace(const gm_consequences *all, unsigned fact, unsigned most, gm_extent *extent);
