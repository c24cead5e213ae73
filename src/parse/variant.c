#include "parse/variant.h"

#include "base/unicode.h"
#include "parse/beside.h"
#include "parse/killers.h"
#include "parse/variant_forms.h"

/* Twice what rules can be when we spell them, which leaves room for the givens. */
enum { LONGEST_TEXT = 1 << 16 };

typedef struct reading {
    const gm_layout *layout;
    gm_puzzle_store *puzzle;
    gm_rule_reader reader;
    char room[LONGEST_TEXT];
} reading;

static bool is_bare(gm_span text) {
    uint8_t odd = 0;
    for (const char *at = text.at; at < text.end; at++)
        odd |= (uint8_t)((uint8_t)(*at - '!') > '~' - '!') | (*at == '\\');
    return !odd;
}

/* Takes away quotes, escapes and white space. */
static bool make_bare(reading *it, gm_span *text) {
    *text = gm_without_link(gm_unquoted(*text));
    if (is_bare(*text))
        return true;
    size_t length = 0;
    while (text->at < text->end && length < LONGEST_TEXT) {
        int c = gm_take_unescaped(text);
        it->room[length] = (char)(c > 0 && c <= '~' ? c : '?');
        length += !gm_is_space(c);
    }
    bool fits = text->at == text->end;
    *text = (gm_span){it->room, it->room + length};
    return fits || gm_refuse(it->reader.fault, "the rules are longer than the limit of 64 KiB");
}

/* Starts on the rules of a puzzle whose side is known. */
static void begin_rules(reading *it) {
    it->reader.rules = gm_clear_rules(&it->puzzle->rule_store, it->puzzle->board.shape);
}

/* For the forms that name their own board, which has the usual boxes. */
static bool begin_puzzle(reading *it, unsigned side) {
    const gm_layout *layout = it->layout;
    gm_shape usual = gm_shape_of_side(side);
    if (!gm_side(usual))
        return gm_refuse(
            it->reader.fault,
            "Shape: boards are square, up to 25x25, and of a side that boxes can divide");
    if (layout->side_is_fixed && side != layout->side)
        return gm_refuse(it->reader.fault, "it is %ux%u, but --box is for %ux%u", side, side,
                         layout->side, layout->side);
    if (!layout->side_is_fixed && layout->board[side].shape.box_rows != usual.box_rows)
        return gm_refuse(it->reader.fault,
                         "it has %ux%u boxes, but this file's plain grids have others (see --box)",
                         usual.box_rows, usual.box_cols);
    it->puzzle->board = layout->board[side];
    it->puzzle->has_marks = false;
    memset(it->puzzle->cells, 0, (size_t)side * side);
    begin_rules(it);
    return true;
}

static bool add_jigsaw(reading *it, const uint8_t *labels, size_t count) {
    gm_add_rule(it->reader.rules, (gm_rule){.kind = GM_NO_BOXES});
    return gm_read_regions(&it->reader, labels, count);
}

static bool read_jigsaw_line(reading *it, gm_span text) {
    size_t cells = gm_length(text) / 2;
    gm_symbols givens;
    gm_set_cells(&givens, cells);
    memcpy(givens.symbol, text.at, cells);
    return gm_decode_symbols(&it->puzzle->board, &givens, it->puzzle->cells, it->reader.fault) &&
           add_jigsaw(it, (const uint8_t *)text.at + cells, cells);
}

static bool read_form(reading *it, gm_variant_form form, gm_span text) {
    if (form == GM_CONSTRAINT_STRING)
        return gm_read_rules(&it->reader, text);
    if (form == GM_JIGSAW_LINE)
        return read_jigsaw_line(it, text);
    if (gm_side(it->puzzle->board.shape) != 9)
        return gm_refuse(it->reader.fault, "Cage: short and long killers are 9x9");
    return (form == GM_LONG_KILLER ? gm_read_long_killer : gm_read_short_killer)(&it->reader, text);
}

static bool read_whole(reading *it, gm_variant_form form, gm_span text) {
    if (!make_bare(it, &text))
        return false;
    unsigned side = form == GM_JIGSAW_LINE ? gm_side_of_cells(gm_length(text) / 2) : 9;
    if (form == GM_CONSTRAINT_STRING)
        side = gm_side_of_rules(text, it->layout->side_is_fixed ? it->layout->side : 9);
    return begin_puzzle(it, side) && read_form(it, form, text);
}

static bool read_beside(reading *it, gm_span text) {
    gm_variant_form form = gm_form_of_variant(text);
    if (it->puzzle->has_marks)
        return gm_refuse(it->reader.fault, "pencilmarks cannot have rules of their own");
    if (form && form != GM_JIGSAW_LINE)
        return make_bare(it, &text) && read_form(it, form, text);
    gm_symbols labels;
    gm_scan_symbols(text, &labels);
    gm_settle_side(&labels);
    bool is_whole = labels.count == gm_cells(it->puzzle->board.shape);
    if (!is_whole && gm_is_listing(text))
        return gm_refuse(it->reader.fault,
                         "rules in a list or object are not read: give a constraint string");
    if (is_whole && !gm_are_regions(labels.symbol, gm_side(it->puzzle->board.shape)))
        return gm_refuse(it->reader.fault, "Jigsaw: its labels do not mark out %u regions",
                         gm_side(it->puzzle->board.shape));
    return add_jigsaw(it, labels.symbol, labels.count);
}

/* Its fields hold one whole variant of this form; or else rules for the grid that has been read. */
static __attribute__((noinline)) bool read_with_rules(const gm_layout *layout, gm_variant_form form,
                                                      const gm_span *fields, size_t count,
                                                      gm_puzzle_store *puzzle, char *detail) {
    reading it;
    it.layout = layout;
    it.puzzle = puzzle;
    it.reader = (gm_rule_reader){.givens = puzzle->cells};
    if (!form)
        begin_rules(&it);
    bool is_read = true;
    for (size_t i = 0; i < count && is_read; i++)
        is_read = form ? read_whole(&it, form, fields[i]) : read_beside(&it, fields[i]);
    bool has_own = is_read && it.reader.rules->count;
    it.reader.givens = NULL;
    if (!is_read || (has_own && layout->hints->rules &&
                     !gm_read_rules(&it.reader, gm_span_of(layout->hints->rules))))
        return gm_refuse(detail, "%s", it.reader.fault);
    puzzle->rules = has_own ? it.reader.rules : NULL;
    return true;
}

bool gm_read_variant(const gm_layout *layout, gm_span record, gm_puzzle_store *puzzle,
                     char detail[GM_DETAIL_SIZE]) {
    gm_span text = record;
    if (!gm_read_puzzle(layout, record, puzzle, detail)) {
        bool has_field = layout->dialect.syntax != &gm_blocks_syntax &&
                         gm_find_place(&layout->dialect, &layout->place, record, &text);
        gm_variant_form form = has_field ? gm_form_of_variant(text) : GM_NO_VARIANT;
        return form && read_with_rules(layout, form, &text, 1, puzzle, detail);
    }
    gm_span fields[GM_MOST_BESIDE];
    size_t cells = gm_cells(puzzle->board.shape);
    size_t count = gm_may_have_rules_beside(layout, record, cells)
                       ? gm_find_rules_beside(layout, record, fields)
                       : 0;
    if (count > GM_MOST_BESIDE)
        return gm_refuse(detail, "rules stand in more than %d fields", GM_MOST_BESIDE);
    return !count || read_with_rules(layout, GM_NO_VARIANT, fields, count, puzzle, detail);
}
