/* The columns of a rating, and the grade, which other puzzles than plain 9x9 have too. */
#pragma once

#include "commands/columns/findings.h"

/* Chunks are small, since the puzzles behind a slow one can neither go to a free thread nor be
 * saved as done. */
enum { GM_RATED_CHUNK = 32 };

extern const gm_column gm_rating_column, gm_grade_column, *const gm_rating_columns[];

/* For gm_find_out. A row that has a receiver is rated anew. */
GM_MUST_CHECK bool gm_find_ratings(gm_worker *worker, gm_row *row, uint32_t needs);

/* Takes a whole rating that has been made already, without nested chains. */
void gm_adopt_rating(gm_findings *found, gm_rating rating);

/* Names the rater's version in a summary. */
void gm_tell_rater(gm_facts *facts);
