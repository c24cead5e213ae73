#include "generate/mining/pool.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

/* One solution has thousands of puzzles that are much alike, and would soon fill the pool. */
enum { MOST_OF_A_FAMILY = 8 };

gm_seats gm_seats_for(size_t keys) {
    size_t size = 2 * keys + 1;
    return (gm_seats){size, calloc(size, sizeof(struct gm_seat))};
}

bool gm_take_seat(gm_seats *seats, uint64_t key, unsigned quota) {
    uint64_t hash = gm_mix(key);
    struct gm_seat *seat = seats->table + ((hash >> 32) * seats->size >> 32);
    while (seat->taken && seat->tag != (uint32_t)hash)
        seat = seat + 1 < seats->table + seats->size ? seat + 1 : seats->table;
    seat->tag = (uint32_t)hash;
    return seat->taken < quota && ++seat->taken;
}

static int compare_classes(const gm_nugget *a, const gm_nugget *b) {
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

/* This leaves qsort no ties to break in a way of its own. */
static int compare_wholly(const void *first, const void *second) {
    const gm_nugget *a = first, *b = second;
    int order = compare_classes(a, b);
    order = order ? order : memcmp(a->puzzle, b->puzzle, sizeof a->puzzle);
    return order ? order : (a->lineage > b->lineage) - (a->lineage < b->lineage);
}

/* Merges from the back, into the room behind the pool's own. Of equals, those come first. */
static void merge(gm_pool *pool, const gm_nugget *newcomers, size_t count) {
    gm_nugget *all = pool->nuggets;
    size_t own = pool->count;
    for (pool->count += count; count;) {
        gm_nugget *last = &all[own + count - 1];
        bool is_own = own && compare_classes(&all[own - 1], &newcomers[count - 1]) > 0;
        *last = is_own ? all[--own] : newcomers[--count];
    }
}

static void cull(gm_pool *pool, gm_seats *families) {
    size_t kept = 0, held[2] = {0, 0};
    uint64_t last_key = 0;
    for (size_t i = 0; i < pool->count; i++) {
        const gm_nugget *it = &pool->nuggets[i];
        bool is_repeat = it->key == last_key;
        last_key = it->key;
        if (is_repeat || held[it->is_known] == pool->capacity ||
            !gm_take_seat(families, it->family + it->is_known, MOST_OF_A_FAMILY))
            continue;
        held[it->is_known]++;
        pool->nuggets[kept++] = *it;
    }
    pool->count = kept;
}

bool gm_pool_admit(gm_pool *pool, gm_nugget *newcomers, size_t count) {
    if (!count)
        return true;
    gm_seats families = gm_seats_for(pool->count + count);
    gm_nugget *larger =
        families.table ? realloc(pool->nuggets, (pool->count + count) * sizeof *larger) : NULL;
    if (larger) {
        pool->nuggets = larger;
        qsort(newcomers, count, sizeof *newcomers, compare_wholly);
        merge(pool, newcomers, count);
        cull(pool, &families);
    }
    free(families.table);
    return larger;
}

void gm_pool_free(gm_pool *pool) {
    free(pool->nuggets);
}
