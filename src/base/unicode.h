/* The look-alikes that word processors and input methods put in place of plain characters. */
#pragma once

#include "base/span.h"

/* What gm_take_folded gives for a character that stands for no one ASCII character. */
enum { GM_ELLIPSIS = 0x100, GM_OTHER_CHARACTER };

int gm_take_look_alike(gm_span *text);

/* Takes a character off `text`, which must not be empty. Returns the ASCII character that it is or
 * stands for: full-width forms, wide spaces, curly quotes and box drawing all become plain. */
static inline int gm_take_folded(gm_span *text) {
    return (signed char)*text->at >= 0 ? *text->at++ : gm_take_look_alike(text);
}

static inline bool gm_is_space(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Without white space of any kind at either end. */
gm_span gm_trim(gm_span text);
gm_span gm_trim_start(gm_span text);
