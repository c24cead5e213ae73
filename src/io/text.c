#include "io/text.h"

#include "io/feed.h"
#include "io/foreign.h"

enum { SMALLEST_READ = 1 << 14, LARGEST_READ = 1 << 24 };

/* Without a mark, wide text shows by the zeros in its first character. */
static gm_encoding recognise(gm_span beginning, size_t *mark_length) {
    static const struct {
        const char *mark, *zeros;
        size_t length;
        gm_encoding encoding;
    } known[] = {
        {"\xff\xfe\0\0", "x000", 4, {"UTF-32", "UTF-32LE", 4}},
        {"\0\0\xfe\xff", "000x", 4, {"UTF-32", "UTF-32BE", 4}},
        {"\xff\xfe", "x0x0", 2, {"UTF-16", "UTF-16LE", 2}},
        {"\xfe\xff", "0x0x", 2, {"UTF-16", "UTF-16BE", 2}},
        {"\xef\xbb\xbf", "", 3, {"UTF-8 with a BOM", NULL, 1}},
    };
    char zeros[5] = "????";
    for (size_t i = 0; i < 4 && i < gm_length(beginning); i++)
        zeros[i] = beginning.at[i] ? 'x' : '0';
    for (size_t i = 0; i < GM_COUNT(known); i++) {
        bool marked = gm_length(beginning) >= known[i].length &&
                      memcmp(beginning.at, known[i].mark, known[i].length) == 0;
        *mark_length = marked ? known[i].length : 0;
        if (marked || strcmp(zeros, known[i].zeros) == 0)
            return known[i].encoding;
    }
    return (gm_encoding){NULL, NULL, 1};
}

/* Moves the whole characters from `undecoded` to the store. */
static void decode(gm_text *text) {
    gm_span raw = gm_contents(&text->undecoded);
    gm_decode(&text->decoder, &raw, text->ended, &text->store);
    memmove(text->undecoded.data, raw.at, gm_length(raw));
    text->undecoded.length = gm_length(raw);
}

/* Turns each lone CR into LF and lets the new text into the window. CR CR LF, which Windows makes
 * of a CRLF written in text mode, is one line end. */
static void normalize_line_ends(gm_text *text) {
    char *data = text->store.data;
    size_t length = text->store.length;
    for (char *cr; (cr = memchr(data + text->end, '\r', length - text->end)) != NULL;) {
        gm_span after = {cr + 1, data + length};
        after.at += gm_starts_with(after, "\r");
        if (after.at == after.end && !text->ended) {
            text->end = (size_t)(cr - data);
            return;
        }
        if (!gm_starts_with(after, "\n")) {
            *cr = '\n';
            text->has_lone_cr = true;
        }
        text->end = (size_t)(cr + 1 - data);
    }
    text->end = length;
}

static void read_into(gm_text *text, gm_buffer *buffer, size_t wanted) {
    char *to = gm_room(buffer, wanted);
    size_t got = to ? gm_stream_read(&text->stream, to, wanted) : 0;
    buffer->length += got;
    text->ended = !got;
}

static bool check_memory(gm_text *text) {
    if (!text->store.failed && !text->undecoded.failed)
        return true;
    text->ended = true;
    text->stream.intact = false;
    return gm_fail_memory(text->stream.source.failure);
}

/* Reads the stream's first bytes into `undecoded`, entering packages until it meets something else.
 * If they hold nothing else, the text ends. */
static bool reach_content(gm_text *text) {
    for (;;) {
        text->ended = false;
        text->undecoded.length = 0;
        while (!text->ended && text->undecoded.length < GM_SIGNATURE_BYTES)
            read_into(text, &text->undecoded, GM_SIGNATURE_BYTES);
        gm_span beginning = gm_contents(&text->undecoded);
        const gm_package_format *format = gm_package_format_of(beginning);
        if (!format)
            return true;
        text->ended = true;
        text->undecoded.length = 0;
        if (!gm_enter_package(&text->members, &text->stream, format, beginning) ||
            !gm_open_next_member(&text->members, &text->stream))
            return !gm_has_failed(text->stream.source.failure);
    }
}

static bool begin(gm_text *text) {
    gm_failure *failure = text->stream.source.failure;
    if (!reach_content(text))
        return false;
    if (!gm_room(&text->store, SMALLEST_READ) || text->undecoded.failed)
        return gm_fail_memory(failure);
    gm_span beginning = gm_contents(&text->undecoded);
    const char *foreign = gm_foreign_format(beginning);
    if (!foreign && gm_stream_is_plain_file(&text->stream))
        foreign = gm_foreign_ending(&text->stream.source);
    if (foreign)
        return gm_fail(failure, "%s is %s", text->stream.source.name, foreign);

    size_t mark_length;
    text->encoding = recognise(beginning, &mark_length);
    if (text->encoding.unit > 1 &&
        !gm_decoder_open(&text->decoder, text->encoding.iconv_name, text->encoding.unit))
        return gm_fail_system(failure, "convert from", text->encoding.iconv_name);
    text->undecoded.length -= mark_length;
    memmove(text->undecoded.data, beginning.at + mark_length, text->undecoded.length);
    if (text->encoding.unit > 1)
        decode(text);
    else
        gm_put_span(&text->store, gm_contents(&text->undecoded));
    normalize_line_ends(text);
    return check_memory(text);
}

bool gm_text_open(gm_text *text, const gm_input *input, const gm_hints *hints,
                  const volatile int *cancel, gm_failure *failure) {
    *text = (gm_text){.members.hints = hints};
    return gm_stream_open(&text->stream, input, cancel, failure) && begin(text);
}

bool gm_text_next_member(gm_text *text) {
    gm_lookahead *ahead = text->stream.ahead;
    text->ended = true;
    text->start = text->end = text->store.length = 0;
    if (!gm_open_next_member(&text->members, &text->stream))
        return false;
    gm_decoder_close(&text->decoder);
    text->has_lone_cr = false;
    bool has_begun = begin(text) && text->members.innermost;
    text->stream.ahead = ahead;
    text->ended |= !has_begun;
    return has_begun;
}

void gm_text_close(gm_text *text) {
    gm_members_close(&text->members, &text->stream);
    gm_decoder_close(&text->decoder);
    gm_buffer_free(&text->undecoded);
    gm_buffer_free(&text->store);
}

/* Makes `store` hold what the text's store holds from the window's start on. */
static void restart_in(gm_text *text, gm_buffer store) {
    store.length = text->store.length - text->start;
    memmove(store.data, text->store.data + text->start, store.length);
    text->store = store;
    text->end -= text->start;
    text->start = 0;
}

void gm_text_fill(gm_text *text, size_t wanted, bool may_wait) {
    while (!text->ended && text->end - text->start < wanted &&
           (may_wait || gm_source_is_ready(&text->stream.source))) {
        if (text->start)
            restart_in(text, text->store);
        size_t missing = wanted - text->end;
        /* Whole pieces, so that the next one's records can be taken as they are. */
        size_t least = text->stream.ahead ? GM_PIECE : SMALLEST_READ;
        missing = missing < least ? least : missing;
        missing = missing > LARGEST_READ ? LARGEST_READ : missing;
        if (text->encoding.unit > 1) {
            read_into(text, &text->undecoded, missing);
            decode(text);
        } else {
            read_into(text, &text->store, missing);
        }
        normalize_line_ends(text);
        check_memory(text);
    }
}

size_t gm_text_take_piece(gm_text *text, gm_framer *framer, gm_record *records, size_t wanted,
                          gm_buffer *keep) {
    gm_span before = {gm_text_window(text).at, gm_contents(&text->store).end};
    gm_piece *piece = text->ended ? NULL : gm_stream_next_piece(&text->stream);
    size_t count = piece ? gm_piece_take_records(piece, before, framer, records, wanted) : 0;
    if (!count)
        return 0;
    text->start = text->end = text->store.length = 0;
    gm_put_span(&text->store, piece->text);
    piece->text.at = piece->text.end;
    normalize_line_ends(text);
    check_memory(text);
    gm_buffer full = piece->store;
    piece->store = *keep;
    *keep = full;
    return count;
}

const char *gm_text_take(gm_text *text, const char *upto, gm_buffer *keep) {
    gm_span taken = {gm_text_window(text).at, upto};
    gm_text_drop(text, upto);
    size_t left = text->store.length - text->start;
    if (!gm_array(keep, left < gm_length(taken) ? left : gm_length(taken), 1))
        return NULL;
    if (left >= gm_length(taken)) {
        gm_put_span(keep, taken);
        return keep->data;
    }
    gm_buffer full = text->store;
    restart_in(text, *keep);
    *keep = full;
    return taken.at;
}
