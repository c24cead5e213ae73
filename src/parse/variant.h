/* A record as a whole puzzle: its grid, its board, and any rules in its field or beside it. */
#pragma once

#include "grid/rules/reading.h"
#include "parse/puzzle.h"
#include "parse/variant_forms.h"

/* Returns false, and says why in `detail`, if the record is malformed. A rule that is unknown or
 * ill-formed makes it so. */
bool gm_read_variant(const gm_layout *layout, gm_span record, gm_puzzle_store *puzzle,
                     char detail[GM_DETAIL_SIZE]);

/* Whether a line can only be meant as a puzzle, whatever the layout of its file. */
bool gm_is_puzzle_by_itself(gm_span line);
