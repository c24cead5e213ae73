#include "commands/export/splits.h"

#include <math.h>

#include "base/hash.h"
#include "canon/solution_key.h"

const char *const gm_split_names[GM_SPLITS] = {"train", "test", "val"};

gm_key gm_split_key(gm_split_basis basis, gm_shape shape, const uint8_t *puzzle,
                    const uint8_t *solution) {
    return basis == GM_SPLIT_BY_SOLUTION ? gm_solution_key(shape, solution)
                                         : gm_class_key(shape, puzzle);
}

/* From 0 up to 1. A double holds 53 bits exactly. */
static double draw(uint64_t seed, uint64_t index) {
    return (double)(gm_stream_for(seed, index).state >> 11) / 0x1p53;
}

gm_split_name gm_draw_split(const gm_splitter *splitter, gm_key key) {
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

bool gm_deal_split(gm_splitter *splitter, gm_key key, gm_span stratum, gm_split_name *split,
                   gm_failure *failure) {
    uint64_t *count =
        gm_text_map_add(&splitter->strata, stratum, sizeof(uint64_t[GM_SPLITS]), failure);
    if (!count)
        return false;
    uint64_t seed = gm_hash(splitter->seed, stratum.at, gm_length(stratum));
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

void gm_splitter_free(gm_splitter *splitter) {
    gm_key_set_free(&splitter->placed);
    gm_text_map_free(&splitter->strata);
}
