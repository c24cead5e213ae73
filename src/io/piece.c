#include "io/piece.h"

#include <errno.h>
#include <unistd.h>

bool gm_piece_clear(gm_piece *piece, const gm_framer *framer) {
    /* A byte more, so that a member with too much text shows. */
    if (!gm_array(&piece->store, GM_HEADROOM + GM_PIECE + 1, 1))
        return false;
    piece->members.length = piece->count = 0;
    piece->fd = -1;
    piece->text = (gm_span){gm_piece_start(piece), gm_piece_start(piece)};
    piece->verdict = GM_INFLATE_DONE;
    piece->is_packed = piece->is_short = false;
    piece->read_error = 0;
    piece->framer = *framer;
    return true;
}

/* Returns how many bytes it got. */
static size_t read_range(gm_piece *piece, char *to) {
    size_t length = 0;
    while (length < piece->length && !piece->is_short) {
        ssize_t got =
            pread(piece->fd, to + length, piece->length - length, (off_t)(piece->offset + length));
        if (got > 0) {
            length += (size_t)got;
        } else if (!got || errno != EINTR) {
            piece->is_short = true;
            piece->read_error = got ? errno : 0;
        }
    }
    return length;
}

static void inflate_members(gm_piece *piece, gm_inflater *inflater) {
    char *end = gm_piece_start(piece);
    const char *limit = end + GM_PIECE + 1;
    gm_span rest = gm_contents(&piece->members);
    while (rest.at < rest.end && piece->verdict == GM_INFLATE_DONE) {
        size_t size = gm_bgzf_member_size(rest);
        if (size < GM_BGZF_HEADER || size > gm_length(rest)) {
            piece->verdict = GM_INFLATE_CORRUPT; /* the file has changed since the reader looked */
            break;
        }
        gm_span packed = {rest.at + GM_BGZF_HEADER, rest.at + size};
        rest.at = packed.end;
        gm_inflater_start(inflater);
        piece->verdict = gm_inflate(inflater, &packed, &end, limit);
        if (piece->verdict == GM_INFLATE_MORE ||
            (piece->verdict == GM_INFLATE_DONE && gm_length(packed)))
            piece->verdict = GM_INFLATE_CORRUPT; /* it is not as long as its header says */
    }
    piece->text.end = end;
}

/* Such lines are cut only once text.c has normalized their ends. */
static bool has_lone_cr(gm_span lines) {
    for (; (lines.at = gm_find_char(lines, '\r')) != NULL; lines.at++)
        if (lines.at + 1 < lines.end && lines.at[1] != '\n')
            return true;
    return false;
}

static void frame(gm_piece *piece) {
    const char *newline = gm_find_char(piece->text, '\n');
    if (!newline || has_lone_cr(piece->text))
        return;
    gm_span rest = {newline + 1, piece->text.end};
    size_t count = 0;
    while (count + 1 < GM_PIECE_RECORDS &&
           gm_next_record(&piece->framer, &rest, false, &piece->records[count]))
        count++;
    piece->framed = (gm_span){newline + 1, rest.at};
    piece->count = piece->framer.error ? 0 : count;
}

void gm_piece_load(gm_piece *piece, gm_inflater *inflater) {
    if (piece->fd >= 0 && piece->is_packed)
        piece->members.length = read_range(piece, piece->members.data);
    else if (piece->fd >= 0)
        piece->text.end += read_range(piece, gm_piece_start(piece));
    if (piece->is_packed)
        inflate_members(piece, inflater);
    if (piece->is_short)
        piece->verdict = GM_INFLATE_CORRUPT;
    if (piece->framer.dialect && piece->verdict == GM_INFLATE_DONE)
        frame(piece);
}

size_t gm_piece_take_records(gm_piece *piece, gm_span before, gm_framer *framer, gm_record *records,
                             size_t wanted) {
    if (!piece->count || piece->count >= wanted || gm_length(before) > GM_HEADROOM ||
        piece->text.at != gm_piece_start(piece))
        return 0;
    gm_span joined = {
        memcpy(gm_piece_start(piece) - gm_length(before), before.at, gm_length(before)),
        piece->framed.at};
    gm_framer past = *framer;
    if (has_lone_cr(joined) || !gm_next_record(&past, &joined, false, records) || gm_length(joined))
        return 0;
    for (size_t i = 0; i < piece->count; i++)
        records[i + 1] = (gm_record){piece->records[i].text, past.line + piece->records[i].line, 0};
    past.line += piece->framer.line;
    past.skipped.titles += piece->framer.skipped.titles;
    past.skipped.headers += piece->framer.skipped.headers;
    past.skipped.comments += piece->framer.skipped.comments;
    past.skipped.notes += piece->framer.skipped.notes;
    *framer = past;
    piece->text.at = piece->framed.end;
    return piece->count + 1;
}
