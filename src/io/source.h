/* The raw bytes of one input: a file, a pipe, text from the command line, or a package's member. */
#pragma once

#include "base/buffer.h"

/* Is shown all the raw bytes of an input, once and in order, by the time that its source closes. */
typedef struct gm_tap {
    void (*add)(void *state, const void *bytes, size_t length); /* NULL if there is no tap */
    void *state;
} gm_tap;

typedef struct gm_input {
    const char *path; /* "-" is standard input */
    const char *text; /* if set, this is the content and `path` only a label */
    gm_tap tap;
} gm_input;

typedef struct gm_source {
    const char *name;
    int fd;
    bool may_block;
    gm_span pending;      /* what is left of the input's own text */
    uint64_t start, size; /* of a regular file: where it stood when it was opened, and its length */
    uint64_t consumed;
    gm_tap tap; /* while it has more to see */
    const volatile int *cancel;
    gm_failure *failure;
    /* A member reads through these, and only borrows `fd` to see whether a pipe is empty. */
    size_t (*unpack)(struct gm_source *source, void *to, size_t room);
    struct gm_package *package;
} gm_source;

/* What messages call an input. */
const char *gm_input_name(const gm_input *input);

/* Checks that an input can be opened, without opening it. `*size` is 0 if it is unknown. */
GM_MUST_CHECK bool gm_input_probe(const gm_input *input, uint64_t *size, gm_failure *failure);

/* The source keeps the pointers, and reports its later failures to `failure` too. */
GM_MUST_CHECK bool gm_source_open(gm_source *source, const gm_input *input,
                                  const volatile int *cancel, gm_failure *failure);
void gm_source_close(gm_source *source);

/* Waits for at least one byte. Returns 0 at the end, on failure and when cancelled, which counts as
 * a failure. */
size_t gm_source_read(gm_source *source, void *to, size_t room);

/* For a regular file. Both return false, and change nothing, if they fail or would pass its size.
 */
bool gm_source_seek(gm_source *source, uint64_t offset);
bool gm_source_peek(const gm_source *source, uint64_t offset, void *to, size_t length);

/* Whether a read would return at once. */
bool gm_source_is_ready(const gm_source *source);

/* Appends a small file's bytes, up to `limit`. */
GM_MUST_CHECK bool gm_read_file(const char *path, size_t limit, gm_buffer *to, gm_failure *failure);
