/* Memory that is taken piece by piece and given back all at once. All zeros is an empty arena. */
#pragma once

#include "base/buffer.h"

typedef struct gm_arena {
    struct gm_block *newest;
    size_t size; /* of all its blocks */
    bool was_cleared;
} gm_arena;

/* An array, or NULL after setting the failure. It holds zeros if the arena was never cleared. */
void *gm_allocate(gm_arena *arena, size_t count, size_t item_size, gm_failure *failure);

/* A copy with a NUL after it, or NULL after setting the failure. */
void *gm_copy(gm_arena *arena, const void *bytes, size_t length, gm_failure *failure);

/* The same for a buffer's contents. It frees the buffer. */
char *gm_move_text(gm_arena *arena, gm_buffer *text, gm_failure *failure);

/* Takes everything back, but keeps the largest block for the next use. */
void gm_arena_clear(gm_arena *arena);
void gm_arena_free(gm_arena *arena);
