/* The best puzzles that a search has met, best first, in a bounded space. */
#pragma once

#include <stdbool.h>

#include "gridmill/gridmill.h"

/* A minimal, unique 9x9. */
typedef struct gm_pool_entry {
    uint64_t key;    /* of its class */
    uint64_t family; /* the key of its solution's class */
    uint32_t score;  /* the same throughout its class; higher is better */
    uint32_t origin; /* the number of the starting point that it descends from */
    uint8_t puzzle[81];
    bool is_expanded; /* its nearest neighbours have been tried */
    bool is_known;    /* to the user already, so it may be a parent but is no result */
} gm_pool_entry;

/* Start from zeros, and set the capacity. */
typedef struct gm_pool {
    size_t capacity; /* for new entries, and as much again for known ones */
    size_t count;
    gm_pool_entry *entries;
} gm_pool;

/* Sorts the newcomers in. Only the first of a class and the best few of a family stay. Returns
 * false, and changes nothing, if memory ran out. */
bool gm_pool_admit(gm_pool *pool, gm_pool_entry *newcomers, size_t count);

void gm_pool_free(gm_pool *pool);

/* Counts how often each key has come, for a quota. */
typedef struct gm_quotas {
    size_t size;
    struct gm_quota_slot {
        uint32_t tag, taken;
    } * table;
} gm_quotas;

/* For at most so many keys. The caller frees the table, which is NULL if memory ran out. */
gm_quotas gm_quotas_for(size_t keys);

/* Returns false if the key has had its quota. */
bool gm_take_quota(gm_quotas *quotas, uint64_t key, unsigned quota);
