/* What the files of this folder share while a document is turned into constraint strings. */
#pragma once

#include "grid/rules/reading.h"
#include "parse/json.h"

/* The arguments of `%.*s` for the start of a text. */
#define GM_FP_CITED(text) (int)(gm_length(text) < 30 ? gm_length(text) : 30), (text).at

/* What is known of a cell. The dots are those between it and the next cell. */
enum {
    GM_FP_DOT_RIGHT = 1,
    GM_FP_DOT_BELOW = 2,
    GM_FP_SHADED = 4,        /* by the setter */
    GM_FP_MAY_BE_SHADED = 8, /* a rule accounts for that */
    GM_FP_IN_ADD_ON = 16,
    GM_FP_MAXIMUM = 32,
    GM_FP_MINIMUM = 64
};

/* Cells are numbered in reading order on the board with a border round it, where clues stand. */
enum { GM_FP_PITCH = GM_MAX_SIDE + 2, GM_FP_PLACES = GM_FP_PITCH * GM_FP_PITCH };

typedef struct gm_fp_cells {
    size_t count;
    int at[GM_MAX_CELLS];
} gm_fp_cells;

typedef struct gm_translation {
    gm_rule_reader *reader;
    gm_span json;
    int side;
    gm_span key;     /* of the member that is being read */
    gm_buffer rules; /* written, and not yet read */
    uint8_t flags[GM_FP_PLACES];
    bool has_values, has_givens;
    bool is_nonconsecutive, has_dots, has_other_ratios, has_other_differences,
        has_cells_in_no_region;

    /* The hashes of the lines that add-ons' rules have. */
    size_t line_count;
    uint64_t lines[GM_MOST_OUTER_RULES];
} gm_translation;

/* An item of a key's list; or one of its lines, if it has `lines`. */
typedef struct gm_fp_item {
    const struct gm_fp_key *key;
    gm_span json;
    gm_span value;     /* without quotes; empty if it has none */
    gm_fp_cells cells; /* its `cell`, its `cells`, or the line */
} gm_fp_item;

/* A row of the table in keys.c. */
typedef struct gm_fp_key {
    const char *name;
    const char *members; /* that an item may have; the first gives its cells. NULL for a switch. */
    bool (*write)(gm_translation *it, const gm_fp_item *item);
    const char *rule;  /* for `write` */
    const char *words; /* of parse/rule_words.c, which the rule accounts for beyond its kind's */
    bool is_add_on;    /* the editor lacks it, so a drawing comes with it */
    uint8_t marks;     /* flags for its cells, which all get them before any is written */
    bool is_outside;   /* its cell is in the border */
} gm_fp_key;

/* keys.c */

const gm_fp_key *gm_fp_key_named(gm_span name);

/* Writes what holds between neighbours without a mark. It comes after all the marks. */
bool gm_fp_write_negatives(gm_translation *it);

/* translation.c */

static inline int gm_fp_cell(int row, int column) {
    return row * GM_FP_PITCH + column;
}

bool gm_fp_is_inside(const gm_translation *it, int cell);

/* Names the key in the fault, and returns false. */
bool gm_fp_refuse(gm_translation *it, const char *format, ...) GM_PRINTF(2);

/* A member's value; empty if there is none, or if it is null. */
gm_span gm_fp_member(gm_span object, const char *name);

/* Whether a value is false, null, or an empty string or list. */
bool gm_fp_is_unset(gm_span value);

/* Whether a name is among words with spaces between them. */
bool gm_fp_is_among(gm_span name, const char *words);

bool gm_fp_read_number(gm_translation *it, gm_span value, int least, int most, int *number);

/* Puts the digits inside a list, each after this character. */
bool gm_fp_put_digits(gm_translation *it, gm_span items, char before);

/* Reads "R1C2", or a list of such. They may be in the border. */
bool gm_fp_read_cells(gm_translation *it, gm_span value, gm_fp_cells *cells);

/* A row or a column, from 1, as a constraint string spells it. */
char gm_fp_spell_line(int line);

/* Writes `~R1C2`. */
void gm_fp_put_cell(gm_translation *it, int cell);

/* Hands what has been written to the rule reader. */
bool gm_fp_flush(gm_translation *it);
