/* A growing run of bytes. All zeros is an empty buffer.
 *
 * When memory runs out, `failed` stays set and later writes are dropped, so that a writer of many
 * small pieces checks once at the end. */
#pragma once

#include "base/failure.h"
#include "base/span.h"

typedef struct gm_buffer {
    char *data;
    size_t length, capacity;
    bool failed;
} gm_buffer;

void gm_buffer_free(gm_buffer *buffer);
bool gm_buffer_grow(gm_buffer *buffer, size_t more);

/* Space for `more` bytes past the end, or NULL. Call gm_advance_to with the end of what was used.
 */
static inline void *gm_room(gm_buffer *buffer, size_t more) {
    if (buffer->capacity - buffer->length <= more && !gm_buffer_grow(buffer, more))
        return NULL;
    return buffer->data + buffer->length;
}

static inline void gm_advance_to(gm_buffer *buffer, const void *end) {
    buffer->length = (size_t)((const char *)end - buffer->data);
}

/* Empties the buffer and returns it as an array of `count` items, or NULL. */
static inline void *gm_array(gm_buffer *buffer, size_t count, size_t item_size) {
    buffer->length = 0;
    return gm_room(buffer, count * item_size);
}

static inline gm_span gm_contents(const gm_buffer *buffer) {
    return buffer->data ? (gm_span){buffer->data, buffer->data + buffer->length} : gm_span_of("");
}

static inline void gm_put(gm_buffer *buffer, const void *bytes, size_t length) {
    char *to = gm_room(buffer, length);
    if (to && length) {
        memcpy(to, bytes, length);
        buffer->length += length;
    }
}

static inline void gm_put_char(gm_buffer *buffer, char c) {
    size_t length = buffer->length;
    char *to = gm_room(buffer, 1);
    if (to) {
        *to = c;
        buffer->length = length + 1;
    }
}

static inline void gm_put_span(gm_buffer *buffer, gm_span text) {
    gm_put(buffer, text.at, gm_length(text));
}

static inline void gm_put_string(gm_buffer *buffer, const char *string) {
    gm_put(buffer, string, strlen(string));
}

enum { GM_MAX_COUNT_TEXT = 20 };

/* Returns the end of the digits. It may use all of GM_MAX_COUNT_TEXT bytes. */
char *gm_spell_count(uint64_t count, char *to);

void gm_put_count(gm_buffer *buffer, uint64_t count);
void gm_put_tenths(gm_buffer *to, uint64_t tenths); /* 72 as 7.2 */
void gm_put_format(gm_buffer *buffer, const char *format, ...) GM_PRINTF(2);

/* The contents as a C string, valid until the next write. Empty if memory ran out. */
const char *gm_buffer_string(gm_buffer *buffer);
