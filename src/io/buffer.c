#include "io/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void gm_buffer_free(gm_buffer *buffer) {
    free(buffer->data);
    *buffer = (gm_buffer){0};
}

bool gm_buffer_grow(gm_buffer *buffer, size_t more) {
    size_t needed = buffer->length + more + 1;
    size_t capacity = buffer->capacity + buffer->capacity / 2 + 256;
    capacity = capacity > needed ? capacity : needed;
    char *data = buffer->failed || needed <= more ? NULL : realloc(buffer->data, capacity);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void gm_put_count(gm_buffer *buffer, uint64_t count) {
    char *to = gm_room(buffer, 20);
    if (!to)
        return;
    size_t length = 1;
    for (uint64_t power = 10; length < 20 && count >= power; power *= 10)
        length++;
    buffer->length += length;
    while (length--) {
        to[length] = (char)('0' + count % 10);
        count /= 10;
    }
}

void gm_put_format(gm_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *to = length < 0 ? NULL : gm_room(buffer, (size_t)length + 1);
    if (!to)
        return;
    va_start(arguments, format);
    buffer->length += (size_t)vsnprintf(to, (size_t)length + 1, format, arguments);
    va_end(arguments);
}

const char *gm_buffer_string(gm_buffer *buffer) {
    char *end = gm_room(buffer, 1);
    if (!end)
        return "";
    *end = '\0';
    return buffer->data;
}
