/* The fields that hold one of our own prompts (words/prompt.h): as text, or in the turns of a chat.
 */
#pragma once

#include "parse/puzzle.h"

/* These return false, and say why in the fault, if the record is malformed. */

bool gm_read_prompt_field(const gm_layout *layout, gm_span field, gm_puzzle_store *puzzle,
                          char fault[GM_DETAIL_SIZE]);

/* For a prompt beside the puzzle's own field, whose quotes are those of `syntax`. It takes the
 * puzzle's place, since it also tells the boxes, but must have the same grid and all the puzzle's
 * rules. */
bool gm_adopt_prompt_field(const gm_layout *layout, const gm_syntax *syntax, gm_span field,
                           gm_puzzle_store *puzzle, char fault[GM_DETAIL_SIZE]);
