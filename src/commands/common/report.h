/* The invalid-grid report: a row for each clash, and for each malformed or unsolvable record. */
#pragma once

#include "table/sinks.h"

extern const gm_column *const gm_report_columns[];

/* Appends nothing for a record that is in order. */
void gm_report_row(gm_buffer *to, const gm_table *report, const gm_row *row);

/* "5 twice in box 3: r1c9 r3c8". The puzzle must have a clash. */
void gm_describe_first_clash(const gm_board *board, const uint8_t *puzzle,
                             char detail[GM_DETAIL_SIZE]);
