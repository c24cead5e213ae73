/* From a prompt of words/prompt.h back to its puzzle. */
#pragma once

#include "grid/rules/reading.h"
#include "words/prompt.h"

/* Whether a text is meant as such a prompt or holds one, however it was edited. Both marks have a
 * comma and a w, and looking for those spares most texts the search. */
static inline bool gm_has_marks_of_prompt(gm_span text) {
    return gm_length(text) >= strlen(GM_PROMPT_FIRST_MARK) && gm_find_char(text, ',') &&
           gm_find_char(text, 'w') &&
           (gm_contains(text, GM_PROMPT_FIRST_MARK) || gm_contains(text, GM_PROMPT_LAST_MARK));
}

/* Empty lines, and white space at the ends of lines, do not count. With any other change to what
 * gm_put_prompt writes for some puzzle, this returns false and says why in the fault. */
bool gm_read_prompt(gm_span text, gm_puzzle_store *puzzle, char fault[GM_REASON_SIZE]);
