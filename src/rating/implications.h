/* All that follows from supposing one candidate on or off, and why. */
#pragma once

#include "rating/technique.h"

enum { GM_MAX_REASON_WORDS = 2048 };

typedef struct gm_consequences {
    gm_cell_set holds[2][9]; /* off and on */
    unsigned contradicted;   /* a candidate that came out both ways, or GM_NO_FACT */
    uint16_t reason[GM_FACTS];
    /* For each reason that is a pattern: its technique's index, its facts, and GM_NO_FACT. */
    uint16_t reason_words, lists[GM_MAX_REASON_WORDS];
} gm_consequences;

typedef struct gm_implications {
    gm_consequences if_on[GM_ON], if_off;
} gm_implications;

/* `mode` is GM_NISHIO, which stays with one digit; GM_MULTIPLE_CHAINS, where each fact follows from
 * one other; GM_DYNAMIC, where facts add up; or GM_DYNAMIC_PLUS, which also sees simple patterns.
 */
void gm_suppose(gm_consequences *all, const gm_sheet *sheet, unsigned mode, unsigned fact);

/* Counts a fact and those that it rests on, and adds their cells to `*cells`. */
unsigned gm_trace(const gm_consequences *all, const gm_sheet *sheet, unsigned fact,
                  gm_cell_set *cells);

/* Writes a branch: these facts, last of all the last, and those that they rest on. */
void gm_write_branch(gm_proofs *proofs, const gm_consequences *all, const gm_sheet *sheet,
                     const unsigned *facts, size_t count);
