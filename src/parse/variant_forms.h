/* Telling a puzzle with rules from a plain grid, by its look alone. One that is ill-formed still
 * has its form, so that it is reported and never read as something else. */
#pragma once

#include "base/span.h"

typedef enum gm_variant_form {
    GM_NO_VARIANT,
    GM_CONSTRAINT_STRING, /* .Cage~3~R1C1~R1C2, perhaps in a link to ISS */
    GM_LONG_KILLER,       /* 3x3::k: and a number for each cell */
    GM_SHORT_KILLER,      /* a sum or an arrow for each cell */
    GM_JIGSAW_LINE,       /* the givens, and then a label for each cell */
    GM_FPUZZLES,          /* the JSON of f-puzzles, perhaps packed in a link */
    GM_PROMPT,            /* one of our own, perhaps in a chat */
    GM_UNREAD_LINK,       /* a short link to such a puzzle, or one with SudokuPad's drawings */
    GM_UNREAD_VARIANT     /* one that gm_name_unread_variant knows */
} gm_variant_form;

/* The field may have quotes, and the escapes of JSON. */
gm_variant_form gm_form_of_variant(gm_span field);

/* Whether that is GM_PROMPT, however the prompt was edited. */
bool gm_is_prompt(gm_span field);

/* What a field is, if it is a variant in a notation that is not read; else NULL. */
const char *gm_name_unread_variant(gm_span field);

/* The parameter `q` of a link, still percent-encoded; any other text as it is. */
gm_span gm_without_link(gm_span text);

/* As gm_take_unescaped, but it also undoes a link's percent-encoding. */
int gm_take_decoded(gm_span *text);

/* Whether a label for each cell marks out regions. A solution has as many of each, but never two
 * side by side; and a puzzle has far more of its blank. */
bool gm_are_regions(const uint8_t *labels, unsigned side);

/* Whether lines of one length have their bars in ever other columns, as in a drawn jigsaw. */
bool gm_is_drawn_jigsaw(gm_span lines);
