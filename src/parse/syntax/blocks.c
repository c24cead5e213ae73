#include "parse/syntax/blocks.h"

#include "words/reading.h"

#include "base/unicode.h"

/* `---|---|---` is a rule, unless it has just a row's cells and no cross, for a dash can be a
 * blank. Dots make a rule only as the corners of `.-----.-----.`. */
static bool is_rule(const gm_blocks *blocks, gm_span line, const gm_symbols *symbols) {
    bool has_cross = gm_find_char(line, '+'), has_dots = gm_find_char(line, '.');
    bool has_strokes = gm_contains(line, "--");
    for (gm_span rest = line; rest.at < rest.end;) {
        int c = gm_take_folded(&rest);
        if (!gm_is_space(c) && !gm_is_one_of(c, "-_*=~+|:.'`,;[]{}()"))
            return false;
    }
    if (has_dots)
        return has_strokes;
    if (!has_strokes && symbols->spare == symbols->count && symbols->count == blocks->side)
        return !blocks->empty_cells; /* `|   |   |` */
    return has_cross || symbols->count != blocks->side || !blocks->stroke_blanks;
}

static size_t count_cell_symbols(const gm_symbols *symbols, unsigned side) {
    size_t count = 0;
    for (size_t i = 0; i < symbols->count && i < GM_MAX_SYMBOLS; i++) {
        uint8_t symbol = symbols->symbol[i];
        count += gm_is_digit(symbol) || gm_may_be_blank(symbol) ||
                 (symbol > GM_NUMBER && symbol != GM_ODD_SYMBOL) ||
                 (side > 9 && symbol >= 'A' && symbol <= 'Z');
    }
    return count;
}

static gm_line_kind classify_cells(unsigned side, gm_span line, gm_symbols *symbols) {
    if (gm_is_row_of_any_board(symbols, side))
        return GM_LINE_ROW;
    if ((!side || side > 9) && gm_scan_touching_row(line, symbols) && symbols->count == side)
        return GM_LINE_ROW;
    size_t count = symbols->count - (gm_symbols_fit(symbols, side) ? symbols->count - side : 0);
    size_t cells = count_cell_symbols(symbols, side);
    bool is_near = 3 * count >= 2 * (size_t)side && 3 * count <= 4 * (size_t)side;
    if (is_near && (3 * cells >= 2 * count || count == side) &&
        (side > 9 || !gm_has_long_word(line)))
        return side > 9 && !symbols->per_word && gm_has_long_word(line) ? GM_LINE_TEXT
                                                                        : GM_LINE_ROW;
    if (count <= GM_MAX_SIDE && gm_is_row(symbols, (unsigned)count))
        return GM_LINE_OTHER_ROW;
    return count > 2 * (size_t)GM_MAX_SIDE && 10 * cells >= 9 * count ? GM_LINE_GRID : GM_LINE_TEXT;
}

/* `------+-------+------`: the usual rule, which needs no closer look. */
static bool is_crossed_rule(gm_span line) {
    uint8_t has_cross = 0, has_other = 0;
    for (const char *at = line.at; at < line.end; at++) {
        has_cross |= *at == '+';
        has_other |= (*at != '+') & (*at != '-') & (*at != '|') & (*at != ' ');
    }
    return has_cross && !has_other;
}

static gm_line_kind classify_words(const gm_blocks *blocks, gm_span line, gm_symbols *symbols) {
    unsigned side = blocks->side;
    if (gm_scan_plain(line, symbols))
        return symbols->count == side ? GM_LINE_ROW : classify_cells(side, line, symbols);
    if (is_crossed_rule(line))
        return GM_LINE_RULE;
    gm_scan_symbols(line, symbols);
    if (gm_is_empty_line(line))
        return blocks->empty_cells && gm_symbols_fit(symbols, side) ? GM_LINE_ROW : GM_LINE_EMPTY;
    if (gm_is_comment(line))
        return GM_LINE_COMMENT;
    if (is_rule(blocks, line, symbols))
        return GM_LINE_RULE;
    return classify_cells(side, line, symbols);
}

/* Most of a row will do, so that a damaged one stays in its grid. */
static bool is_row_of_candidates(gm_span line) {
    gm_candidates row = gm_scan_candidates(line);
    return row.open && 2 * (row.count - row.odd) > GM_COUNT(row.cell);
}

gm_line_kind gm_classify_line(const gm_blocks *blocks, gm_span line, gm_symbols *symbols) {
    if (blocks->frame.stacks && !gm_contains(line, "--") && !gm_contains(line, "==") &&
        gm_scan_framed_row(&blocks->frame, blocks->side, line, symbols))
        return GM_LINE_ROW;
    gm_line_kind kind = classify_words(blocks, line, symbols);
    if (kind > GM_LINE_RULE && blocks->has_candidates && is_row_of_candidates(line))
        return GM_LINE_ROW;
    return kind;
}

bool gm_is_section(gm_span line, bool *is_aside) {
    line = gm_trim(line);
    if (gm_length(line) < 3 || *line.at != '[' || line.end[-1] != ']' || !gm_has_long_word(line))
        return false;
    *is_aside = !gm_is_word(line, "[Puzzle]");
    return true;
}

/* A place in the text, and the line that ends there. */
typedef struct cursor {
    gm_span rest, line;
    uint64_t next_line;
    gm_line_kind kind;
    uint64_t comments, notes; /* passed so far */
} cursor;

static bool advance(cursor *at, const gm_blocks *blocks, bool is_whole) {
    gm_symbols symbols;
    if (!gm_take_whole_line(&at->rest, is_whole, &at->line))
        return false;
    at->kind = gm_classify_line(blocks, at->line, &symbols);
    at->next_line++;
    at->comments += at->kind == GM_LINE_COMMENT;
    return true;
}

/* A note after a grid's last row is no part of the record. */
static void drop_note(cursor *at, unsigned side) {
    gm_span row = gm_without_note(side, at->line);
    if (row.end == at->line.end)
        return;
    at->line = row;
    at->kind = GM_LINE_ROW;
    at->notes++;
}

static bool has_gaps_of_rows(const gm_blocks *blocks) {
    return blocks->gap_above || blocks->gap_below;
}

/* Whether the line at the cursor ends a grid that has `rows` rows. `gap` counts the empty lines and
 * `rules` the rules since the last row, this line included. */
static bool ends_grid(const gm_blocks *blocks, const cursor *at, unsigned rows, unsigned gap,
                      unsigned rules) {
    bool is_full = rows == blocks->side;
    switch (at->kind) {
    case GM_LINE_EMPTY:
        return is_full || gap > blocks->inner_gap;
    case GM_LINE_RULE:
        return is_full || rules > 1;
    case GM_LINE_COMMENT:
    case GM_LINE_TEXT:
        return is_full || *gm_trim(at->line).at == blocks->title_mark;
    case GM_LINE_GRID:
        return true;
    case GM_LINE_ROW:
        return is_full && has_gaps_of_rows(blocks) && gm_is_empty_line(at->line);
    default:
        return false;
    }
}

/* Moves `last` from a grid's first row to its last. Returns false if that takes more text. */
static bool find_last_row(const gm_blocks *blocks, cursor *last, bool is_whole) {
    bool is_usual = last->kind != GM_LINE_OTHER_ROW;
    cursor at = *last, full = *last;
    gm_blocks rule = *blocks;
    rule.side = is_usual ? blocks->side : GM_MAX_SIDE;
    unsigned rows = 1, gap = 0, rules = 0;
    while (blocks->separated || rows < rule.side) {
        if (!advance(&at, blocks, is_whole))
            return is_whole;
        if (rows + 1 == blocks->side && at.kind > GM_LINE_RULE)
            drop_note(&at, blocks->side);
        gap += at.kind == GM_LINE_EMPTY;
        rules += at.kind == GM_LINE_RULE;
        if (ends_grid(&rule, &at, rows, gap, rules))
            break;
        if (at.kind <= GM_LINE_RULE)
            continue;
        gap = rules = 0;
        *last = at;
        if (++rows == rule.side)
            full = at;
        /* A few rows too many spoil this grid; a whole grid's worth is the next grid. */
        if (rows == 2 * rule.side) {
            *last = full;
            break;
        }
    }
    return true;
}

/* Whether a grid starts at the cursor. `*undecided` is set if that takes more text. */
static bool starts_grid(const gm_framer *framer, cursor at, bool is_whole, bool *undecided) {
    const gm_blocks *blocks = &framer->dialect->blocks;
    if (at.kind == GM_LINE_ROW || at.kind == GM_LINE_GRID)
        return true;
    if (at.kind <= GM_LINE_RULE)
        return false;
    /* With nothing between grids, only counting tells them apart, so a bad row must count. */
    if (!blocks->separated && framer->has_framed)
        return true;
    if (at.kind == GM_LINE_TEXT)
        return false;
    bool has_next = advance(&at, blocks, is_whole);
    *undecided = !has_next && !is_whole;
    return has_next && at.kind == GM_LINE_OTHER_ROW;
}

/* Whether the line is a row without givens that stands where a spreadsheet has a gap. */
static bool is_in_gap(const gm_framer *framer, const cursor *at) {
    const gm_blocks *blocks = &framer->dialect->blocks;
    return framer->gap < (framer->is_below_grid ? blocks->gap_below : blocks->gap_above) &&
           gm_is_empty_line(at->line);
}

/* A spreadsheet may save any number of unused rows below its last grid. */
static bool is_unused_rows(const gm_framer *framer, gm_span text) {
    return framer->has_framed && has_gaps_of_rows(&framer->dialect->blocks) &&
           gm_is_empty_line(text);
}

/* Whether the line at the cursor is passed over, though it may look like a row: a section's name,
 * a line of a section without records, or the columns' labels. */
static bool skip_lookalike(gm_framer *framer, const cursor *at) {
    const gm_blocks *blocks = &framer->dialect->blocks;
    if (blocks->has_sections && gm_is_section(at->line, &framer->is_aside)) {
        framer->skipped.titles++;
    } else if (framer->is_aside && at->kind != GM_LINE_EMPTY) {
        framer->skipped.notes++;
    } else if (blocks->labels && !framer->is_below_labels && at->kind == GM_LINE_ROW &&
               !gm_is_empty_line(at->line)) {
        framer->is_below_labels = true;
        framer->skipped.headers++;
    } else {
        return false;
    }
    return true;
}

static bool next_block(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record) {
    const gm_blocks *blocks = &framer->dialect->blocks;
    for (bool found = false; !found;) {
        cursor at = {.rest = *text, .next_line = framer->line};
        bool undecided = false;
        if (!advance(&at, blocks, is_whole))
            return false;
        *record = (gm_record){at.line, framer->line, 0};
        if (skip_lookalike(framer, &at)) {
            framer->line = at.next_line;
            *text = at.rest;
            continue;
        }
        if (at.kind == GM_LINE_TEXT && gm_has_marks_of_prompt(at.line)) {
            framer->error = "a prompt stands among bare grids; put it in a file of its own";
            return false;
        }
        bool is_gap = is_in_gap(framer, &at);
        found = !is_gap && starts_grid(framer, at, is_whole, &undecided);
        if (undecided ||
            (found && at.kind != GM_LINE_GRID && !find_last_row(blocks, &at, is_whole)))
            return false;
        record->text.end = at.line.end;
        *(framer->dialect->has_notes ? &framer->skipped.notes : &framer->skipped.titles) +=
            !found && !is_gap && at.kind > GM_LINE_RULE;
        framer->skipped.notes += at.notes;
        framer->skipped.comments += at.comments;
        framer->line = at.next_line;
        framer->gap = is_gap ? framer->gap + 1 : 0;
        framer->is_below_grid = is_gap ? framer->is_below_grid : found;
        found = found && !is_unused_rows(framer, record->text);
        *text = at.rest;
        if (at.kind == GM_LINE_EMPTY && !is_gap && !blocks->empty_cells)
            gm_skip_blank_lines(framer, text);
    }
    framer->is_below_labels = blocks->labels == GM_LABELS_ONCE;
    return true;
}

const gm_syntax gm_blocks_syntax = {
    .description = "grids over several lines",
    .next_record = next_block,
    .put_value = gm_put_plain_value,
    .needs_a_gap = true,
};
