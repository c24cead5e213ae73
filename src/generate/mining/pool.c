#include "generate/mining/pool.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

/* A `family` is the puzzles with equivalent solutions. One has thousands that are much alike, and
 * would soon fill the pool. */
enum { MOST_OF_A_FAMILY = 8 };

gm_quotas gm_quotas_for(size_t keys) {
    size_t size = 2 * keys + 1;
    return (gm_quotas){size, calloc(size, sizeof(struct gm_quota_slot))};
}

/* Open addressing, with linear probing. */
bool gm_take_quota(gm_quotas *quotas, uint64_t key, unsigned quota) {
    uint64_t hash = gm_mix(key);
    struct gm_quota_slot *slot = quotas->table + ((hash >> 32) * quotas->size >> 32);
    while (slot->taken && slot->tag != (uint32_t)hash)
        slot = slot + 1 < quotas->table + quotas->size ? slot + 1 : quotas->table;
    slot->tag = (uint32_t)hash;
    return slot->taken < quota && ++slot->taken;
}

static int compare_classes(const gm_pool_entry *a, const gm_pool_entry *b) {
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

/* This leaves qsort no ties to break in a way of its own. */
static int compare_wholly(const void *first, const void *second) {
    const gm_pool_entry *a = first, *b = second;
    int order = compare_classes(a, b);
    order = order ? order : memcmp(a->puzzle, b->puzzle, sizeof a->puzzle);
    return order ? order : (a->origin > b->origin) - (a->origin < b->origin);
}

/* Merges from the back, into the room behind the pool's own. Of equals, those come first. */
static void merge(gm_pool *pool, const gm_pool_entry *newcomers, size_t count) {
    gm_pool_entry *all = pool->entries;
    size_t own = pool->count;
    for (pool->count += count; count;) {
        gm_pool_entry *last = &all[own + count - 1];
        bool is_own = own && compare_classes(&all[own - 1], &newcomers[count - 1]) > 0;
        *last = is_own ? all[--own] : newcomers[--count];
    }
}

/* Drops repeats, and what exceeds the capacity or its family's quota. */
static void trim(gm_pool *pool, gm_quotas *families) {
    size_t kept = 0, held[2] = {0, 0};
    uint64_t last_key = 0;
    for (size_t i = 0; i < pool->count; i++) {
        const gm_pool_entry *it = &pool->entries[i];
        bool is_repeat = it->key == last_key;
        last_key = it->key;
        if (is_repeat || held[it->is_known] == pool->capacity ||
            !gm_take_quota(families, it->family + it->is_known, MOST_OF_A_FAMILY))
            continue;
        held[it->is_known]++;
        pool->entries[kept++] = *it;
    }
    pool->count = kept;
}

bool gm_pool_admit(gm_pool *pool, gm_pool_entry *newcomers, size_t count) {
    if (!count)
        return true;
    gm_quotas families = gm_quotas_for(pool->count + count);
    gm_pool_entry *larger =
        families.table ? realloc(pool->entries, (pool->count + count) * sizeof *larger) : NULL;
    if (larger) {
        pool->entries = larger;
        qsort(newcomers, count, sizeof *newcomers, compare_wholly);
        merge(pool, newcomers, count);
        trim(pool, &families);
    }
    free(families.table);
    return larger;
}

void gm_pool_free(gm_pool *pool) {
    free(pool->entries);
}
