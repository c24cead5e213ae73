/* Which split a unique puzzle goes to. Any thread makes the keys of an entry, and one thread then
 * takes those in order. Puzzles with one `together` always go to the same split. The result for a
 * seed must never change. */
#pragma once

#include "canon/text_map.h"
#include "dataset/entry.h"

/* The last two are why a puzzle is in none. */
typedef enum gm_split_name {
    GM_TRAIN,
    GM_TEST,
    GM_VAL,
    GM_SPLITS,
    GM_LEFT_OUT_AS_NOT_UNIQUE,
    GM_LEFT_OUT_AS_REPEAT
} gm_split_name;

extern const char *const gm_split_names[GM_SPLITS];

/* What stays together: puzzles with equivalent solutions, or only equivalent puzzles. */
#define GM_SPLIT_BASES "solution|puzzle"
typedef enum gm_split_basis { GM_SPLIT_BY_SOLUTION, GM_SPLIT_BY_PUZZLE } gm_split_basis;

/* Start from zeros, set the first five, and check them. */
typedef struct gm_splitter {
    double test, val; /* shares */
    uint64_t seed;
    gm_split_basis by;
    bool is_distinct; /* only the first puzzle of each class is kept */

    uint64_t count[GM_SPLITS]; /* of the puzzles so far */
    gm_key_set classes;        /* each with the `together` of its first puzzle */
    gm_key_set placed;         /* the split of each key, when stratifying */
    gm_text_map strata;        /* the counts of each */
} gm_splitter;

static inline bool gm_is_share(double share) {
    return share >= 0 && share <= 1;
}

/* Whether any puzzles are to go elsewhere than to `train`. */
static inline bool gm_holds_out(const gm_splitter *splitter) {
    return splitter->test > 0 || splitter->val > 0;
}

GM_MUST_CHECK bool gm_check_shares(const gm_splitter *splitter, gm_failure *failure);

typedef struct gm_split_keys {
    gm_key together;
    gm_key of_class; /* zeros if the puzzle is never left out as a repeat */
} gm_split_keys;

/* The entry must be unique. */
gm_split_keys gm_keys_for_split(const gm_splitter *splitter, const gm_dataset_entry *entry);

/* Without a stratum, the split is drawn from the key and the seed alone. With one, it depends on
 * the order of the calls: each stratum has its shares at all times, as far as earlier puzzles with
 * the same keys allow. A puzzle that might leak an earlier one into another split is a repeat. */
GM_MUST_CHECK bool gm_choose_split(gm_splitter *splitter, gm_split_keys keys,
                                   const gm_span *stratum, gm_split_name *split,
                                   gm_failure *failure);

/* Whether the split has none of the puzzles counted, although its share comes to one or more. */
bool gm_is_split_missing(const gm_splitter *splitter, const uint64_t count[GM_SPLITS],
                         gm_split_name split);

void gm_splitter_free(gm_splitter *splitter);
