/* The bytes of an input, inflated if it is gzip. Every member's CRC and length are checked. */
#pragma once

#include "io/lookahead.h"
#include "io/source.h"

typedef struct gm_stream {
    gm_source source;
    char *store;           /* holds `unread` */
    gm_span unread;        /* read from the source, not yet used */
    gm_inflater *inflater; /* NULL for plain input */
    gm_lookahead *ahead;   /* optional: the caller may lend one at any time, for BGZF */
    bool in_member;
    bool is_bgzf;
    bool needs_end_marker; /* the latest member was BGZF, and not empty */
    bool ended;
    bool intact; /* it ended where its content does, though garbage may have followed */
} gm_stream;

/* Close the stream whether or not this succeeds. */
GM_MUST_CHECK bool gm_stream_open(gm_stream *stream, const gm_input *input,
                                  const volatile int *cancel, gm_failure *failure);
void gm_stream_close(gm_stream *stream);

/* Returns at least one byte, or 0 at the end. What precedes a failure is delivered first. */
size_t gm_stream_read(gm_stream *stream, char *to, size_t room);
