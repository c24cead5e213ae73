/* The bytes of an input, inflated if it is gzip. Every member's CRC and length are checked. */
#pragma once

#include "io/lookahead.h"
#include "io/source.h"

typedef struct gm_stream {
    gm_source source;
    char *store;            /* holds `unread` */
    gm_span unread;         /* read from the source, not yet used */
    gm_inflater *inflater;  /* NULL for plain input */
    gm_lookahead *ahead;    /* optional: the caller may lend one at any time */
    gm_framer piece_framer; /* for its pieces */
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

/* Opens a stream that is all zeros but for its source. */
GM_MUST_CHECK bool gm_stream_start(gm_stream *stream);

static inline bool gm_stream_is_plain_file(const gm_stream *stream) {
    return stream->source.size && !stream->inflater;
}

/* For a plain file without a lookahead. `offset` counts from where the stream began. */
bool gm_stream_seek(gm_stream *stream, uint64_t offset);

/* The rest is for feed.c, through which a stream is read. */

/* Reads past the lookahead, and within one member. That may give nothing, though more follows. */
size_t gm_stream_read_some(gm_stream *stream, char *to, size_t room);

/* Whether `wanted` bytes, at most a BGZF member, are in `unread`, after reading for them. */
bool gm_stream_has(gm_stream *stream, size_t wanted);

/* Notes a member that has begun. `bgzf_size` is 0 if it is not BGZF. */
void gm_note_member(gm_stream *stream, size_t bgzf_size);

/* Both fail the stream. The first returns false. */
bool gm_end_stream(gm_stream *stream, const char *damage);
void gm_end_corrupt(gm_stream *stream, gm_inflated verdict);
