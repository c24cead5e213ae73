/* The hash of all the bytes of each input, as they are stored or piped: before any unpacking. */
#pragma once

#include "base/arena.h"
#include "io/source.h"

typedef struct gm_digest {
    const char *key, *name; /* of the hash function: for JSON, and for reading */
    char hex[65];
} gm_digest;

/* One file in `hash` defines these two. The build chooses it. */

/* Gives an input a tap that hashes it, in the arena. */
GM_MUST_CHECK bool gm_hash_input(gm_input *input, gm_arena *arena, gm_failure *failure);

/* Of such an input, once it has been read. */
gm_digest gm_digest_of(const gm_input *input);
