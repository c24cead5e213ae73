/* How one file spells its records. The file's beginning settles the syntax and the puzzle's field
 * (detect/). The boards here are only proposals, which each record may overrule. It is a plain
 * value. */
#pragma once

#include "grid/alphabet.h"
#include "parse/notation.h"
#include "parse/rule_words.h"
#include "parse/syntax.h"

enum { GM_MAX_KEY = GM_MAX_NAME, GM_MAX_PATH = 256, GM_MAX_CARRIED = 64, GM_DETAIL_SIZE = 200 };

/* What the records of a file are to hold. detect/content.c has a row for each. */
typedef enum gm_content { GM_PUZZLES, GM_MATRICES, GM_PREDICTIONS } gm_content;

/* What the user settled. All zeros leaves everything to detection. */
typedef struct gm_hints {
    const char *field;        /* a name, or a number from 1 */
    const char *answer_field; /* likewise */
    const char *key;          /* likewise: the field that names each record */
    const char *likely_key;   /* without `key`: look for an id, and of several take this one */
    gm_content content;
    bool wants_answers; /* look for stored solutions beside the puzzles */
    bool tries_boxless; /* set by detection, for a second look at a file */
    gm_shape box;
    gm_alphabet alphabet;
    const char *rules; /* that all the puzzles have, besides any of their own */
    size_t carried_count;
    const char *carried[GM_MAX_CARRIED]; /* fields to be copied to the output, as `field` */
} gm_hints;

/* The side that an alphabet in the hints is for, or 0. */
static inline unsigned gm_hinted_side(const gm_hints *hints) {
    return (unsigned)strnlen((const char *)hints->alphabet.symbol + 1, GM_MAX_SIDE);
}

/* Whether the user has said, with the short name `none`, that a file's fields add no rules. */
static inline bool gm_ignores_rule_fields(const gm_hints *hints) {
    return hints->rules && strcasestr(hints->rules, "none");
}

/* The sides without boxes at which bare cells count as a grid, a bit for each. There are none
 * unless the user speaks of such a board, since 25 or 49 characters are more often something else.
 */
uint32_t gm_boxless_sides(const gm_hints *hints);

/* Where in a record a grid is: by position, or in JSON by name. */
typedef struct gm_place {
    unsigned field; /* the first, from 0 */
    unsigned width; /* how many: one, one for each row, or one for each cell; 0 for no place */
    /* If not empty, this stands in for `field`. It and `levels` are as for gm_json_find. */
    char path[GM_MAX_PATH];
    unsigned levels;
    uint64_t spelling; /* a hash of the last name as it was written, for the fingerprint */
    bool is_searched;  /* in place of all that, each record is searched by its fields' names */
} gm_place;

/* A field that the hints carry. In JSON it is the shallowest of its name, down to `levels`. */
typedef struct gm_carried {
    unsigned field, levels;
} gm_carried;

enum { GM_MAX_KNOWN_FIELDS = 24, GM_MAX_PLAIN_VALUES = 16 };

/* A column, or a member that the first records have, with what its name says of rules. */
typedef struct gm_known_field {
    char name[GM_MAX_NAME / 2];
    uint8_t name_length;
    gm_bearing bearing;
    unsigned index; /* of a column */
} gm_known_field;

typedef struct gm_layout {
    const gm_hints *hints; /* the caller's, which must outlive the layout */
    gm_dialect dialect;
    gm_notation notation;
    gm_place place;
    gm_place answer; /* its width is 0 if there is none, or none was wanted */
    gm_place key;    /* likewise */
    char key_name[GM_MAX_NAME];

    /* For parse/beside.h. */
    bool minds_rules; /* unless the user says that the fields add none */
    bool has_header;
    uint64_t given_kinds;    /* a bit for each kind of rule that the hints give to all puzzles */
    gm_bearing most_bearing; /* of any column beside the grid */
    unsigned rules_field;    /* the first with rules during detection, for the fingerprint */
    size_t known_count;
    gm_known_field known[GM_MAX_KNOWN_FIELDS];
    size_t plain_count;
    uint64_t plain_values[GM_MAX_PLAIN_VALUES]; /* hashes of fields, such as "classic", that state
                                                   no rule */

    unsigned side;      /* of most grids */
    bool side_is_fixed; /* by --box or --side */
    /* Leading zeros get lost, so a grid of digits alone must have this many to be believed. Unless
     * the file's blank is 0, that holds only for grids with a 0 in them. */
    unsigned fewest_digits;
    uint32_t sides_too_short; /* a bit for each side that has fewer cells */
    bool blank_is_zero;
    bool mixes_blanks;               /* some grids have both dots and zeros for blanks */
    bool has_variants;               /* puzzles with rules of their own were met during detection */
    bool has_prompts;                /* and so were our own prompts */
    bool has_marks;                  /* pencilmarks were met during detection */
    uint32_t plain_sides;            /* a bit for each side that may take the fast path */
    uint32_t sides_seen;             /* for each met during detection */
    uint32_t boxless_sides;          /* for each without boxes at which bare cells are a grid */
    uint32_t late_sides;             /* for each that was looked at later */
    uint32_t sides_in_doubt;         /* and for each whose boxes could lie either way */
    gm_board board[GM_MAX_SIDE + 1]; /* by side */
    gm_carried carried[GM_MAX_CARRIED];
    uint64_t fingerprint; /* gm_layout_fingerprint, before any size that comes late */
} gm_layout;

/* Writes the reason into `detail`, and returns false. */
bool gm_refuse(char detail[GM_DETAIL_SIZE], const char *format, ...) GM_PRINTF(2);

/* The same layout, for reading the answers as grids. */
static inline gm_layout gm_layout_of_answers(const gm_layout *layout) {
    gm_layout answers = *layout;
    answers.place = layout->answer;
    answers.answer.width = 0;
    answers.minds_rules = false;
    return answers;
}

/* The part of a record that spells the grid. False if the record has no such part. */
bool gm_find_place(const gm_dialect *dialect, const gm_place *place, gm_span record, gm_span *text);

/* Appends the value of the field that the hints carry at `index`, with quotes and escapes undone.
 */
gm_field_type gm_put_carried(gm_buffer *to, const gm_layout *layout, const gm_hints *hints,
                             size_t index, gm_span record);

/* Likewise its key, if it has one. */
void gm_put_key(gm_buffer *to, const gm_layout *layout, gm_span record);

/* Whether a record has a stored answer, readable or not. An empty field or a null is none. */
bool gm_has_answer(const gm_layout *layout, gm_span record);

/* Whether the records of `later` would read the same among those of `first`. */
bool gm_layouts_mix(const gm_layout *first, const gm_layout *later);

/* Appends a record as it was read, so that a file of such reads back. */
void gm_put_record(gm_buffer *to, const gm_layout *layout, gm_span record);

/* Appends a description for the summary: "one grid a line, in field 2 of 4 (commas); 9x9". */
void gm_describe_layout(const gm_layout *layout, gm_buffer *to);

/* Changes whenever the same records would be read differently. Stored runs hold it, so for a file
 * that is read rightly it must never change. */
uint64_t gm_layout_fingerprint(const gm_layout *layout);
