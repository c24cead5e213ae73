/* A window that slides over an input's text. Whatever the encoding and the line ends were, the
 * window holds UTF-8 (or the file's own bytes, if they were not Unicode) with LF or CRLF. */
#pragma once

#include "base/encoding.h"
#include "io/members.h"

typedef struct gm_encoding {
    const char *name; /* NULL for UTF-8 or ASCII with no mark */
    const char *iconv_name;
    uint8_t unit; /* bytes in a code unit */
} gm_encoding;

typedef struct gm_text {
    gm_stream stream; /* the input, or the member of it that is being read */
    gm_members members;
    gm_encoding encoding;
    gm_decoder decoder;
    gm_buffer undecoded;
    gm_buffer store;
    size_t start, end; /* the window in `store`; a last CR or two wait beyond it */
    bool has_lone_cr;
    bool ended;
} gm_text;

/* Unpacks what it can, and refuses other formats that are not text. Close the text whether or not
 * this succeeds. */
GM_MUST_CHECK bool gm_text_open(gm_text *text, const gm_input *input, const gm_hints *hints,
                                const volatile int *cancel, gm_failure *failure);
void gm_text_close(gm_text *text);

/* Starts afresh on the input's next member. Returns false on failure and if there is none. */
bool gm_text_next_member(gm_text *text);

/* Reads until the window holds `wanted` bytes or the text ends. Unless `may_wait`, it also stops
 * when a pipe is empty. Earlier spans of the window become invalid. */
void gm_text_fill(gm_text *text, size_t wanted, bool may_wait);

static inline gm_span gm_text_window(const gm_text *text) {
    return (gm_span){text->store.data + text->start, text->store.data + text->end};
}

/* Whether the window reaches the true end, so that an unfinished last line is a whole one. */
static inline bool gm_text_is_whole(const gm_text *text) {
    return text->ended && text->stream.intact;
}

/* Slides the window's start up to `upto`. */
static inline void gm_text_drop(gm_text *text, const char *upto) {
    text->start = (size_t)(upto - text->store.data);
}

/* Like gm_text_drop, but hands the bytes over in `keep`, without a copy where that is cheaper.
 * Returns where the window's old start is now, or NULL if memory ran out. */
const char *gm_text_take(gm_text *text, const char *upto, gm_buffer *keep);

/* As gm_piece_take_records, for the window and the next piece. Their text is handed over in `keep`,
 * and what follows it becomes the window. */
size_t gm_text_take_piece(gm_text *text, gm_framer *framer, gm_record *records, size_t wanted,
                          gm_buffer *keep);
