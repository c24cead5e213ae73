/* The codec on ISA-L, which inflates puzzles more than twice as fast as zlib. */
#include "io/codec.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>

struct gm_inflater {
    struct inflate_state state;
};

struct gm_deflater {
    struct isal_zstream stream;
    _Alignas(16) uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
};

const char *gm_codec_name(void) {
    return "ISA-L";
}

uint32_t gm_crc32(uint32_t crc, const void *bytes, size_t length) {
    return length ? crc32_gzip_refl(crc, bytes, length) : crc;
}

/* On corrupt data, ISA-L reads entries of its tables that it has never written. */
gm_inflater *gm_inflater_new(void) {
    return calloc(1, sizeof(gm_inflater));
}

void gm_inflater_free(gm_inflater *inflater) {
    free(inflater);
}

void gm_inflater_start(gm_inflater *inflater) {
    isal_inflate_init(&inflater->state);
    inflater->state.crc_flag = ISAL_GZIP_NO_HDR_VER;
}

gm_inflated gm_inflate(gm_inflater *inflater, gm_span *input, char **output, const char *limit) {
    struct inflate_state *state = &inflater->state;
    state->next_in = (uint8_t *)input->at;
    state->avail_in = (uint32_t)gm_length(*input);
    state->next_out = (uint8_t *)*output;
    state->avail_out = (uint32_t)(limit - *output);
    int code = isal_inflate(state);
    input->at = (const char *)state->next_in;
    *output = (char *)state->next_out;
    /* It succeeds on a cut member, and finishes one with a bad CRC: both must be checked. */
    if (code != ISAL_DECOMP_OK)
        return code == ISAL_INCORRECT_CHECKSUM ? GM_INFLATE_MISMATCH : GM_INFLATE_CORRUPT;
    return state->block_state == ISAL_BLOCK_FINISH ? GM_INFLATE_DONE : GM_INFLATE_MORE;
}

gm_deflater *gm_deflater_new(void) {
    return malloc(sizeof(gm_deflater));
}

void gm_deflater_free(gm_deflater *deflater) {
    free(deflater);
}

size_t gm_deflate(gm_deflater *deflater, gm_span input, char *output, size_t room) {
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_stateless_init(stream);
    stream->level = 1;
    stream->level_buf = deflater->tables;
    stream->level_buf_size = sizeof deflater->tables;
    stream->end_of_stream = 1;
    stream->next_in = (uint8_t *)input.at;
    stream->avail_in = (uint32_t)gm_length(input);
    stream->next_out = (uint8_t *)output;
    stream->avail_out = (uint32_t)room;
    return isal_deflate_stateless(stream) == COMP_OK ? room - stream->avail_out : 0;
}
