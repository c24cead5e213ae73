#include "parse/puzzle.h"

#include <stdio.h>

#include "base/unicode.h"
#include "grid/units.h"
#include "parse/alphabets.h"
#include "parse/csv.h"
#include "parse/plain.h"
#include "parse/syntax/blocks.h"
#include "parse/syntax/members.h"
#include "parse/variant_forms.h"

static bool starts_with_field(gm_span rest, size_t length, char separator) {
    return gm_length(rest) == length ||
           (gm_length(rest) > length && rest.at[length] == separator && separator >= '\t');
}

/* A grid of digits alone may be a longer one that has lost its leading zeros. */
static inline bool decode_field(const gm_layout *layout, const char *text, unsigned side,
                                uint8_t *cells) {
    size_t count = (size_t)side * side;
    return (side == 9 || !(layout->sides_too_short >> side & 1) || memchr(text, '.', count)) &&
           gm_decode_plain(text, side, cells);
}

/* For a grid that only short words precede, so that no field needs a closer look. */
static inline __attribute__((always_inline)) bool
read_early_field(const gm_layout *layout, gm_span text, unsigned side, uint8_t *cells) {
    const gm_dialect *dialect = &layout->dialect;
    return !gm_has_members(dialect) &&
           gm_csv_skip_plain_fields(&text, dialect->separator, layout->place.field) &&
           starts_with_field(text, (size_t)side * side, dialect->separator) &&
           decode_field(layout, text.at, side, cells);
}

static __attribute__((noinline)) bool read_any_field(const gm_layout *layout, gm_span record,
                                                     unsigned side, uint8_t *cells) {
    size_t count = (size_t)side * side;
    gm_span text = record;
    if (side != 9 && read_early_field(layout, record, side, cells))
        return true;
    if (!gm_find_place(&layout->dialect, &layout->place, record, &text))
        return false;
    bool is_quoted = gm_length(text) == count + 2 && *text.at == '"' && text.end[-1] == '"';
    return (is_quoted || gm_length(text) == count) &&
           decode_field(layout, text.at + is_quoted, side, cells);
}

/* With the side a constant, the usual 9x9 is six vectors in a row, with no loop and no call. */
bool gm_read_plain(const gm_layout *layout, gm_span record, unsigned side, uint8_t *cells) {
    return layout->plain_sides >> side & 1 && !gm_is_hodoku_line(layout, record) &&
           ((side == 9 && read_early_field(layout, record, 9, cells)) ||
            read_any_field(layout, record, side, cells));
}

static bool next_row(const gm_blocks *blocks, gm_span *block, gm_symbols *row) {
    while (block->at < block->end)
        if (gm_classify_line(blocks, gm_take_line(block), row) > GM_LINE_RULE)
            return true;
    return false;
}

/* A 9x9 with the same labels above and beside it has the size of a 10x10, but cannot be one: the
 * first label would stand twice in a box. This takes the labels off such a block. */
static bool read_labelled(const gm_blocks *blocks, gm_span block, gm_symbols *symbols) {
    gm_symbols top, row;
    if (!next_row(blocks, &block, &top) || top.count < 9 || top.count > 10)
        return false;
    const uint8_t *labels = top.symbol + top.count - 9; /* the corner may be empty */
    *symbols = (gm_symbols){.count = 81, .words = 81, .per_word = 1};
    for (size_t i = 0; i < 9; i++) {
        if (!next_row(blocks, &block, &row) || !gm_symbols_fit(&row, 10) ||
            row.symbol[0] != labels[i])
            return false;
        memcpy(symbols->symbol + 9 * i, row.symbol + 1, 9);
    }
    return gm_are_labels(labels, 9);
}

/* Joins a block's rows, and returns whether they are `side` rows of `side` cells. */
static bool join_rows(const gm_blocks *blocks, gm_span block, size_t side, gm_symbols *symbols,
                      char detail[GM_DETAIL_SIZE]) {
    gm_symbols row;
    size_t rows = 0;
    bool is_sound = true;
    gm_set_cells(symbols, side * side);
    for (; next_row(blocks, &block, &row); rows++) {
        if (is_sound && !gm_symbols_fit(&row, side))
            is_sound = gm_refuse(detail, "row %zu has %zu cell%s, expected %zu", rows + 1,
                                 row.count, gm_plural(row.count), side);
        if (is_sound && rows < side)
            memcpy(symbols->symbol + rows * side, row.symbol, side);
    }
    return rows == side ? is_sound
                        : gm_refuse(detail, "%zu row%s, expected %zu", rows, gm_plural(rows), side);
}

static bool has_candidates(gm_span block) {
    while (block.at < block.end) {
        gm_candidates row = gm_scan_candidates(gm_take_line(&block));
        if (row.count == 9 && row.open && !row.odd)
            return true;
    }
    return false;
}

/* Spells a grid of candidates as pencilmarks. */
static bool join_candidates(const gm_blocks *blocks, gm_span block, gm_symbols *symbols,
                            char detail[GM_DETAIL_SIZE]) {
    size_t rows = 0;
    for (gm_symbols unused; block.at < block.end;) {
        gm_span line = gm_take_line(&block);
        if (gm_classify_line(blocks, line, &unused) <= GM_LINE_RULE || ++rows > 9)
            continue;
        gm_candidates row = gm_scan_candidates(line);
        if (row.count != 9)
            return gm_refuse(detail, "row %zu has %zu cell%s, expected 9", rows, row.count,
                             gm_plural(row.count));
        if (row.odd)
            return gm_refuse(detail, "row %zu has a cell that is not different digits from 1 to 9",
                             rows);
        for (size_t i = 0; i < 81; i++)
            symbols->symbol[81 * (rows - 1) + i] =
                (uint8_t)(row.cell[i / 9] >> i % 9 & 1 ? '1' + i % 9 : '.');
    }
    gm_set_cells(symbols, GM_MAX_SYMBOLS);
    return rows == 9 || gm_refuse(detail, "%zu row%s, expected 9", rows, gm_plural(rows));
}

static bool block_symbols(const gm_layout *layout, gm_span block, gm_symbols *symbols,
                          char detail[GM_DETAIL_SIZE]) {
    const gm_blocks *blocks = &layout->dialect.blocks;
    if (gm_starts_with(block, "|") && gm_is_drawn_jigsaw(block))
        return gm_refuse(detail, GM_DRAWN_JIGSAW);
    if (blocks->has_candidates && has_candidates(block))
        return join_candidates(blocks, block, symbols, detail);
    /* Most blocks have the file's side, and one pass will do. Ten rows may be a labelled 9x9. */
    if (blocks->side != 10 && join_rows(blocks, block, blocks->side, symbols, detail))
        return true;
    gm_symbols row;
    size_t rows = 0, first_length = 0;
    for (gm_span rest = block; next_row(blocks, &rest, &row);)
        first_length = rows++ ? first_length : row.count;
    if (rows == 1 && first_length > GM_MAX_SIDE) {
        gm_scan_symbols(block, symbols);
        return true;
    }
    if (rows == 10 && read_labelled(blocks, block, symbols))
        return true;
    size_t side = rows == first_length && gm_side(gm_shape_of_side(rows)) ? rows : blocks->side;
    return join_rows(blocks, block, side, symbols, detail);
}

static bool refuse_missing_field(const gm_layout *layout, gm_span record, char *detail) {
    const gm_place *place = &layout->place;
    size_t fields = gm_count_fields(&layout->dialect, record), expected = layout->dialect.fields;
    if (*place->path && gm_has_second_object(record))
        return gm_refuse(detail, "two JSON objects share a line");
    if (*place->path)
        return gm_refuse(detail, "no JSON member \"%s\"", place->path);
    return gm_refuse(detail, "%zu field%s, expected %zu", fields, gm_plural(fields),
                     expected > place->field ? expected : place->field + 1);
}

bool gm_record_symbols(const gm_layout *layout, gm_span record, gm_symbols *symbols,
                       char detail[GM_DETAIL_SIZE]) {
    gm_span text;
    symbols->box = (gm_shape){0};
    if (layout->dialect.syntax == &gm_blocks_syntax)
        return block_symbols(layout, record, symbols, detail);
    if (!gm_find_place(&layout->dialect, &layout->place, record, &text))
        return refuse_missing_field(layout, record, detail);
    if (gm_length(text) > 1 && gm_is_one_of(text.at[1], " ,;\t") && gm_scan_plain(text, symbols))
        return true;
    if (gm_form_of_variant(text))
        return gm_refuse(detail, "this is a puzzle with rules, and no plain grid");
    if (gm_is_rounded_number(text))
        return gm_refuse(detail, "a spreadsheet rounded this grid to a number like 4.3E+78 and the "
                                 "digits are gone; go back to the original and import it as text");
    const char *damage = gm_scan_field(layout->notation, text, symbols);
    return !damage || gm_refuse(detail, "%s", damage);
}

bool gm_is_all_digits(const gm_symbols *symbols) {
    for (size_t i = 0; i < symbols->count && i < GM_MAX_SYMBOLS; i++)
        if (!gm_is_digit(symbols->symbol[i]))
            return false;
    return symbols->words == 1;
}

static bool is_short_number(const gm_layout *layout, const gm_symbols *symbols) {
    unsigned side = gm_side_of_cells(symbols->count);
    return (side ? layout->sides_too_short >> side & 1 : symbols->count < layout->fewest_digits) &&
           gm_is_all_digits(symbols) &&
           (layout->blank_is_zero || memchr(symbols->symbol, '0', symbols->count));
}

static bool refuse_length(const gm_layout *layout, const gm_symbols *symbols, char *detail) {
    size_t count = symbols->count;
    if (!count && layout->notation != GM_CELLS)
        return gm_refuse(detail, "the field holds no puzzle");
    unsigned expected = layout->side * layout->side, side = gm_side_of_cells(count);
    bool is_number = is_short_number(layout, symbols);
    expected = is_number ? layout->fewest_digits : expected;
    bool has_lost_zeros = is_number && symbols->symbol[0] != '0' && 2 * count > expected;
    char advice[GM_DETAIL_SIZE] = "";
    gm_shape other = gm_shape_of_side(side);
    if (side && !layout->side_is_fixed)
        snprintf(advice, sizeof advice, " (to read %ux%u grids, give --box %ux%u)", side, side,
                 other.box_rows, other.box_cols);
    else if (!layout->sides_seen && !layout->boxless_sides && !side &&
             gm_any_side_of_cells(count) > GM_MIN_SIDE)
        strcpy(advice, " (for a Latin square, give --rules latin)");
    return gm_refuse(
        detail, "%zu cell%s, expected %u%s%s", count, gm_plural(count), expected,
        has_lost_zeros ? ": leading zeros were probably lost; export the column as text" : "",
        advice);
}

static bool decode_marks(const gm_symbols *symbols, gm_puzzle_store *puzzle, char *detail) {
    memset(puzzle->marks, 0, sizeof puzzle->marks);
    for (size_t i = 0; i < symbols->count; i++) {
        if (!gm_is_mark(symbols->symbol[i], i))
            return gm_refuse(detail, "pencilmark %zu of r%zuc%zu must be %zu or a dot", i % 9 + 1,
                             i / 81 + 1, i / 9 % 9 + 1, i % 9 + 1);
        puzzle->marks[i / 9] |= (uint16_t)((symbols->symbol[i] > '0') << i % 9);
    }
    puzzle->board = (gm_board){{3, 3}, gm_usual_alphabet(GM_FROM_ONE, 9, false)};
    gm_givens_of_marks(puzzle->marks, puzzle->cells);
    return true;
}

/* HoDoKu's field after the grid lists deleted candidates, each as digit, row and column. Those
 * that a filled cell rules out are gone without being listed. */
static bool delete_candidates(const gm_layout *layout, gm_span record, gm_puzzle_store *puzzle,
                              char *detail) {
    gm_span list;
    if (!gm_is_hodoku_line(layout, record) ||
        !gm_field_at(&layout->dialect, record, layout->place.field + 1, &list) ||
        !gm_length(list = gm_trim(list)) || gm_find_any(list, ' ', ' ', ' ') != list.at + 3)
        return true;
    unsigned in_row[9] = {0}, in_column[9] = {0}, in_box[3][3] = {{0}};
    for (size_t cell = 0; cell < 81; cell++) {
        unsigned given = 1U << puzzle->cells[cell] >> 1;
        puzzle->marks[cell] = (uint16_t)(given ? given : 0x1ff);
        in_row[cell / 9] |= given;
        in_column[cell % 9] |= given;
        in_box[cell / 27][cell % 9 / 3] |= given;
    }
    while (gm_length(list)) {
        gm_span word = gm_take_word(&list);
        uint64_t number;
        if (gm_length(word) != 3 || !gm_read_count(word, &number) || gm_find_char(word, '0'))
            return gm_refuse(detail,
                             "HoDoKu's deleted candidates are each a digit, a row and a column");
        puzzle->marks[9 * (number / 10 % 10 - 1) + number % 10 - 1] &=
            (uint16_t) ~(1U << (number / 100 - 1));
    }
    gm_givens_of_marks(puzzle->marks, puzzle->cells);
    for (size_t cell = 0; cell < 81; cell++)
        if (!puzzle->cells[cell])
            puzzle->marks[cell] &= (uint16_t) ~(in_row[cell / 9] | in_column[cell % 9] |
                                                in_box[cell / 27][cell % 9 / 3]);
    return puzzle->has_marks = true;
}

bool gm_read_puzzle(const gm_layout *layout, gm_span record, gm_puzzle_store *puzzle,
                    char detail[GM_DETAIL_SIZE]) {
    gm_symbols symbols;
    symbols.count = 0;
    puzzle->rules = NULL;
    puzzle->states_boxes = false;
    if (!gm_record_symbols(layout, record, &symbols, detail))
        return false;
    puzzle->has_marks =
        symbols.count == GM_MAX_SYMBOLS && (layout->side == 9 || !layout->side_is_fixed);
    if (puzzle->has_marks)
        return decode_marks(&symbols, puzzle, detail);
    unsigned side = gm_settle_side_among(&symbols, layout->boxless_sides);
    if (!side || (layout->side_is_fixed && side != layout->side) ||
        is_short_number(layout, &symbols))
        return refuse_length(layout, &symbols, detail);
    if (!gm_is_evenly_grouped(&symbols, side))
        return gm_refuse(detail, "%zu cells, but not in rows of %u", symbols.count, side);
    if (layout->dialect.syntax == &gm_blocks_syntax && gm_are_regions(symbols.symbol, side))
        return gm_refuse(detail, GM_REGIONS_APART);

    gm_board *board = &puzzle->board;
    *board = layout->board[side];
    puzzle->states_boxes = symbols.box.box_rows;
    if (puzzle->states_boxes && layout->side_is_fixed &&
        symbols.box.box_rows != board->shape.box_rows)
        return gm_refuse(detail, "it has %ux%u boxes, but --box or --side says %ux%u",
                         symbols.box.box_rows, symbols.box.box_cols, board->shape.box_rows,
                         board->shape.box_cols);
    board->shape = puzzle->states_boxes ? symbols.box : board->shape;
    if (gm_decode_grid(layout, &symbols, board, puzzle->cells, detail))
        return side != 9 || delete_candidates(layout, record, puzzle, detail);
    /* A line cut to another board's length is more likely than a new board with a bad symbol. */
    bool is_cut = side < layout->side && layout->sides_seen >> layout->side & 1 &&
                  !(layout->sides_seen >> side & 1);
    return is_cut &&
           gm_refuse(detail, "%zu cells, expected %u", symbols.count, layout->side * layout->side);
}

bool gm_read_grid_of_side(const gm_layout *layout, gm_span record, unsigned side,
                          gm_puzzle_store *grid, char detail[GM_DETAIL_SIZE]) {
    if (gm_read_plain(layout, record, side, grid->cells))
        return true;
    return gm_read_puzzle(layout, record, grid, detail) &&
           (gm_side(grid->board.shape) == side ||
            gm_refuse(detail, "%u cells, expected %u", gm_cells(grid->board.shape), side * side));
}
