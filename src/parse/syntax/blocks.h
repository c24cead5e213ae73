/* Grids over several lines, with or without rules and titles. A record holds its rules and
 * comments, but not its title. */
#pragma once

#include "parse/symbols.h"
#include "parse/syntax/lines.h"

typedef enum gm_line_kind {
    GM_LINE_EMPTY,
    GM_LINE_COMMENT,
    GM_LINE_RULE,
    GM_LINE_ROW,       /* a row of the file's usual side, perhaps a damaged one */
    GM_LINE_OTHER_ROW, /* a sound row of quite another side, or a title that looks like one */
    GM_LINE_GRID,      /* a whole grid, or what is left of one */
    GM_LINE_TEXT
} gm_line_kind;

/* Also scans the line into `symbols`, unless it is a rule. */
gm_line_kind gm_classify_line(const gm_blocks *blocks, gm_span line, gm_symbols *symbols);

/* Whether these `count` symbols run on like `012`, `123` or `ABC`, as far as the ninth. */
static inline bool gm_are_labels(const uint8_t *symbol, size_t count) {
    for (size_t i = 1; i < count && i < 9; i++)
        if (symbol[i] != symbol[0] + i)
            return false;
    return true;
}

/* Whether these symbols are a sound row of a grid with this side. */
bool gm_is_row(const gm_symbols *symbols, unsigned side);
