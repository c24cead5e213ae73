/* Taking expected pieces off the front of a text. Each leaves the text as it is if it fails. */
#pragma once

#include "base/span.h"

static inline bool gm_take_text(gm_span *text, const char *expected) {
    bool is_there = gm_starts_with(*text, expected);
    text->at += is_there ? strlen(expected) : 0;
    return is_there;
}

/* Takes `before`, and then a number from `least` to `most`. */
static inline bool gm_take_number(gm_span *text, const char *before, int32_t least, int32_t most,
                                  int32_t *number) {
    gm_span rest = *text;
    if (!gm_take_text(&rest, before))
        return false;
    int64_t sign = gm_take_text(&rest, "-") ? -1 : 1, size = 0;
    const char *first = rest.at;
    while (rest.at < rest.end && gm_is_digit(*rest.at) && size <= INT32_MAX)
        size = 10 * size + *rest.at++ - '0';
    if (rest.at == first || sign * size < least || sign * size > most)
        return false;
    *number = (int32_t)(sign * size);
    *text = rest;
    return true;
}
