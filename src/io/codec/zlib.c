#include "io/codec.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW = 16 + MAX_WBITS, RAW_WINDOW = -MAX_WBITS, MEMORY_LEVEL = 8 };

struct gm_inflater {
    z_stream stream;
};

struct gm_deflater {
    z_stream stream;
};

const char *gm_codec_name(void) {
    return "zlib";
}

uint32_t gm_crc32(uint32_t crc, const void *bytes, size_t length) {
    return length ? (uint32_t)crc32_z(crc, bytes, length) : crc;
}

gm_inflater *gm_inflater_new(void) {
    gm_inflater *inflater = calloc(1, sizeof *inflater);
    if (inflater && inflateInit2(&inflater->stream, GZIP_WINDOW) != Z_OK) {
        free(inflater);
        return NULL;
    }
    return inflater;
}

void gm_inflater_free(gm_inflater *inflater) {
    if (inflater)
        inflateEnd(&inflater->stream);
    free(inflater);
}

void gm_inflater_start(gm_inflater *inflater) {
    /* zlib checks a trailer only after a header, so it gets the plainest one. */
    static const char header[10] = "\x1f\x8b\x08";
    gm_span input = {header, header + sizeof header};
    char unused, *output = &unused;
    inflateReset(&inflater->stream);
    gm_inflate(inflater, &input, &output, output);
}

gm_inflated gm_inflate(gm_inflater *inflater, gm_span *input, char **output, const char *limit) {
    z_stream *stream = &inflater->stream;
    stream->next_in = (const Bytef *)input->at;
    stream->avail_in = (uInt)gm_length(*input);
    stream->next_out = (Bytef *)*output;
    stream->avail_out = (uInt)(limit - *output);
    int code = inflate(stream, Z_NO_FLUSH);
    input->at = (const char *)stream->next_in;
    *output = (char *)stream->next_out;
    if (code == Z_OK || code == Z_BUF_ERROR)
        return GM_INFLATE_MORE;
    if (code == Z_STREAM_END)
        return GM_INFLATE_DONE;
    return stream->msg && strstr(stream->msg, " check") ? GM_INFLATE_MISMATCH : GM_INFLATE_CORRUPT;
}

gm_deflater *gm_deflater_new(void) {
    gm_deflater *deflater = calloc(1, sizeof *deflater);
    if (deflater && deflateInit2(&deflater->stream, Z_BEST_SPEED, Z_DEFLATED, RAW_WINDOW,
                                 MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) {
        free(deflater);
        return NULL;
    }
    return deflater;
}

void gm_deflater_free(gm_deflater *deflater) {
    if (deflater)
        deflateEnd(&deflater->stream);
    free(deflater);
}

size_t gm_deflate(gm_deflater *deflater, gm_span input, char *output, size_t room) {
    z_stream *stream = &deflater->stream;
    deflateReset(stream);
    stream->next_in = (const Bytef *)input.at;
    stream->avail_in = (uInt)gm_length(input);
    stream->next_out = (Bytef *)output;
    stream->avail_out = (uInt)room;
    return deflate(stream, Z_FINISH) == Z_STREAM_END ? room - stream->avail_out : 0;
}
