/* Rows, and the typed columns that read them. A column yields a value, and a sink spells it. */
#pragma once

#include "base/wide.h"
#include "grid/puzzle.h"
#include "gridmill/gridmill.h"
#include "io/source.h"
#include "parse/layout.h"

/* What a command knows of one record. Pointers are NULL where they do not apply. */
typedef struct gm_row {
    const gm_input *input;
    const gm_layout *layout;
    const gm_record *record;
    gm_status status;
    const char *detail;
    gm_puzzle puzzle;
    const uint8_t *solution;
    const uint8_t *answer;     /* the grid that is the command's main result */
    const gm_result *result;   /* what the row cost */
    const gm_result *search;   /* of its puzzle, if the command has solved that */
    struct gm_findings *found; /* for the columns that any command may have */

    const void *own; /* for the command's own columns */
} gm_row;

typedef enum gm_type {
    GM_TYPE_COUNT,
    GM_TYPE_TENTHS,     /* 72 is 7.2 */
    GM_TYPE_HUNDREDTHS, /* a real number, shown to two places */
    GM_TYPE_REAL,       /* shown to six digits; empty unless it is finite */
    GM_TYPE_NUMBER,     /* one that is spelled already */
    GM_TYPE_WORD,       /* our own, without a comma, a quote or a control character */
    GM_TYPE_PHRASE,     /* our own too, so no formula, but it may cite anything */
    GM_TYPE_TEXT,       /* someone else's */
    GM_TYPE_GRID,       /* with rules of its own, it is a constraint string */
    GM_TYPE_RULES,
    GM_TYPE_CARRIED /* a field of the input: text, unless that is JSON */
} gm_type;

static inline bool gm_is_numeric(gm_type type) {
    return type <= GM_TYPE_NUMBER;
}

/* The member to read is the one named after the column's type. */
typedef union gm_value {
    gm_wide as_COUNT;
    uint64_t as_TENTHS;
    double as_HUNDREDTHS, as_REAL;
    const char *as_NUMBER, *as_WORD, *as_PHRASE;
    gm_span as_TEXT;
    gm_puzzle as_GRID;
    const gm_rules *as_RULES;
} gm_value;

/* One of the words that a column may have, or NULL past the last. */
typedef const char *gm_choice_fn(size_t index);

typedef struct gm_column {
    const char *name;
    gm_type type;
    bool (*get)(const gm_row *row, gm_value *value); /* returns false if the row has no value */
    size_t carried;       /* in place of that: its index among the fields that the hints carry */
    uint32_t needs;       /* what must be in the row's findings */
    gm_choice_fn *choice; /* optional */
    bool is_ordered;      /* its choices rise */
    bool is_list;         /* a value has any number of them, with spaces between */

} gm_column;

/* Defines the column `variable`. `has_value` and `expression` may use `row`, and `own`, which is
 * the row's own part as an `own_type`. Most columns use one of the two short forms below. */
#define GM_DEFINE_COLUMN(linkage, variable, name, type, own_type, has_value, expression)           \
    static bool get_##variable(const gm_row *row, gm_value *value) {                               \
        __attribute__((unused)) const own_type *own = row->own;                                    \
        if (!(has_value))                                                                          \
            return false;                                                                          \
        value->as_##type = (expression);                                                           \
        return true;                                                                               \
    }                                                                                              \
    linkage const gm_column variable = {#name, GM_TYPE_##type, .get = get_##variable}

/* Defines NAME_column, which reads the row; or its own part, and is empty if there is none. */
#define GM_ROW_COLUMN(name, type, has_value, expression)                                           \
    GM_DEFINE_COLUMN(static, name##_column, name, type, void, has_value, expression)
#define GM_OWN_COLUMN(name, type, own_type, expression)                                            \
    GM_DEFINE_COLUMN(static, name##_column, name, type, own_type, own, expression)

static inline gm_puzzle gm_grid_in(const gm_row *row, const uint8_t *cells) {
    return (gm_puzzle){row->puzzle.board, .cells = cells};
}

/* The columns that several commands have. */
extern const gm_column gm_id_column, gm_file_column, gm_line_column, gm_status_column,
    gm_detail_column, gm_puzzle_column, gm_solution_column, gm_side_column, gm_clues_column,
    gm_rules_column, gm_time_ns_column;

#define GM_RECORD_COLUMNS                                                                          \
    &gm_id_column, &gm_file_column, &gm_line_column, &gm_status_column, &gm_detail_column
#define GM_PUZZLE_COLUMNS GM_RECORD_COLUMNS, &gm_puzzle_column, &gm_clues_column, &gm_rules_column
