#include "base/encoding.h"

#include <errno.h>

/* No byte of any encoding here takes more than this many in UTF-8 or UTF-32. */
enum { MOST_GROWTH = 4 };

static bool open_converter(gm_decoder *decoder, const char *to, const char *from, size_t unit) {
    decoder->handle = iconv_open(to, from);
    decoder->unit = (intptr_t)decoder->handle == -1 ? 0 : unit;
    return decoder->unit;
}

bool gm_decoder_open(gm_decoder *decoder, const char *encoding, size_t unit) {
    return open_converter(decoder, "UTF-8", encoding, unit);
}

void gm_decoder_close(gm_decoder *decoder) {
    if (decoder->unit)
        iconv_close(decoder->handle);
    decoder->unit = 0;
}

/* Converts up to the first fault, and returns its errno or 0. */
static int convert(const gm_decoder *decoder, gm_span *bytes, gm_buffer *to) {
    size_t left = gm_length(*bytes), room = MOST_GROWTH * left;
    char *in = (char *)bytes->at, *out = gm_room(to, room);
    if (!out) {
        bytes->at = bytes->end;
        return 0;
    }
    int fault = iconv(decoder->handle, &in, &left, &out, &room) == (size_t)-1 ? errno : 0;
    bytes->at = in;
    gm_advance_to(to, out);
    return fault;
}

void gm_decode(const gm_decoder *decoder, gm_span *bytes, bool is_last, gm_buffer *to) {
    for (int fault; (fault = convert(decoder, bytes, to)) != 0;) {
        if (fault == EINVAL && !is_last)
            return;
        gm_put_string(to, GM_REPLACEMENT);
        bytes->at = fault == EINVAL ? bytes->end : bytes->at + decoder->unit;
    }
}

static bool is_ascii(gm_span text) {
    uint8_t bits = 0;
    while (text.at < text.end)
        bits |= (uint8_t)*text.at++;
    return bits < 0x80;
}

gm_span gm_as_utf8(gm_span text, gm_buffer *store) {
    if (is_ascii(text))
        return text;
    /* Converting to UTF-32 finds where valid UTF-8 ends. The result itself is not needed. */
    gm_decoder checker, legacy = {0};
    gm_buffer discarded = {0};
    store->length = 0;
    store->failed |= !open_converter(&checker, "UTF-32LE", "UTF-8", 1);
    while (text.at < text.end && !store->failed) {
        const char *start = text.at;
        discarded.length = 0;
        bool is_stray = convert(&checker, &text, &discarded);
        gm_put_span(store, (gm_span){start, text.at});
        if (!is_stray)
            break;
        gm_span byte = {text.at, text.at + 1};
        text.at = byte.end;
        if (legacy.unit || gm_decoder_open(&legacy, "WINDOWS-1252", 1))
            gm_decode(&legacy, &byte, true, store);
        else
            gm_put_string(store, GM_REPLACEMENT);
    }
    store->failed |= discarded.failed;
    gm_buffer_free(&discarded);
    gm_decoder_close(&checker);
    gm_decoder_close(&legacy);
    return gm_contents(store);
}
