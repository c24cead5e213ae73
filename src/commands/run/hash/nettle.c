/* SHA-256, as `sha256sum` prints it. */
#include <nettle/base16.h>
#include <nettle/sha2.h>

#include "commands/run/digest.h"

static void add(void *state, const void *bytes, size_t length) {
    sha256_update(state, length, bytes);
}

bool gm_hash_input(gm_input *input, gm_arena *arena, gm_failure *failure) {
    input->tap = (gm_tap){add, gm_allocate(arena, 1, sizeof(struct sha256_ctx), failure)};
    if (input->tap.state)
        sha256_init(input->tap.state);
    return input->tap.state;
}

gm_digest gm_digest_of(const gm_input *input) {
    struct sha256_ctx state = *(const struct sha256_ctx *)input->tap.state;
    uint8_t bytes[SHA256_DIGEST_SIZE];
    gm_digest digest = {"sha256", "SHA-256", ""};
    sha256_digest(&state, sizeof bytes, bytes);
    base16_encode_update(digest.hex, sizeof bytes, bytes);
    return digest;
}
