#include "pipeline/chunk.h"

#include <stdlib.h>

enum { LARGEST_KEPT = 4 << 20 };

static void clear_buffer(gm_buffer *buffer, size_t largest_kept) {
    if (buffer->capacity > largest_kept)
        gm_buffer_free(buffer);
    buffer->length = 0;
}

static void clear_buffers(gm_chunk *chunk, size_t largest_kept) {
    gm_arena_clear(&chunk->arena);
    if (chunk->arena.size >= largest_kept)
        gm_arena_free(&chunk->arena);
    clear_buffer(&chunk->text, largest_kept);
    for (size_t i = 0; i < GM_CHANNELS; i++)
        clear_buffer(&chunk->rows[i], largest_kept);
}

void gm_chunk_clear(gm_chunk *chunk) {
    clear_buffers(chunk, LARGEST_KEPT);
    chunk->count = chunk->kept_count = 0;
    chunk->is_last = chunk->is_replayed = chunk->is_abandoned = false;
    chunk->stage = GM_UNWORKED;
    chunk->next = NULL;
}

void gm_chunk_free(gm_chunk *chunk) {
    clear_buffers(chunk, 0);
    free(chunk);
}

size_t gm_chunk_bytes(const gm_chunk *chunk) {
    size_t bytes = sizeof *chunk + chunk->text.capacity + chunk->arena.size;
    for (size_t i = 0; i < GM_CHANNELS; i++)
        bytes += chunk->rows[i].capacity;
    return bytes;
}
