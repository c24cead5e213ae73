/* A test of a row, such as `rating >= 7.2`. It sees a value as a table would spell it. */
#pragma once

#include "base/number.h"
#include "table/table.h"

typedef enum gm_comparison {
    GM_AT_MOST,
    GM_AT_LEAST,
    GM_UNEQUAL,
    GM_LESS,
    GM_MORE,
    GM_EXACTLY,
    GM_HAS
} gm_comparison;

typedef struct gm_test {
    size_t column; /* in its table */
    gm_comparison comparison;
    gm_span value; /* with a NUL after it */
    bool is_number;
    gm_numeral number;
    size_t rank;    /* among the column's choices, if it has those */
    uint32_t needs; /* for the caller */
} gm_test;

/* Reads `COLUMN OP VALUE`, and adds the column to the table. */
GM_MUST_CHECK bool gm_read_test(gm_test *test, const char *text, gm_table *table,
                                const gm_column *const *known, gm_arena *arena,
                                gm_failure *failure);

/* An empty value passes no test. `store` is room for the value. */
bool gm_passes(const gm_test *test, const gm_table *table, const gm_row *row, gm_buffer *store);

/* The order of two values of a column: by its choices, as numbers, as grades, or else as text.
 * Numbers come before text, and empty values last. */
int gm_compare_values(const gm_column *column, gm_span a, gm_span b);
