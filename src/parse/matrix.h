/* From a record to a rectangle of integers: nested lists, rows on lines, or a solved Sudoku. */
#pragma once

#include "parse/layout.h"

typedef struct gm_matrix {
    size_t rows, cols;
    const int32_t *cells;
} gm_matrix;

/* The cells go to `store`. Returns false if the record is malformed, and says where in `detail`;
 * or if the store failed. */
bool gm_read_matrix(const gm_layout *layout, gm_span record, gm_buffer *store, gm_matrix *matrix,
                    char detail[GM_DETAIL_SIZE]);

/* Whether a text starts like a list of lists of values. It need not be complete. */
bool gm_starts_nested_list(gm_span text);
