/* Which split a puzzle goes to. Puzzles with one key always go to the same. The result for a seed
 * must never change. */
#pragma once

#include "canon/text_map.h"

typedef enum gm_split_name { GM_TRAIN, GM_TEST, GM_VAL, GM_SPLITS } gm_split_name;

extern const char *const gm_split_names[GM_SPLITS];

/* What stays together: puzzles with equivalent solutions, or only equivalent puzzles. */
typedef enum gm_split_basis { GM_SPLIT_BY_SOLUTION, GM_SPLIT_BY_PUZZLE } gm_split_basis;

/* Start from zeros, and set the shares and the seed. */
typedef struct gm_splitter {
    double test, val;
    uint64_t seed;
    gm_key_set placed; /* the split of each key, when stratifying */
    gm_text_map strata;
} gm_splitter;

/* The key of a unique puzzle without rules, on any board. */
gm_key gm_split_key(gm_split_basis basis, gm_shape shape, const uint8_t *puzzle,
                    const uint8_t *solution);

/* By a draw that depends on the key and the seed alone. */
gm_split_name gm_draw_split(const gm_splitter *splitter, gm_key key);

/* So that each stratum has its shares at all times, as far as earlier puzzles with the same keys
 * allow. It depends on the order of the calls. */
GM_MUST_CHECK bool gm_deal_split(gm_splitter *splitter, gm_key key, gm_span stratum,
                                 gm_split_name *split, gm_failure *failure);

void gm_splitter_free(gm_splitter *splitter);
