/* All that follows from supposing one candidate on or off, and why. */
#pragma once

#include "rating/technique.h"

/* A reason is one fact, or else one of these plus a number: a unit, or a place in `lists`. */
enum {
    GM_SUPPOSED = GM_FACTS,
    GM_LAST_IN_CELL,
    GM_LAST_IN_UNIT,
    GM_BY_LIST = GM_LAST_IN_UNIT + GM_UNITS
};

/* The reason of a pattern, or of a lemma: a refutation that is nested in the chain. */
typedef struct gm_listed_reason {
    uint16_t rule;   /* a pattern's index in gm_techniques, or the mode of a lemma's refutation */
    uint16_t length; /* of that refutation; 0 for a pattern */
    uint16_t name;   /* a hash of it, so that it counts once however many branches use it */
    uint16_t time;   /* how many candidates had gone */
    uint16_t group;  /* whose cases refute it, or GM_GROUPS for a contradiction */
    uint16_t count;
    uint16_t premises[]; /* the candidates whose removal made it appear */
} gm_listed_reason;

enum { GM_REASON_WORDS = sizeof(gm_listed_reason) / 2, GM_MAX_REASON_WORDS = 12 << 10 };

typedef struct gm_consequences {
    /* The grid on which the supposition is made. In a lemma that is the `origin` less the
     * candidates removed so far. */
    const gm_candidate_grid *grid, *origin;
    gm_cell_set holds[2][9]; /* off and on */
    unsigned contradicted;   /* a candidate that came out both ways, or GM_NO_FACT */
    unsigned gone_count, list_words;
    uint16_t gone[GM_CANDIDATES]; /* in the order in which they were turned off */
    uint16_t reason[GM_FACTS];
    uint16_t lists[GM_MAX_REASON_WORDS];
} gm_consequences;

static inline const gm_listed_reason *gm_listed(const gm_consequences *all, unsigned reason) {
    return (const gm_listed_reason *)(all->lists + reason - GM_BY_LIST);
}

/* Pointing, claiming, naked pairs, X-wings and hidden pairs, which follow each other in
 * gm_techniques. */
enum { GM_FIRST_PATTERN = 8, GM_PATTERNS = 5 };

/* The state of following one supposition to its consequences. */
typedef struct gm_supposition {
    gm_consequences *all;
    gm_candidate_grid now;
    gm_chain_mode mode;
    gm_region unsearched[GM_PATTERNS];
    uint16_t turned_on[GM_CANDIDATES];
    unsigned on_count, ons_done, offs_done;
} gm_supposition;

void gm_begin_supposition(gm_supposition *in, gm_consequences *all, const gm_candidate_grid *grid,
                          const gm_candidate_grid *origin, gm_chain_mode mode, unsigned fact);

/* Goes on until there is a contradiction, or until only a lemma could tell more. */
void gm_follow_supposition(gm_supposition *in);

/* Lists a reason with these premises, for the caller to fill in. NULL if there is no room, and then
 * the deduction is forgone. */
gm_listed_reason *gm_add_reason(gm_consequences *all, const gm_cell_set premises[9]);

void gm_turn_off(gm_supposition *in, unsigned candidate, const gm_listed_reason *reason);
