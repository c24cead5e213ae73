/* A set of keys, each with an optional word beside it: at most 28 bytes a key, or 42 with words.
 * It is many small tables, so that growing never holds much of it twice. */
#pragma once

#include "canon/key.h"

enum { GM_KEY_TABLES = 256 };

/* Start from zeros, and set `has_values`. */
typedef struct gm_key_set {
    bool has_values;
    struct gm_key_table {
        uint64_t *slots;
        size_t capacity, count;
    } table[GM_KEY_TABLES];
} gm_key_set;

typedef enum gm_addition { GM_ADDED, GM_KNOWN, GM_NO_ROOM } gm_addition;

/* In a set with values, stores `*value` with a new key, or replaces it with a known key's. */
gm_addition gm_key_set_add(gm_key_set *set, gm_key key, uint64_t *value);

/* Whether the set has the key. In a set with values, `*value` then gets the key's. */
bool gm_key_set_has(const gm_key_set *set, gm_key key, uint64_t *value);
void gm_key_set_free(gm_key_set *set);
