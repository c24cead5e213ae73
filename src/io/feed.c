#include "io/feed.h"

#include <errno.h>

static uint64_t offset_of_unread(const gm_stream *stream) {
    return stream->source.start + stream->source.consumed - gm_length(stream->unread);
}

/* Each assign_ function fills in a piece, and returns whether there was any to be had. Whatever
 * they leave, such as a file's last bytes or damage, is read once the lookahead is empty. */

static bool assign_range(gm_stream *stream, gm_piece *piece, size_t length) {
    piece->fd = stream->source.fd;
    piece->offset = offset_of_unread(stream);
    piece->length = length;
    if (!length || !gm_source_seek(&stream->source, piece->offset + length))
        return false;
    stream->unread.at = stream->unread.end;
    return true;
}

/* Of a file's members it reads only the two ends, which hold their sizes. */
static bool assign_file_members(gm_stream *stream, gm_piece *piece) {
    char ends[GM_BGZF_HEADER + GM_BGZF_TRAILER];
    gm_span member = {ends, ends + sizeof ends};
    uint64_t start = offset_of_unread(stream);
    size_t length = 0, room = GM_PIECE, last_size = 0;
    while (length < GM_PIECE &&
           gm_source_peek(&stream->source, start + length, ends, GM_BGZF_HEADER)) {
        size_t size = gm_bgzf_member_size(member);
        if (size < sizeof ends ||
            !gm_source_peek(&stream->source, start + length + size - GM_BGZF_TRAILER,
                            ends + GM_BGZF_HEADER, GM_BGZF_TRAILER) ||
            gm_bgzf_text_size(member) > room)
            break;
        room -= gm_bgzf_text_size(member);
        length += last_size = size;
    }
    if (!gm_room(&piece->members, length) || !assign_range(stream, piece, length))
        return false;
    gm_note_member(stream, last_size);
    return piece->is_packed = true;
}

static bool assign_piped_members(gm_stream *stream, gm_piece *piece) {
    size_t room = GM_PIECE;
    while (piece->members.length < GM_PIECE && gm_source_is_ready(&stream->source) &&
           gm_stream_has(stream, GM_BGZF_HEADER)) {
        size_t size = gm_bgzf_member_size(stream->unread);
        if (size < GM_BGZF_HEADER + GM_BGZF_TRAILER || !gm_stream_has(stream, size))
            break;
        gm_span member = {stream->unread.at, stream->unread.at + size};
        if (gm_bgzf_text_size(member) > room || !gm_room(&piece->members, size))
            break;
        room -= gm_bgzf_text_size(member);
        gm_note_member(stream, size);
        gm_put_span(&piece->members, member);
        stream->unread.at = member.end;
    }
    return piece->is_packed = piece->members.length;
}

/* Ordinary gzip and packages can only be unpacked in order, which leaves just the cutting to
 * others. */
static bool assign_text(gm_stream *stream, gm_piece *piece) {
    size_t length = 0;
    while (!stream->source.may_block && !stream->ended && length < GM_PIECE)
        length += gm_stream_read_some(stream, gm_piece_start(piece) + length, GM_PIECE - length);
    piece->text.end += length;
    return length;
}

static bool assign(gm_stream *stream, gm_piece *piece) {
    if (stream->source.unpack || (stream->inflater && !stream->is_bgzf))
        return assign_text(stream, piece);
    if (!stream->inflater)
        return assign_range(stream, piece, GM_PIECE);
    return !stream->in_member &&
           (stream->source.may_block ? assign_piped_members : assign_file_members)(stream, piece);
}

static void end_at_piece(gm_stream *stream, const gm_piece *piece) {
    gm_lookahead_clear(stream->ahead);
    stream->ended = true;
    errno = piece->read_error;
    if (piece->read_error)
        gm_fail_system(stream->source.failure, "read", stream->source.name);
    else if (piece->is_short)
        gm_end_stream(stream, "the file became shorter while it was being read");
    else
        gm_end_corrupt(stream, piece->verdict);
}

gm_piece *gm_stream_next_piece(gm_stream *stream) {
    gm_lookahead *ahead = stream->ahead;
    for (gm_piece *piece; ahead;) {
        while (!stream->ended &&
               (piece = gm_lookahead_spare(ahead, &stream->piece_framer)) != NULL &&
               assign(stream, piece))
            gm_lookahead_add(ahead);
        piece = gm_lookahead_oldest(ahead, stream->inflater);
        if (!piece || gm_length(piece->text))
            return piece;
        if (piece->verdict == GM_INFLATE_DONE)
            gm_lookahead_drop(ahead);
        else
            end_at_piece(stream, piece);
    }
    return NULL;
}

size_t gm_stream_read(gm_stream *stream, char *to, size_t room) {
    size_t length = 0;
    while (!length) {
        gm_piece *piece = gm_stream_next_piece(stream);
        if (piece) {
            length = gm_length(piece->text) < room ? gm_length(piece->text) : room;
            gm_take_bytes(&piece->text, to, length);
        } else if (stream->ended) {
            break;
        } else {
            length = gm_stream_read_some(stream, to, room);
        }
    }
    return length;
}
