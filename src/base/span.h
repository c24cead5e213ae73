/* A stretch of someone else's text. It has no terminator and may hold any bytes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct gm_span {
    const char *at, *end;
} gm_span;

#define GM_COUNT(array) (sizeof(array) / sizeof *(array))

static inline gm_span gm_span_of(const char *string) {
    return (gm_span){string, string + strlen(string)};
}

static inline size_t gm_length(gm_span text) {
    return (size_t)(text.end - text.at);
}

static inline const char *gm_find_char(gm_span text, char c) {
    return text.at < text.end ? memchr(text.at, c, gm_length(text)) : NULL;
}

/* Sixteen bytes at once, on any processor. A comparison gives all ones where it holds. */
typedef uint8_t gm_bytes __attribute__((vector_size(16)));

static inline gm_bytes gm_load_bytes(const void *at) {
    gm_bytes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

static inline void gm_store_bytes(void *to, gm_bytes bytes) {
    memcpy(to, &bytes, sizeof bytes);
}

/* The index of the first byte that is not zero, or 16. */
static inline size_t gm_first_byte(gm_bytes flags) {
    uint64_t half[2];
    memcpy(half, &flags, sizeof half);
    return half[0]   ? (size_t)__builtin_ctzll(half[0]) / 8
           : half[1] ? (size_t)__builtin_ctzll(half[1]) / 8 + 8
                     : sizeof flags;
}

/* The first of three characters, or the text's end. */
static inline const char *gm_find_any(gm_span text, char a, char b, char c) {
    for (; gm_length(text) >= sizeof(gm_bytes); text.at += sizeof(gm_bytes)) {
        gm_bytes bytes = gm_load_bytes(text.at);
        size_t first = gm_first_byte(
            (gm_bytes)((bytes == (uint8_t)a) | (bytes == (uint8_t)b) | (bytes == (uint8_t)c)));
        if (first < sizeof bytes)
            return text.at + first;
    }
    while (text.at < text.end && *text.at != a && *text.at != b && *text.at != c)
        text.at++;
    return text.at;
}

static inline bool gm_contains(gm_span text, const char *part) {
    return text.at < text.end && memmem(text.at, gm_length(text), part, strlen(part));
}

static inline bool gm_is_same(gm_span a, gm_span b) {
    return gm_length(a) == gm_length(b) && memcmp(a.at, b.at, gm_length(a)) == 0;
}

static inline bool gm_starts_with(gm_span text, const char *prefix) {
    size_t length = strlen(prefix);
    return gm_length(text) >= length && memcmp(text.at, prefix, length) == 0;
}

static inline bool gm_is_digit(int c) {
    return c >= '0' && c <= '9';
}

static inline bool gm_is_letter(int c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool gm_is_one_of(int c, const char *set) {
    return c > 0 && strchr(set, c);
}

/* Equality but for the case of ASCII letters. */
static inline bool gm_is_word(gm_span text, const char *word) {
    for (; text.at < text.end && *word; text.at++, word++)
        if (*text.at != *word && !(gm_is_letter(*word) && (*text.at ^ 0x20) == *word))
            return false;
    return text.at == text.end && !*word;
}

/* Reads a whole span as a decimal number that fits 64 bits. */
static inline bool gm_read_count(gm_span text, uint64_t *count) {
    *count = 0;
    for (const char *at = text.at; at < text.end; at++)
        if (!gm_is_digit(*at) || __builtin_mul_overflow(*count, 10U, count) ||
            __builtin_add_overflow(*count, (unsigned)(*at - '0'), count))
            return false;
    return text.at < text.end;
}

/* Takes `size` bytes, which must be there, off `from`. */
static inline void gm_take_bytes(gm_span *from, void *to, size_t size) {
    memcpy(to, from->at, size);
    from->at += size;
}

/* Takes off `line` what comes before its first space, and that space. */
static inline gm_span gm_take_word(gm_span *line) {
    const char *space = gm_find_char(*line, ' ');
    gm_span word = {line->at, space ? space : line->end};
    line->at = space ? space + 1 : line->end;
    return word;
}

/* Takes the first line off `text`, and returns it without its LF or CRLF. */
static inline gm_span gm_take_line(gm_span *text) {
    const char *newline = gm_find_char(*text, '\n');
    gm_span line = {text->at, newline ? newline : text->end};
    text->at = newline ? newline + 1 : text->end;
    while (line.at < line.end && line.end[-1] == '\r')
        line.end--;
    return line;
}
