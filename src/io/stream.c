#include "io/stream.h"

#include <stdlib.h>

#include "io/bgzf.h"

enum { STORE_SIZE = 1 << 17, FIXED_HEADER = 10, DEFLATE = 8 };
enum { HAS_HEADER_CRC = 2, HAS_EXTRA = 4, HAS_NAME = 8, HAS_COMMENT = 16, RESERVED_FLAGS = 0xe0 };

bool gm_stream_has(gm_stream *stream, size_t wanted) {
    size_t length = gm_length(stream->unread);
    if (length >= wanted)
        return true;
    memmove(stream->store, stream->unread.at, length);
    for (size_t got = 1; got && length < wanted; length += got)
        got = gm_source_read(&stream->source, stream->store + length, STORE_SIZE - length);
    stream->unread = (gm_span){stream->store, stream->store + length};
    return length >= wanted;
}

static bool at_gzip(gm_stream *stream) {
    return gm_stream_has(stream, 2) && gm_starts_with(stream->unread, "\x1f\x8b");
}

bool gm_stream_open(gm_stream *stream, const gm_input *input, const volatile int *cancel,
                    gm_failure *failure) {
    *stream = (gm_stream){0};
    return gm_source_open(&stream->source, input, cancel, failure) && gm_stream_start(stream);
}

bool gm_stream_start(gm_stream *stream) {
    gm_failure *failure = stream->source.failure;
    stream->store = malloc(STORE_SIZE);
    if (!stream->store)
        return gm_fail_memory(failure);
    stream->unread = (gm_span){stream->store, stream->store};
    /* The first byte alone is a gzip file cut very short. */
    if (at_gzip(stream) || (gm_length(stream->unread) == 1 && *stream->unread.at == '\x1f')) {
        if (!gm_codec_name())
            return gm_fail(failure,
                           "%s is gzip data, and this gridmill was built without zlib; install "
                           "zlib1g-dev and build again, or unpack it with `gzip -d FILE`",
                           stream->source.name);
        stream->inflater = gm_inflater_new();
        if (!stream->inflater)
            return gm_fail_memory(failure);
    }
    return !gm_has_failed(failure);
}

void gm_stream_close(gm_stream *stream) {
    if (stream->ahead)
        gm_lookahead_clear(stream->ahead);
    gm_source_close(&stream->source);
    gm_inflater_free(stream->inflater);
    free(stream->store);
    stream->inflater = NULL;
    stream->store = NULL;
}

bool gm_stream_seek(gm_stream *stream, uint64_t offset) {
    stream->unread.at = stream->unread.end;
    stream->ended = stream->intact = false;
    return gm_source_seek(&stream->source, stream->source.start + offset);
}

bool gm_end_stream(gm_stream *stream, const char *damage) {
    stream->ended = true;
    return gm_fail(stream->source.failure, "%s: %s", stream->source.name, damage);
}

static bool end_cut_short(gm_stream *stream) {
    return gm_end_stream(stream, "the gzip data is cut short; fetch or copy the file again");
}

static bool skip(gm_stream *stream, size_t length) {
    if (!gm_stream_has(stream, length))
        return false;
    stream->unread.at += length;
    return true;
}

static bool skip_string(gm_stream *stream) {
    while (gm_stream_has(stream, 1))
        if (!*stream->unread.at++)
            return true;
    return false;
}

static bool skip_extra_field(gm_stream *stream) {
    if (!gm_stream_has(stream, 2))
        return false;
    const uint8_t *length = (const uint8_t *)stream->unread.at;
    return skip(stream, 2 + (size_t)(length[0] | length[1] << 8));
}

void gm_note_member(gm_stream *stream, size_t bgzf_size) {
    stream->is_bgzf |= bgzf_size != 0;
    stream->needs_end_marker = bgzf_size > gm_length(gm_bgzf_end_marker());
}

/* Done here because ISA-L rejects a good header that straddles two buffers. */
static bool read_header(gm_stream *stream) {
    if (!gm_stream_has(stream, GM_BGZF_HEADER))
        return end_cut_short(stream); /* no member is shorter */
    uint8_t flags = (uint8_t)stream->unread.at[3];
    if (stream->unread.at[2] != DEFLATE || flags & RESERVED_FLAGS)
        return gm_end_stream(stream, "a gzip header is corrupt");
    gm_note_member(stream, gm_bgzf_member_size(stream->unread));
    stream->unread.at += FIXED_HEADER;
    if ((flags & HAS_EXTRA && !skip_extra_field(stream)) ||
        (flags & HAS_NAME && !skip_string(stream)) ||
        (flags & HAS_COMMENT && !skip_string(stream)) ||
        (flags & HAS_HEADER_CRC && !skip(stream, 2)))
        return end_cut_short(stream);
    gm_inflater_start(stream->inflater);
    stream->in_member = true;
    return true;
}

/* Moves on to the next member, or ends the stream. */
static bool next_member(gm_stream *stream) {
    if (at_gzip(stream))
        return read_header(stream);
    if (gm_length(stream->unread) == 1 && *stream->unread.at == '\x1f')
        return end_cut_short(stream);
    /* Tapes and some copying tools pad with zeros, which gzip itself accepts. */
    while (gm_stream_has(stream, 1) && !*stream->unread.at)
        stream->unread.at++;
    bool garbage = gm_length(stream->unread) != 0;
    if (stream->needs_end_marker)
        return gm_end_stream(stream, garbage ? "a BGZF block is corrupt"
                                             : "the BGZF end marker is missing, so the file is cut "
                                               "short; fetch or copy it again");
    stream->ended = true;
    stream->intact = !gm_has_failed(stream->source.failure);
    return garbage && gm_end_stream(stream, "trailing garbage follows the gzip data");
}

void gm_end_corrupt(gm_stream *stream, gm_inflated verdict) {
    gm_failure *failure = stream->source.failure;
    failure->taints_rows |= !gm_has_failed(failure);
    gm_end_stream(stream, verdict == GM_INFLATE_MISMATCH
                              ? "the gzip data is corrupt (its CRC or length does not match), so "
                                "rows already written from it may be wrong"
                              : "the gzip data is corrupt, so the last rows from it may be wrong");
}

static size_t inflate_some(gm_stream *stream, char *to, size_t room) {
    char *at = to;
    if (!stream->in_member && !next_member(stream))
        return 0;
    gm_inflated state = gm_inflate(stream->inflater, &stream->unread, &at, to + room);
    if (state == GM_INFLATE_DONE)
        stream->in_member = false;
    else if (state != GM_INFLATE_MORE)
        gm_end_corrupt(stream, state);
    else if (at == to && !gm_stream_has(stream, 1))
        end_cut_short(stream);
    return (size_t)(at - to);
}

static size_t read_plain(gm_stream *stream, char *to, size_t room) {
    size_t length = gm_length(stream->unread) < room ? gm_length(stream->unread) : room;
    memcpy(to, stream->unread.at, length);
    stream->unread.at += length;
    if (!length) {
        length = gm_source_read(&stream->source, to, room);
        stream->ended = !length;
        stream->intact = stream->ended && !gm_has_failed(stream->source.failure);
    }
    return length;
}

size_t gm_stream_read_some(gm_stream *stream, char *to, size_t room) {
    return stream->inflater ? inflate_some(stream, to, room) : read_plain(stream, to, room);
}
