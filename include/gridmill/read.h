/* gridmill: the puzzles of any file that the command reads, in batches.
 *
 * Unlike the other functions, a reader keeps the `cancel` and `message` of its gm_parsing until it
 * is closed. It is for one thread at a time. */
#ifndef GRIDMILL_READ_H
#define GRIDMILL_READ_H

#include "gridmill/text.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gm_reader gm_reader;

/* Consecutive records: puzzles of one board and one kind, and any malformed ones among them. */
typedef struct gm_records {
    size_t size; /* sizeof(gm_records) in the library, which may add to its end */
    size_t count;
    uint64_t first_id; /* the file's records count from 1 */
    /* By record. */
    const uint64_t *lines;      /* where it starts */
    const char *const *reasons; /* why it is malformed; or NULL, and it is the next puzzle */
    const gm_string *fields;    /* all its carried fields in turn; an absent one has NULL bytes */
    /* The puzzles, as the functions for batches take them. */
    size_t puzzle_count;
    gm_spelling spelling;     /* with the boxes, for gm_options */
    const uint8_t *cells;     /* of pencilmarks, those with one candidate */
    const uint16_t *marks;    /* NULL unless they are 9x9 pencilmarks */
    const char *const *rules; /* NULL for plain Sudoku; else all of each one's, for `each_rules` */
} gm_records;

/* Opens a file, or standard input for "-", and detects whatever `known` leaves open. That may be
 * NULL. After an error `*reader` is NULL. */
GM_API gm_error gm_open_reader(const gm_parsing *known, const char *path, gm_reader **reader);

/* Reads the next records: at most `most`, unless that is 0. `*batch` is valid until the reader's
 * next call, and NULL at the end and after an error. A damaged file gives GM_ERROR_INPUT, after
 * every whole record before the damage. */
GM_API gm_error gm_read_batch(gm_reader *reader, size_t most, const gm_records **batch);

/* Takes NULL too. */
GM_API void gm_close_reader(gm_reader *reader);

#ifdef __cplusplus
}
#endif

#endif
