/* The invalid-grid report: a row for each clash, and for each malformed or unsolvable record. */
#ifndef GM_JOBS_REPORT_H
#define GM_JOBS_REPORT_H

#include "jobs/table.h"

#define GM_REPORT_HEADER "id,file,line,status,unit,index,digit,cells,detail,text\n"

/* Appends nothing for a record that is in order. */
void gm_report_row(gm_buffer *to, const gm_row *row);

/* "5 twice in box 3: r1c9 r3c8". The puzzle must have a clash. */
void gm_describe_first_clash(const gm_board *board, const uint8_t *puzzle,
                             char detail[GM_DETAIL_SIZE]);

#endif
