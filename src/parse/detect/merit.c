#include "grid/validate.h"
#include "parse/detect/steps.h"
#include "parse/matrix.h"

enum { SHORTEST_DAMAGED = 40 };

static bool is_blank(const gm_symbols *symbols, uint8_t symbol) {
    return gm_may_be_blank(symbol) && (symbols->count < 24 * 24 || (symbol | 0x20) != 'x');
}

bool gm_number_symbols(const gm_symbols *symbols, gm_shape shape, uint8_t *cells) {
    uint8_t digit[256] = {0}, digits = 0;
    for (size_t i = 0; i < gm_cells(shape); i++) {
        uint8_t symbol = symbols->symbol[i];
        if (!digit[symbol] && !is_blank(symbols, symbol)) {
            if (digits == gm_side(shape))
                return false;
            digit[symbol] = ++digits;
        }
        cells[i] = digit[symbol];
    }
    return true;
}

static bool symbols_clash(const gm_symbols *symbols, gm_shape shape) {
    uint8_t cells[GM_MAX_CELLS];
    return !gm_number_symbols(symbols, shape, cells) || gm_has_clash(shape, cells);
}

static bool fits_an_alphabet(const gm_hints *hints, const gm_symbols *symbols, unsigned side) {
    if (gm_hinted_side(hints) != side)
        return gm_families_that_fit(symbols, side);
    uint8_t digit[256];
    gm_digits_of_symbols(&(gm_board){gm_shape_of_side(side), hints->alphabet}, digit);
    for (size_t i = 0; i < symbols->count; i++)
        if (digit[symbols->symbol[i]] == GM_NO_DIGIT)
            return false;
    return true;
}

/* One long word of digits and blanks, or with the length and the dots of a grid. */
static bool is_damaged(const gm_symbols *symbols, unsigned side) {
    size_t count = symbols->count < GM_MAX_SYMBOLS ? symbols->count : GM_MAX_SYMBOLS;
    size_t digits = 0, blanks = 0;
    for (size_t i = 0; i < count; i++) {
        blanks += gm_may_be_blank(symbols->symbol[i]);
        digits += symbols->symbol[i] >= '1' && symbols->symbol[i] <= '9';
    }
    return symbols->words == 1 && count >= SHORTEST_DAMAGED && blanks && digits &&
           (10 * (digits + blanks) >= 9 * count || (side && 4 * blanks > count));
}

static gm_merit merit_as_puzzle(const gm_hints *hints, gm_span text) {
    if (gm_is_rounded_number(text))
        return GM_DAMAGED_GRID;
    if (gm_length(text) < 15)
        return GM_NO_GRID;
    gm_symbols symbols;
    gm_scan_symbols(text, &symbols);
    if (gm_are_marks(&symbols))
        return GM_OPEN_GRID;
    unsigned side = gm_settle_side(&symbols);
    if (!side || !gm_is_evenly_grouped(&symbols, side) || !fits_an_alphabet(hints, &symbols, side))
        return is_damaged(&symbols, side) ? GM_DAMAGED_GRID : GM_NO_GRID;
    size_t blanks = 0, zeros = 0, strokes = 0;
    for (size_t i = 0; i < symbols.count; i++) {
        blanks += is_blank(&symbols, symbols.symbol[i]);
        zeros += symbols.symbol[i] == '0';
        strokes += gm_is_one_of(symbols.symbol[i], "-_* ");
    }
    if (strokes == symbols.count)
        return GM_NO_GRID; /* the underline of a title */
    if (!blanks || (side > 9 && blanks == side && zeros == side))
        return GM_FULL_GRID;
    return symbols_clash(&symbols, gm_shape_of_side(side)) ? GM_CLASHING_GRID : GM_OPEN_GRID;
}

/* No row of a grid of numbers is by chance a whole solved Sudoku, of 9x9 or more. */
static bool is_solved_sudoku(gm_span text) {
    gm_symbols symbols;
    if (gm_length(text) > GM_MAX_GRID_TEXT * 2)
        return false;
    gm_scan_symbols(text, &symbols);
    unsigned side = gm_settle_side(&symbols);
    for (size_t i = 0; i < symbols.count && side; i++)
        if (is_blank(&symbols, symbols.symbol[i]))
            return false;
    return side >= 9 && !symbols_clash(&symbols, gm_shape_of_side(side));
}

gm_merit gm_merit_of(const gm_hints *hints, gm_span text) {
    if (hints->content == GM_PUZZLES)
        return merit_as_puzzle(hints, text);
    if (gm_starts_nested_list(text))
        return GM_OPEN_GRID;
    /* Here the weights turn round: a solved Sudoku is what is wanted. */
    text = gm_unquoted(text);
    for (const char *at = text.at; at < text.end; at++)
        if (at - text.at > GM_MAX_CELLS || gm_is_one_of(*at, " \t\n,;"))
            return is_solved_sudoku(text) ? GM_OPEN_GRID : GM_NO_GRID;
    gm_merit merit = merit_as_puzzle(hints, text);
    return merit == GM_FULL_GRID ? GM_OPEN_GRID : merit ? GM_FULL_GRID : GM_NO_GRID;
}

gm_merit gm_merit_at(const gm_hints *hints, const gm_place *place, gm_span record) {
    gm_span text;
    return gm_find_place(place, record, &text) ? gm_merit_of(hints, text) : GM_NO_GRID;
}
