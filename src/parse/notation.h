/* The ways in which a field may hold a grid, other than by spelling its cells and nothing else. A
 * file has one notation, and may have plain cells too in any of its records. */
#pragma once

#include "parse/scan.h"

/* In the order in which detection tries them. */
typedef enum gm_notation { GM_CELLS, GM_LINKS, GM_SOLO_IDS, GM_PROSE, GM_NOTATIONS } gm_notation;

/* For the summary: ", in a link". It is empty for plain cells. */
const char *gm_describe_notation(gm_notation notation);

/* A quick look at a file's beginning, which spares detection the notations that it cannot have. */
bool gm_may_hold_notation(gm_notation notation, gm_span text);

/* Whether a field can only be meant as a grid in this notation, however damaged it is. */
bool gm_is_in_notation(gm_notation notation, gm_span text);

/* As gm_scan_symbols. Returns NULL, or why the grid that the field has cannot be read. */
const char *gm_scan_field(gm_notation notation, gm_span text, gm_symbols *symbols);
