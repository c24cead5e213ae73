/* Grids over several lines, with or without rules and titles. A record holds its rules and
 * comments, but not its title. */
#pragma once

#include "parse/syntax/lines.h"
#include "parse/syntax/rows.h"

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

/* Whether a line such as `[State]` begins a section. `*is_aside` says that it is not `[Puzzle]`. */
bool gm_is_section(gm_span line, bool *is_aside);
