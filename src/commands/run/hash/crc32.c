/* The CRC-32 of gzip, for a build without Nettle. */
#include <inttypes.h>
#include <stdio.h>

#include "commands/run/digest.h"
#include "io/codec.h"

static void add(void *state, const void *bytes, size_t length) {
    uint32_t *crc = state;
    *crc = gm_crc32(*crc, bytes, length);
}

bool gm_hash_input(gm_input *input, gm_arena *arena, gm_failure *failure) {
    input->tap = (gm_tap){add, gm_allocate(arena, 1, sizeof(uint32_t), failure)};
    return input->tap.state;
}

gm_digest gm_digest_of(const gm_input *input) {
    gm_digest digest = {"crc32", "CRC-32", ""};
    snprintf(digest.hex, sizeof digest.hex, "%08" PRIx32, *(const uint32_t *)input->tap.state);
    return digest;
}
