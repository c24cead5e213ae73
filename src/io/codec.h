/* Deflate and CRC-32, from whichever library the build chose. */
#pragma once

#include "base/span.h"

typedef enum gm_inflated {
    GM_INFLATE_MORE,     /* it needs more input, or more room */
    GM_INFLATE_DONE,     /* the member ended, and its CRC and length hold */
    GM_INFLATE_MISMATCH, /* the member ended, and they do not */
    GM_INFLATE_CORRUPT
} gm_inflated;

typedef struct gm_inflater gm_inflater;
typedef struct gm_deflater gm_deflater;

/* NULL if the build found none. That is allowed only where the command is not built. */
const char *gm_codec_name(void);

uint32_t gm_crc32(uint32_t crc, const void *bytes, size_t length);

/* The constructors return NULL when memory runs out, and the destructors accept it. */
gm_inflater *gm_inflater_new(void);
void gm_inflater_free(gm_inflater *inflater);

/* Starts on a gzip member whose header the caller has read. */
void gm_inflater_start(gm_inflater *inflater);

/* Inflates from `input` to `*output`, advancing both, and reads the member's trailer. */
gm_inflated gm_inflate(gm_inflater *inflater, gm_span *input, char **output, const char *limit);

gm_deflater *gm_deflater_new(void);
void gm_deflater_free(gm_deflater *deflater);

/* Compresses `input` as one whole raw deflate stream. Returns its length, or 0 if it did not fit.
 */
size_t gm_deflate(gm_deflater *deflater, gm_span input, char *output, size_t room);
