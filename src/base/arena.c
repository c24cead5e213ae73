#include "base/arena.h"

#include <stddef.h>
#include <stdlib.h>

typedef struct gm_block {
    struct gm_block *older;
    size_t size, used;
    _Alignas(max_align_t) char bytes[];
} gm_block;

void *gm_allocate(gm_arena *arena, size_t count, size_t item_size, gm_failure *failure) {
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2)
        return gm_fail_memory(failure), NULL;
    size += -size % _Alignof(max_align_t);
    gm_block *block = arena->newest;
    if (!block || block->size - block->used < size) {
        /* Larger than all before it together, so that a repeated use soon fits in one block. */
        size_t room = arena->size + size;
        block = arena->was_cleared ? malloc(sizeof *block + room) : calloc(1, sizeof *block + room);
        if (!block)
            return gm_fail_memory(failure), NULL;
        *block = (gm_block){.older = arena->newest, .size = room};
        arena->newest = block;
        arena->size += room;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

void *gm_copy(gm_arena *arena, const void *bytes, size_t length, gm_failure *failure) {
    char *copy = gm_allocate(arena, length + 1, 1, failure);
    if (copy)
        *(char *)mempcpy(copy, bytes, length) = '\0';
    return copy;
}

char *gm_move_text(gm_arena *arena, gm_buffer *text, gm_failure *failure) {
    if (text->failed)
        gm_fail_memory(failure);
    char *copy = text->failed ? NULL : gm_copy(arena, gm_contents(text).at, text->length, failure);
    gm_buffer_free(text);
    return copy;
}

void gm_arena_clear(gm_arena *arena) {
    gm_block *kept = arena->newest;
    arena->was_cleared = true;
    if (!kept)
        return;
    gm_arena_free(&(gm_arena){.newest = kept->older});
    kept->older = NULL;
    kept->used = 0;
    arena->size = kept->size;
}

void gm_arena_free(gm_arena *arena) {
    for (gm_block *block; (block = arena->newest) != NULL; free(block))
        arena->newest = block->older;
    arena->size = 0;
}
