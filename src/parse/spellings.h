/* Cells in any spelling.
 *
 * Brackets, quotes, separators, rules, a leading `name =` and a trailing `# comment` are dropped.
 * If the words that remain are mostly single cells (`9`, `12`, `-1`, `7.0`, `null`, nothing between
 * two commas), each word is a cell. Otherwise each character is. */
#pragma once

#include "parse/symbols.h"

/* In cells, even with an empty one between each two boxes. */
enum { GM_LONGER_THAN_ROWS = 30 };

/* Adds to symbols that are empty. gm_scan_symbols is quicker. */
void gm_scan_loosely(gm_span text, gm_symbols *symbols);

/* As gm_take_folded, but it also undoes an escape of JSON. */
int gm_take_unescaped(gm_span *text);

/* Whether three letters stand in a row, none of them the blank `x`. */
bool gm_has_long_word(gm_span text);

/* Whether this is how JSON, Python, R or a database writes that there is no value. */
static inline bool gm_is_missing_word(gm_span text) {
    return gm_is_word(text, "null") || gm_is_word(text, "none") || gm_is_word(text, "nan") ||
           gm_is_word(text, "na");
}

/* Whether this is a number like 4.30021E+78, which a spreadsheet made of a long row of digits. */
bool gm_is_rounded_number(gm_span text);

/* Steps over a leading `name =`, `name:` or `name(`, as in a program's source. */
gm_span gm_without_assignment(gm_span text);
