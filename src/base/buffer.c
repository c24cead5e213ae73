#include "base/buffer.h"

#include <endian.h>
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

enum { GROUP = 8, GROUP_LIMIT = 100000000 };

/* The 8 digits of a number below 10^8, the first in the lowest byte. Each step halves every field
 * of the word at once, dividing by a multiplication. */
static uint64_t spread_digits(uint64_t number) {
    uint64_t fours = number / 10000 | number % 10000 << 32;
    uint64_t hundreds = (fours * ((1 << 20) / 100 + 1) >> 20) & 0x7f0000007f;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (twos * ((1 << 10) / 10 + 1) >> 10) & 0xf000f000f000f;
    return tens | (twos - 10 * tens) << 8;
}

char *gm_spell_count(uint64_t count, char *to) {
    bool is_long = count >= GROUP_LIMIT;
    if (is_long)
        to = gm_spell_count(count / GROUP_LIMIT, to);
    uint64_t digits = spread_digits(is_long ? count % GROUP_LIMIT : count);
    unsigned zeros = is_long ? 0 : (unsigned)__builtin_ctzll(digits | (uint64_t)1 << 56) / 8;
    digits = htole64((digits >> 8 * zeros) + '0' * (UINT64_MAX / 0xff));
    memcpy(to, &digits, GROUP);
    return to + GROUP - zeros;
}

void gm_put_count(gm_buffer *buffer, uint64_t count) {
    char *to = gm_room(buffer, GM_MAX_COUNT_TEXT);
    if (to)
        gm_advance_to(buffer, gm_spell_count(count, to));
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

void gm_put_tenths(gm_buffer *to, uint64_t tenths) {
    gm_put_count(to, tenths / 10);
    gm_put(to, (char[]){'.', (char)('0' + tenths % 10)}, 2);
}
