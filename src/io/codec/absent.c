/* The codec of a library that was built with neither zlib nor ISA-L. It makes no inflater and no
 * deflater, so the functions that need one are never reached. */
#include "io/codec.h"

const char *gm_codec_name(void) {
    return NULL;
}

uint32_t gm_crc32(uint32_t crc, const void *bytes, size_t length) {
    crc = ~crc;
    for (const uint8_t *at = bytes; length; length--) {
        crc ^= *at++;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc;
}

gm_inflater *gm_inflater_new(void) {
    return NULL;
}

void gm_inflater_free(gm_inflater *inflater) {
    (void)inflater;
}

void gm_inflater_start(gm_inflater *inflater) {
    (void)inflater;
}

gm_inflated gm_inflate(gm_inflater *inflater, gm_span *input, char **output, const char *limit) {
    (void)inflater, (void)input, (void)output, (void)limit;
    return GM_INFLATE_CORRUPT;
}

gm_deflater *gm_deflater_new(void) {
    return NULL;
}

void gm_deflater_free(gm_deflater *deflater) {
    (void)deflater;
}

size_t gm_deflate(gm_deflater *deflater, gm_span input, char *output, size_t room) {
    (void)deflater, (void)input, (void)output, (void)room;
    return 0;
}
