#include "pipeline/chunk.h"

#include <stdlib.h>

enum { LARGEST_KEPT = 4 << 20 };

static void clear_buffers(gm_chunk *chunk, size_t largest_kept) {
    gm_buffer *buffers[] = {&chunk->header,
                            &chunk->notes,
                            &chunk->text,
                            &chunk->record_store,
                            &chunk->rows[GM_RESULTS],
                            &chunk->rows[GM_REPORT],
                            &chunk->rows[GM_EXTRA]};
    for (size_t i = 0; i < GM_COUNT(buffers); i++) {
        if (buffers[i]->capacity > largest_kept)
            gm_buffer_free(buffers[i]);
        buffers[i]->length = 0;
    }
}

void gm_chunk_clear(gm_chunk *chunk) {
    clear_buffers(chunk, LARGEST_KEPT);
    chunk->count = 0;
    chunk->is_last = chunk->is_replayed = chunk->is_done = chunk->is_abandoned = false;
    chunk->next = NULL;
}

void gm_chunk_free(gm_chunk *chunk) {
    clear_buffers(chunk, 0);
    free(chunk);
}

size_t gm_chunk_bytes(const gm_chunk *chunk) {
    size_t bytes =
        sizeof *chunk + chunk->text.capacity + chunk->record_store.capacity + chunk->notes.capacity;
    for (size_t i = 0; i < GM_CHANNELS; i++)
        bytes += chunk->rows[i].capacity;
    return bytes;
}
