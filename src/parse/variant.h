/* From a record to a puzzle with all its rules: those in its field, beside it, and in the hints. */
#pragma once

#include "parse/puzzle.h"

/* As gm_read_puzzle, which it is for a record without rules. A rule that is unknown or ill-formed
 * makes the record malformed. */
bool gm_read_variant(const gm_layout *layout, gm_span record, gm_puzzle_store *puzzle,
                     char detail[GM_DETAIL_SIZE]);
