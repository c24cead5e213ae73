/* A syntax cuts text into records, and a record into fields. A dialect is a syntax with the details
 * that one file has. Each syntax is in syntax/, and detect/detect.c has the table of them.
 *
 * Finding records ("framing") can be the serial part of reading, so it does as little as it can,
 * and leaves what the records hold to the workers. */
#pragma once

#include "parse/json.h"

enum { GM_MAX_NESTING = 64, GM_TITLE_SIZE = 16 };

/* A separator is its character, ' ' for any run of white space, or one of these. */
enum {
    GM_NO_SEPARATOR = 0, /* in any syntax: the whole record is one field */
    GM_ANY_SEPARATOR = 1 /* white space, or one of , ; | : */
};

/* Where a row of column labels stands, such as `0,1,2`, which looks like a row of a grid. */
typedef enum gm_labels { GM_NO_LABELS, GM_LABELS_ONCE, GM_LABELS_ABOVE_EACH } gm_labels;

/* Bars at even distances, which cut each row into stacks of boxes. */
typedef struct gm_frame {
    int left;        /* the column of the left bar, whether or not it is drawn */
    unsigned pitch;  /* from one bar to the next */
    unsigned stacks; /* 0 for no frame */
} gm_frame;

/* Grids over several lines. */
typedef struct gm_blocks {
    unsigned side;      /* of most grids */
    unsigned inner_gap; /* this many empty lines may stand inside a grid */
    bool separated;     /* something stands between grids, so a missing row shows */
    bool empty_cells;   /* `,,,,,,,,` is a row */
    bool stroke_blanks; /* and so is `---------` */
    char title_mark;    /* the first byte of the grids' titles, or 0 */
    /* In a spreadsheet, a row without givens looks just like a gap. So gaps are counted: this many
     * such rows follow a title or the file's start, and this many follow a grid. */
    unsigned gap_above, gap_below;
    gm_labels labels;
    gm_frame frame;      /* only if cells are known by their columns, as spaces are blanks */
    bool has_candidates; /* a cell may be several digits side by side */
    bool has_sections;   /* only what stands under `[Puzzle]` is a record */
} gm_blocks;

/* What an item of a JSON document holds. */
typedef enum gm_item { GM_OTHER_ITEM, GM_SOLVED_ITEM, GM_PUZZLE_ITEM } gm_item;

/* Where in a JSON document the records are: in the arrays or the maps at one depth. Those have
 * names, and one name is known to hold records. The others may hold more, or ids, or solutions. */
typedef struct gm_document {
    unsigned depth; /* how many brackets enclose each record */
    char list[GM_MAX_NAME];
    gm_item holds;     /* in that list */
    bool is_only_list; /* the user has named it */
    bool has_objects;  /* for its items */
} gm_document;

typedef struct gm_dialect {
    const struct gm_syntax *syntax;
    char separator;
    unsigned fields;           /* how many a record has; 0 while that is unknown */
    bool is_literal;           /* only quotes hide a separator, however many fields that makes */
    bool keeps_spaces;         /* those around a field are part of it */
    bool is_keyed;             /* in JSON, a record is an entry of a map: `"id": value` */
    bool holds_lists;          /* a line is a list in brackets, so the limit of nesting applies */
    bool trusts_quotes;        /* whatever they hold; and `""` is a record */
    bool hash_is_data;         /* lines that begin with # are records, not comments */
    bool has_notes;            /* lines of words between the records are statistics or steps */
    char title[GM_TITLE_SIZE]; /* how the line starts that stands above each record, if one does */
    gm_blocks blocks;
    gm_document document;
} gm_dialect;

typedef struct gm_record {
    gm_span text;  /* without its last line end */
    uint64_t line; /* where it starts, from 1 */
    uint64_t id;   /* for the caller to fill in */
} gm_record;

/* What was not a record. */
typedef struct gm_skipped {
    uint64_t titles, headers, comments, notes;
} gm_skipped;

/* How far framing has come. Start with the dialect, `line` at 1, and the rest zero. */
typedef struct gm_framer {
    const gm_dialect *dialect;
    gm_span header;      /* skipped wherever it recurs, as it does in files joined end to end */
    unsigned grid_field; /* under that header, from 0 */
    uint64_t line;
    gm_skipped skipped;
    bool has_framed;   /* a record has been found */
    const char *error; /* set, for good, if the text cannot be framed further */

    /* In a JSON document. Without `look_at`, only the lists of the known name are read. */
    gm_item (*look_at)(const void *context, gm_span item);
    /* Optional: whether a member outside the records gives them rules. That stops the framing. */
    bool (*states_rules)(const void *context, gm_span name, gm_span value);
    bool has_met_rules; /* in the member `name` */
    const void *context;
    bool reads_all_lists; /* whatever their names and items */
    unsigned depth;
    uint64_t arrays;        /* a bit for each open bracket that is an array's */
    char name[GM_MAX_NAME]; /* of the member being read */
    bool is_in_records;

    /* Between blocks. */
    unsigned gap; /* rows without givens since the last title or grid */
    bool is_below_grid, is_below_labels;
    bool is_aside; /* in a section that holds no records */
} gm_framer;

typedef struct gm_field {
    gm_span text; /* as written, with its quotes */
    gm_span name; /* likewise; empty unless the record names it */
} gm_field;

/* A walk over one record's fields. */
typedef struct gm_fields {
    const gm_dialect *dialect;
    gm_span rest;
    bool has_begun, has_ended;
    bool is_loose, has_unmatched_bracket; /* see syntax/delimited.c */
} gm_fields;

/* How a file typed a field. */
typedef enum gm_field_type {
    GM_FIELD_ABSENT, /* or JSON's null */
    GM_FIELD_TEXT,   /* a JSON string, or any field of a file that has no types */
    GM_FIELD_JSON    /* any other JSON value, as it is written */
} gm_field_type;

typedef struct gm_syntax {
    const char *description; /* for the summary */
    /* As gm_next_record and gm_next_field. */
    bool (*next_record)(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record);
    bool (*next_field)(gm_fields *fields, gm_field *field);
    /* As gm_json_find. NULL unless records name their own fields. */
    bool (*find_named)(const gm_dialect *dialect, gm_span record, const char *path, unsigned levels,
                       gm_span *text);
    /* Appends a field's value, with quotes and escapes undone. */
    gm_field_type (*put_value)(gm_buffer *to, const gm_dialect *dialect, gm_span text);
    /* After the first record, framing depends on nothing that came before, so any thread can do it.
     */
    bool frames_from_any_record;
    bool has_preamble; /* titles and a header may stand above the first record */
    bool needs_a_gap;  /* an empty line must follow a record that is written back */
} gm_syntax;

/* A record a line, or more where quotes hold a line end: a plain list, CSV and their kin. */
extern const gm_syntax gm_delimited_syntax;
/* The same, but a record goes on until its brackets close: lists as programs print them. */
extern const gm_syntax gm_lists_syntax;
/* A JSON value a line; values over several lines; and the items of one document. */
extern const gm_syntax gm_json_lines_syntax, gm_json_values_syntax, gm_json_document_syntax;
/* A Sudoku over several lines; and any lines up to an empty one. */
extern const gm_syntax gm_blocks_syntax, gm_paragraphs_syntax;
/* Our own prompts, as plain text. */
extern const gm_syntax gm_prompts_syntax;
/* The games of an OpenSudoku file. */
extern const gm_syntax gm_xml_syntax;

/* Takes the next record off `text`, along with what precedes it. Returns false if there is no whole
 * record; what remains of `text` must then be offered again, with more behind it. `is_whole` says
 * that there is no more. */
static inline bool gm_next_record(gm_framer *framer, gm_span *text, bool is_whole,
                                  gm_record *record) {
    bool found =
        !framer->error && framer->dialect->syntax->next_record(framer, text, is_whole, record);
    framer->has_framed |= found;
    return found;
}

static inline gm_fields gm_fields_of(const gm_dialect *dialect, gm_span record) {
    return (gm_fields){.dialect = dialect, .rest = record};
}

bool gm_next_field(gm_fields *fields, gm_field *field);

/* The field with this index from 0. False if there is none. */
bool gm_field_at(const gm_dialect *dialect, gm_span record, size_t index, gm_span *text);
size_t gm_count_fields(const gm_dialect *dialect, gm_span record);

/* Whether a record's fields are JSON's members. */
static inline bool gm_has_members(const gm_dialect *dialect) {
    return dialect->separator && dialect->syntax->find_named;
}
