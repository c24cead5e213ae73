#include "parse/detect/content.h"

#include "parse/matrix.h"
#include "parse/prediction.h"
#include "parse/roles.h"
#include "parse/syntax/members.h"
#include "parse/variant.h"
#include "parse/variant_forms.h"

enum {
    SHORTEST_GRID = 15,   /* a 4x4 whose last cell is empty and has no separator after it */
    SHORTEST_DAMAGED = 40 /* longer than a date, a serial number or an MD5 */

};

static bool fits_an_alphabet(const gm_hints *hints, const gm_symbols *symbols, unsigned side) {
    if (gm_hinted_side(hints) != side)
        return gm_families_that_fit(symbols, side);
    uint8_t digit[256];
    gm_digits_of_symbols(&(gm_board){gm_any_shape_of_side(side), hints->alphabet}, digit);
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
           (gm_is_nearly_all(digits + blanks, count) || (side && 4 * blanks > count));
}

static gm_weight weigh_as_puzzle(const gm_hints *hints, gm_notation notation, gm_span text) {
    gm_variant_form form = gm_form_of_variant(text);
    /* A prompt yields to the puzzle's own field. Beside a model's answer it is no grid. */
    if (form == GM_PROMPT)
        return hints->content == GM_PUZZLES ? GM_CLASHING_GRID : GM_NO_GRID;
    if (form)
        return form == GM_UNREAD_LINK ? GM_DAMAGED_GRID : GM_OPEN_GRID;
    if (gm_is_rounded_number(text))
        return GM_DAMAGED_GRID;
    uint32_t boxless_sides = gm_boxless_sides(hints);
    if (gm_length(text) < SHORTEST_GRID && notation == GM_CELLS && !(boxless_sides >> 3 & 1))
        return GM_NO_GRID;
    gm_symbols symbols;
    if (gm_scan_field(notation, text, &symbols))
        return GM_DAMAGED_GRID;
    if (gm_are_marks(&symbols))
        return GM_OPEN_GRID;
    unsigned side = gm_settle_side_among(&symbols, boxless_sides);
    if (side && hints->content != GM_PREDICTIONS && gm_are_regions(symbols.symbol, side))
        return GM_NO_GRID;
    if (!side || !gm_is_evenly_grouped(&symbols, side) || !fits_an_alphabet(hints, &symbols, side))
        return is_damaged(&symbols, side) ? GM_DAMAGED_GRID : GM_NO_GRID;
    size_t strokes = 0;
    while (strokes < symbols.count && gm_is_one_of(symbols.symbol[strokes], "-_* "))
        strokes++;
    if (strokes == symbols.count)
        return GM_NO_GRID; /* the underline of a title */
    if (gm_is_full(&symbols, side))
        return GM_FULL_GRID;
    return gm_symbols_clash(&symbols, gm_any_shape_of_side(side)) ? GM_CLASHING_GRID : GM_OPEN_GRID;
}

/* No row of a grid of numbers is by chance a whole solved Sudoku, of 9x9 or more. */
static bool is_solved_sudoku(gm_span text) {
    gm_symbols symbols;
    if (gm_length(text) > GM_MAX_GRID_TEXT * 2)
        return false;
    gm_scan_symbols(text, &symbols);
    unsigned side = gm_settle_side(&symbols);
    for (size_t i = 0; i < symbols.count && side; i++)
        if (gm_is_blank(&symbols, symbols.symbol[i]))
            return false;
    return side >= 9 && !gm_symbols_clash(&symbols, gm_shape_of_side(side));
}

static gm_weight weigh_as_matrix(const gm_hints *hints, gm_notation notation, gm_span text) {
    if (gm_starts_nested_list(text))
        return GM_OPEN_GRID;
    /* Here the weights turn round: a solved Sudoku is what is wanted. */
    text = gm_unquoted(text);
    for (const char *at = text.at; at < text.end; at++)
        if (at - text.at > GM_MAX_CELLS || gm_is_one_of(*at, " \t\n,;"))
            return is_solved_sudoku(text) ? GM_OPEN_GRID : GM_NO_GRID;
    gm_weight weight = weigh_as_puzzle(hints, notation, text);
    return weight == GM_FULL_GRID ? GM_OPEN_GRID : weight ? GM_FULL_GRID : GM_NO_GRID;
}

static gm_weight weigh_predictions(const gm_hints *hints, const gm_dialect *dialect,
                                   const char *list, gm_span record) {
    static const gm_weight weights[] = {[GM_NO_RECORD] = GM_NO_GRID,
                                        [GM_POSSIBLE_RECORD] = GM_FULL_GRID,
                                        [GM_LIKELY_RECORD] = GM_OPEN_GRID};
    return weights[gm_judge_record(hints->field, dialect, gm_span_of(list),
                                   gm_entry_of(dialect, record))];
}

static bool is_puzzle(const gm_layout *layout, gm_span record, char detail[GM_DETAIL_SIZE]) {
    gm_puzzle_store puzzle;
    return gm_read_variant(layout, record, &puzzle, detail);
}

static bool is_matrix(const gm_layout *layout, gm_span record, char detail[GM_DETAIL_SIZE]) {
    gm_matrix matrix;
    gm_buffer cells = {0};
    bool is_read = gm_read_matrix(layout, record, &cells, &matrix, detail);
    gm_buffer_free(&cells);
    return is_read;
}

const gm_content_kind *gm_kind_of(const gm_hints *hints) {
    static const gm_content_kind kinds[] = {
        [GM_PUZZLES] = {.noun = "puzzle",
                        .option = "--field",
                        .is_name = gm_names_a_puzzle,
                        .weigh = weigh_as_puzzle,
                        .is_readable = is_puzzle,
                        .longest_record = 1 << 20,
                        .too_long = "a line or record is longer than the limit of 1 MiB"},
        [GM_MATRICES] = {.noun = "puzzle",
                         .option = "--field",
                         .is_name = gm_names_a_puzzle,
                         .weigh = weigh_as_matrix,
                         .is_readable = is_matrix,
                         .longest_record = 256 << 20,
                         .too_long = "a grid is longer than the limit of 256 MiB"},
        [GM_PREDICTIONS] = {.noun = "prediction",
                            .option = "--answer-field",
                            .is_name = gm_is_known_name,
                            .weigh = weigh_as_puzzle,
                            .is_free_text = true,
                            .weigh_record = weigh_predictions,
                            .is_one_record = gm_is_one_record,
                            .longest_record = 1 << 20,
                            .too_long = "a line or record is longer than the limit of 1 MiB"},
    };
    return &kinds[hints->content];
}
