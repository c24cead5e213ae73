#include "dataset/split.h"

#include <math.h>

#include "base/hash.h"

const char *const gm_split_names[GM_SPLITS] = {"train", "test", "val"};

bool gm_check_shares(const gm_splitter *splitter, gm_failure *failure) {
    if (!gm_is_share(splitter->test) || !gm_is_share(splitter->val))
        return gm_fail(failure, "the share of %s must be a fraction from 0 to 1",
                       gm_split_names[gm_is_share(splitter->test) ? GM_VAL : GM_TEST]);
    return splitter->test + splitter->val <= 1 ||
           gm_fail(failure, "--test and --val add up to more than 1");
}

/* On a large board, other plain puzzles may share the key of one. That only keeps more of them
 * together. */
static gm_key key_of_group(const gm_splitter *splitter, const gm_dataset_entry *entry) {
    gm_shape boxes;
    uint8_t givens[GM_MAX_CELLS];
    if (splitter->by == GM_SPLIT_BY_SOLUTION)
        return gm_key_of_solution(entry);
    return gm_amounts_to_plain(&entry->puzzle, &boxes, givens) ? gm_class_key(boxes, givens)
                                                               : gm_key_of_class(&entry->puzzle);
}

gm_split_keys gm_keys_for_split(const gm_splitter *splitter, const gm_dataset_entry *entry) {
    gm_split_keys keys = {0};
    if (gm_holds_out(splitter))
        keys.together = key_of_group(splitter, entry);
    if (splitter->is_distinct || gm_may_have_two_solution_classes(&entry->puzzle))
        keys.of_class = gm_key_of_class(&entry->puzzle);
    return keys;
}

/* From 0 up to 1. A double holds 53 bits exactly. */
static double draw(uint64_t seed, uint64_t index) {
    return (double)(gm_stream_for(seed, index).state >> 11) / 0x1p53;
}

static gm_split_name draw_split(const gm_splitter *splitter, gm_key key) {
    double drawn = draw(splitter->seed, key.high);
    return drawn < splitter->test                   ? GM_TEST
           : drawn < splitter->test + splitter->val ? GM_VAL
                                                    : GM_TRAIN;
}

/* Whether the next puzzle is due to a split that has taken `taken` of `seen`. With a share of a
 * tenth, that is one puzzle at a random place in each ten, so no period in the input can show. */
static bool is_due(uint64_t seed, double share, uint64_t taken, uint64_t seen) {
    double whole, part = modf(share * (double)(seen + 1), &whole);
    return (double)taken < whole + (part > draw(seed, (uint64_t)whole));
}

static bool stratify(gm_splitter *splitter, gm_key key, gm_span stratum, gm_split_name *split,
                     gm_failure *failure) {
    uint64_t *count =
        gm_text_map_add(&splitter->strata, stratum, sizeof(uint64_t[GM_SPLITS]), failure);
    if (!count)
        return false;
    uint64_t seed = gm_hash(splitter->seed, stratum.at, gm_length(stratum));
    /* `val` is taken from what `test` leaves, so its share of that is larger. */
    uint64_t untested = count[GM_TRAIN] + count[GM_VAL], chosen = GM_TRAIN;
    if (is_due(seed, splitter->test, count[GM_TEST], untested + count[GM_TEST]))
        chosen = GM_TEST;
    else if (is_due(~seed, splitter->val / (1 - splitter->test), count[GM_VAL], untested))
        chosen = GM_VAL;
    splitter->placed.has_values = true;
    if (gm_key_set_add(&splitter->placed, key, &chosen) == GM_NO_ROOM)
        return gm_fail_memory(failure);
    count[chosen]++;
    *split = (gm_split_name)chosen;
    return true;
}

bool gm_choose_split(gm_splitter *splitter, gm_split_keys keys, const gm_span *stratum,
                     gm_split_name *split, gm_failure *failure) {
    uint64_t first = keys.together.high;
    splitter->classes.has_values = !splitter->is_distinct;
    gm_addition addition =
        keys.of_class.low ? gm_key_set_add(&splitter->classes, keys.of_class, &first) : GM_ADDED;
    if (addition == GM_NO_ROOM)
        return gm_fail_memory(failure);
    if (addition == GM_KNOWN && (splitter->is_distinct || first != keys.together.high)) {
        *split = GM_LEFT_OUT_AS_REPEAT;
        return true;
    }
    if (!stratum || !gm_holds_out(splitter))
        *split = draw_split(splitter, keys.together);
    else if (!stratify(splitter, keys.together, *stratum, split, failure))
        return false;
    splitter->count[*split]++;
    return true;
}

bool gm_is_split_missing(const gm_splitter *splitter, const uint64_t count[GM_SPLITS],
                         gm_split_name split) {
    double share[GM_SPLITS] = {1 - splitter->test - splitter->val, splitter->test, splitter->val};
    double due = share[split] * (double)(count[GM_TRAIN] + count[GM_TEST] + count[GM_VAL]);
    return due >= 1 && !count[split];
}

void gm_splitter_free(gm_splitter *splitter) {
    gm_key_set_free(&splitter->classes);
    gm_key_set_free(&splitter->placed);
    gm_text_map_free(&splitter->strata);
}
