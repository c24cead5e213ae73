/* A piece of an input, which any thread can load and cut into records before its turn has come.
 *
 * Cutting it early is a guess: that a record starts after the piece's first line end. The reader
 * checks that when it gets there. If it holds, the reader takes the records over without looking at
 * their text, and if not, the piece is just more bytes. */
#pragma once

#include "base/buffer.h"
#include "io/bgzf.h"
#include "parse/syntax.h"

enum {
    /* A chunk's worth of typical puzzles, whose text and rows stay in a core's cache. */
    GM_PIECE = 3 * GM_BGZF_MEMBER,
    GM_PIECE_RECORDS = GM_PIECE / 64, /* pieces suit records no shorter than an 8x8 line */
    GM_HEADROOM = 4096 /* room before the text, for the start of the record that it begins in */
};

typedef struct gm_piece {
    /* The range of a file to be read. If `fd` is -1, the reader has brought the bytes itself. */
    int fd;
    uint64_t offset;
    size_t length;
    bool is_packed; /* the bytes are whole BGZF members, in `members`; if not, they are the text */
    gm_buffer members;

    gm_buffer store;
    gm_span text;        /* what has not been taken; it starts GM_HEADROOM bytes into `store` */
    gm_inflated verdict; /* GM_INFLATE_DONE, unless damage follows the text */
    bool is_short;       /* the damage is that the range could not be read whole, */
    int read_error;      /* for this errno, or 0 if the file ended */

    gm_framer framer; /* cuts the text, with lines from 0; without a dialect, nothing does */
    gm_span framed;   /* the whole lines that it has passed */
    size_t count;
    gm_record records[GM_PIECE_RECORDS];
} gm_piece;

/* Empties a piece for its next use. Returns false if memory ran out. */
bool gm_piece_clear(gm_piece *piece, const gm_framer *framer);

static inline char *gm_piece_start(const gm_piece *piece) {
    return piece->store.data + GM_HEADROOM;
}

/* Reads or inflates the text, and cuts it. */
void gm_piece_load(gm_piece *piece, gm_inflater *inflater);

/* If `before`, the text that `framer` has yet to pass, and the start of the piece are just one
 * record, this gives that and the piece's records, and moves the framer and the piece's text past
 * them. Otherwise, or if they are more than `wanted`, it returns 0 and moves nothing. */
size_t gm_piece_take_records(gm_piece *piece, gm_span before, gm_framer *framer, gm_record *records,
                             size_t wanted);
