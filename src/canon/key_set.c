#include "canon/key_set.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

/* The key's slot, or the empty one where it belongs. */
static uint64_t *find(const struct gm_key_table *table, size_t words, gm_key key) {
    for (size_t at = (size_t)((key.high >> 32) * table->capacity >> 32);;
         at = at + 1 < table->capacity ? at + 1 : 0) {
        uint64_t *slot = table->slots + at * words;
        if (!slot[0] || (slot[0] == key.low && slot[1] == key.high))
            return slot;
    }
}

static bool grow(struct gm_key_table *table, size_t words) {
    struct gm_key_table larger = *table;
    larger.capacity = table->capacity ? table->capacity + table->capacity / 3 : FIRST_CAPACITY;
    larger.slots = calloc(larger.capacity, words * sizeof(uint64_t));
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < table->capacity; i++) {
        const uint64_t *slot = table->slots + i * words;
        if (slot[0])
            memcpy(find(&larger, words, (gm_key){slot[0], slot[1]}), slot, words * sizeof *slot);
    }
    free(table->slots);
    *table = larger;
    return true;
}

gm_addition gm_key_set_add(gm_key_set *set, gm_key key, uint64_t *value) {
    struct gm_key_table *table = &set->table[key.high % GM_KEY_TABLES];
    size_t words = set->has_values ? 3 : 2;
    if (5 * table->count >= 4 * table->capacity && !grow(table, words))
        return GM_NO_ROOM;
    uint64_t *slot = find(table, words, key);
    bool is_known = slot[0];
    slot[0] = key.low;
    slot[1] = key.high;
    table->count += !is_known;
    if (set->has_values)
        *value = slot[2] = is_known ? slot[2] : *value;
    return is_known ? GM_KNOWN : GM_ADDED;
}

bool gm_key_set_has(const gm_key_set *set, gm_key key, uint64_t *value) {
    const struct gm_key_table *table = &set->table[key.high % GM_KEY_TABLES];
    const uint64_t *slot = table->count ? find(table, set->has_values ? 3 : 2, key) : NULL;
    if (!slot || !slot[0])
        return false;
    if (set->has_values)
        *value = slot[2];
    return true;
}

void gm_key_set_free(gm_key_set *set) {
    for (size_t i = 0; i < GM_KEY_TABLES; i++)
        free(set->table[i].slots);
}
