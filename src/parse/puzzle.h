/* From a record to a Sudoku grid, or to the reason why it is none. */
#pragma once

#include "grid/puzzle.h"
#include "parse/layout.h"
#include "parse/scan.h"

#define GM_DRAWN_JIGSAW                                                                            \
    "this is a jigsaw drawn with its borders, which is not read; write it as a jigsaw line"
#define GM_REGIONS_APART                                                                           \
    "a jigsaw's regions stand in a block of their own, which is not read; write it as a jigsaw "   \
    "line"

/* `:0000:x:GRID:111 311::` */
static inline bool gm_is_hodoku_line(const gm_layout *layout, gm_span record) {
    return layout->place.field == 3 && layout->dialect.separator == ':' &&
           gm_starts_with(record, ":");
}

/* The fast path, for a grid of this side in plain digits and dots, in a field of its own. Where it
 * returns true it agrees with gm_read_puzzle; where not, ask that. It overlooks rules beside the
 * grid. */
bool gm_read_plain(const gm_layout *layout, gm_span record, unsigned side, uint8_t *cells);

/* Returns false, and says why in `detail`, if the record is malformed. This reads the grid alone,
 * and no rules: parse/variant.h has the whole. */
bool gm_read_puzzle(const gm_layout *layout, gm_span record, gm_puzzle_store *puzzle,
                    char detail[GM_DETAIL_SIZE]);

/* The same for a grid that must have this side, such as the answer to a puzzle. It fills only the
 * cells. */
bool gm_read_grid_of_side(const gm_layout *layout, gm_span record, unsigned side,
                          gm_puzzle_store *grid, char detail[GM_DETAIL_SIZE]);

/* The first half of gm_read_puzzle, which needs no boards: the symbols of a record's grid, however
 * many they are. */
bool gm_record_symbols(const gm_layout *layout, gm_span record, gm_symbols *symbols,
                       char detail[GM_DETAIL_SIZE]);

/* Whether the symbols were one word of digits, which a spreadsheet takes for a number. */
bool gm_is_all_digits(const gm_symbols *symbols);

static inline const char *gm_plural(size_t count) {
    return count == 1 ? "" : "s";
}
