/* Cutting text into records. This is the serial part of reading, so it does as little as it can:
 * it finds where records lie, and leaves what they hold to the workers. */
#ifndef GM_PARSE_FRAME_H
#define GM_PARSE_FRAME_H

#include "base/span.h"

enum { GM_MAX_NESTING = 64, GM_TITLE_SIZE = 16 };

typedef enum gm_framing_kind {
    GM_LINES,     /* a record a line, or more where a quoted field holds a line end */
    GM_BLOCKS,    /* a grid over several lines */
    GM_BRACKETS,  /* lines up to where their brackets close, or the items of a JSON document */
    GM_PARAGRAPHS /* lines up to an empty one */
} gm_framing_kind;

typedef struct gm_framing {
    gm_framing_kind kind;
    bool hash_is_data; /* lines that begin with # are records, not comments */

    /* GM_LINES */
    char title[GM_TITLE_SIZE]; /* how the line starts that stands above each record, if one does */

    /* GM_BLOCKS */
    unsigned side;      /* of most grids */
    unsigned inner_gap; /* this many empty lines may stand inside a grid */
    bool separated;     /* something stands between grids, so a missing row shows */
    bool empty_cells;   /* `,,,,,,,,` is a row */
    bool stroke_blanks; /* and so is `---------` */
    char title_mark;    /* the first byte of the grids' titles, or 0 */

    /* GM_BRACKETS */
    unsigned depth; /* how many brackets of the document enclose each record */
} gm_framing;

typedef struct gm_record {
    gm_span text;  /* without its last line end */
    uint64_t line; /* where it starts, from 1 */
    uint64_t id;   /* for the caller to fill in */
} gm_record;

/* Lines that were not records. */
typedef struct gm_skipped {
    uint64_t titles, headers, comments;
} gm_skipped;

/* Start with `line` at 1 and the rest zero. */
typedef struct gm_framer {
    gm_framing framing;
    gm_span header; /* skipped wherever it recurs, as it does in files joined end to end */
    uint64_t line;
    gm_skipped skipped;
    bool has_framed; /* a record has been found */
    unsigned depth;  /* in a JSON document: open brackets, and a bit for each that is an array */
    uint64_t arrays;
    const char *error; /* set, for good, if the text cannot be framed further */
} gm_framer;

/* Takes the next record off `text`, along with what precedes it. Returns false if there is no whole
 * record; what remains of `text` must then be offered again, with more behind it. `is_whole` says
 * that there is no more. */
bool gm_next_record(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record);

/* For the framers of each kind. */

/* Takes a line off `text`, unless it may be unfinished. */
static inline bool gm_take_whole_line(gm_span *text, bool is_whole, gm_span *line) {
    gm_span rest = *text;
    *line = gm_take_line(&rest);
    if (text->at == text->end || (!is_whole && rest.at[-1] != '\n'))
        return false;
    *text = rest;
    return true;
}

/* Nothing but white space, separators and empty quotes, as a spreadsheet writes an empty row. */
bool gm_is_empty_line(gm_span line);
bool gm_is_comment(gm_span line);

/* Whether a line is empty, a comment or the header, which it counts. */
bool gm_skip_line(gm_framer *framer, gm_span line);

#endif
