/* The links by which a find of chains is proven. They are written only if someone wants the steps.
 */
#pragma once

#include "base/buffer.h"
#include "gridmill/gridmill.h"
#include "rating/candidate_grid.h"

/* A fact is a candidate, plus GM_ON if it is true. */
enum { GM_ON = GM_CANDIDATES, GM_FACTS = 2 * GM_ON, GM_NO_FACT = GM_FACTS };

/* A link by cases has two for each of nine. A pair or an X-wing leaves out only 14 candidates. */
enum { GM_MOST_CAUSES = 18 };

/* Start from zeros. */
typedef struct gm_proofs {
    gm_buffer links;  /* of gm_link */
    gm_buffer causes; /* of uint32_t: indices in `links` */
} gm_proofs;

/* The links from `first` up to `end`. A branch begins with each that is assumed at depth 0. */
typedef struct gm_proof {
    gm_reasoning reasoning;
    uint32_t first, end;
} gm_proof;

static inline uint32_t gm_link_count(const gm_proofs *all) {
    return (uint32_t)(all->links.length / sizeof(gm_link));
}

/* Only an assumption has no causes. */
void gm_add_link(gm_proofs *all, unsigned fact, const char *rule, unsigned depth,
                 const uint32_t *causes, size_t cause_count);

/* The rule by which a true candidate in one cell makes one in the other false. */
const char *gm_rule_between(unsigned cell, unsigned other);

extern const char *const gm_unit_rules[3]; /* by gm_unit */

/* Copies a proof to `to`, less what rests on candidates that have left the grid since. */
void gm_copy_proof(gm_proofs *to, const gm_proofs *all, gm_proof proof,
                   const gm_candidate_grid *grid);

static inline void gm_clear_proofs(gm_proofs *all) {
    all->links.length = all->causes.length = 0;
}

/* Returns false if memory ran out at any time. */
bool gm_free_proofs(gm_proofs *all);
