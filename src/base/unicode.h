/* UTF-8, and the plain characters that word processors and input methods replace. */
#ifndef GM_BASE_UNICODE_H
#define GM_BASE_UNICODE_H

#include "base/span.h"

enum { GM_REPLACEMENT = 0xfffd, GM_ELLIPSIS = 0x2026, GM_MAX_UTF8 = 4 };

/* Takes one character off `text`, which must not be empty. A byte that is no part of valid UTF-8
 * is read as Windows-1252. */
uint32_t gm_take_character(gm_span *text);

/* Writes a character as UTF-8 and returns the end. A surrogate becomes GM_REPLACEMENT. */
char *gm_encode_utf8(uint32_t character, char *to);

static inline bool gm_is_high_surrogate(uint32_t unit) {
    return unit >= 0xd800 && unit < 0xdc00;
}

/* The character of a pair of UTF-16 units, or GM_REPLACEMENT if the second does not belong. */
static inline uint32_t gm_join_surrogates(uint32_t high, uint32_t low) {
    return low >= 0xdc00 && low < 0xe000 ? 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff))
                                         : GM_REPLACEMENT;
}

/* The ASCII character that this one stands for (full-width forms, wide spaces, curly quotes, box
 * drawing), or itself. */
uint32_t gm_fold(uint32_t character);

static inline int gm_take_folded(gm_span *text) {
    return (signed char)*text->at >= 0 ? *text->at++ : (int)gm_fold(gm_take_character(text));
}

static inline bool gm_is_space(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Without white space of any kind at either end. */
gm_span gm_trim(gm_span text);

#endif
