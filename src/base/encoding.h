/* Bytes to UTF-8, by iconv. */
#pragma once

#include <iconv.h>

#include "base/buffer.h"

#define GM_REPLACEMENT "\ufffd"

/* Converts text in an encoding whose code units have `unit` bytes. */
typedef struct gm_decoder {
    iconv_t handle;
    size_t unit; /* 0 while it is closed */
} gm_decoder;

GM_MUST_CHECK bool gm_decoder_open(gm_decoder *decoder, const char *encoding, size_t unit);
void gm_decoder_close(gm_decoder *decoder);

/* Takes the whole characters off `bytes` and appends them. A unit that is no character becomes
 * GM_REPLACEMENT, and so does an unfinished character if these bytes are the last. */
void gm_decode(const gm_decoder *decoder, gm_span *bytes, bool is_last, gm_buffer *to);

/* Returns the text as valid UTF-8, reading each stray byte as Windows-1252. The result is the text
 * itself, or lies in `store`. */
gm_span gm_as_utf8(gm_span text, gm_buffer *store);
