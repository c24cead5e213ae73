/* Items of bytes that are read back in a random order. They wait in a file without a name, so that
 * memory holds only 16 bytes for each. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"
#include "base/random.h"

/* Start from zeros. */
typedef struct gm_spool {
    const char *folder;
    FILE *file;
    uint64_t length;
    gm_buffer items;
} gm_spool;

GM_MUST_CHECK bool gm_spool_open(gm_spool *spool, const char *folder, gm_failure *failure);

/* Adds the bytes as an item, or to the latest one. */
GM_MUST_CHECK bool gm_spool_add(gm_spool *spool, gm_span bytes, bool starts_item,
                                gm_failure *failure);

/* Ends the adding. The order for a seed must never change. */
GM_MUST_CHECK bool gm_spool_shuffle(gm_spool *spool, gm_random random, gm_failure *failure);

/* Replaces the buffer's contents with the next item. Returns false at the end, and on failure. */
bool gm_spool_take(gm_spool *spool, gm_buffer *to, gm_failure *failure);

void gm_spool_close(gm_spool *spool);
