#include "parse/variant.h"

#include <stdio.h>

#include "parse/alphabets.h"
#include "parse/beside.h"
#include "parse/boxes.h"
#include "parse/fpuzzles/document.h"
#include "parse/fpuzzles/opening.h"
#include "parse/prompts.h"
#include "parse/rule_forms.h"
#include "parse/syntax/members.h"

/* The forms of variants name their own board, which has the usual boxes unless the user says
 * otherwise. */
static bool begin_puzzle(const gm_layout *layout, unsigned side, gm_puzzle_store *puzzle,
                         gm_rule_reader *reader) {
    if (!gm_side(gm_any_shape_of_side(side)))
        return gm_refuse(reader->fault, "Shape: boards are square, from 3x3 to 25x25");
    if (layout->side_is_fixed && side != layout->side)
        return gm_refuse(reader->fault, "it is %ux%u, but --box or --side is for %ux%u", side, side,
                         layout->side, layout->side);
    puzzle->board = layout->board[side];
    puzzle->board.shape = layout->side_is_fixed ? puzzle->board.shape : gm_any_shape_of_side(side);
    puzzle->has_marks = false;
    puzzle->states_boxes = true;
    memset(puzzle->cells, 0, (size_t)side * side);
    reader->rules = gm_clear_rules(&puzzle->rule_store, puzzle->board.shape);
    return true;
}

static bool read_jigsaw_line(gm_span text, gm_puzzle_store *puzzle, gm_rule_reader *reader) {
    size_t cells = gm_length(text) / 2;
    gm_symbols givens;
    gm_set_cells(&givens, cells);
    memcpy(givens.symbol, text.at, cells);
    return gm_decode_symbols(&puzzle->board, &givens, puzzle->cells, reader->fault) &&
           gm_add_regions(reader, (const uint8_t *)text.at + cells, cells);
}

static bool read_fpuzzles(const gm_layout *layout, gm_span text, gm_puzzle_store *puzzle,
                          gm_rule_reader *reader) {
    gm_buffer room = {0};
    bool is_read = gm_open_fpuzzles(&text, &room, reader->fault) &&
                   begin_puzzle(layout, gm_side_of_fpuzzles(text), puzzle, reader) &&
                   gm_read_fpuzzles(reader, text);
    gm_buffer_free(&room);
    return is_read;
}

static __attribute__((noinline)) bool read_in_form(const gm_layout *layout, gm_variant_form form,
                                                   gm_span text, gm_puzzle_store *puzzle,
                                                   gm_rule_reader *reader) {
    char room[GM_LONGEST_VARIANT];
    if (form == GM_FPUZZLES || form == GM_UNREAD_LINK)
        return read_fpuzzles(layout, text, puzzle, reader);
    if (form == GM_UNREAD_VARIANT)
        return gm_read_rules_in_form(reader, form, text);
    if (!gm_make_bare(&text, room, reader->fault))
        return false;
    unsigned side = form == GM_JIGSAW_LINE ? gm_any_side_of_cells(gm_length(text) / 2) : 9;
    if (form == GM_CONSTRAINT_STRING)
        side = gm_side_of_rules(text, layout->side_is_fixed ? layout->side : 9);
    return begin_puzzle(layout, side, puzzle, reader) &&
           (form == GM_JIGSAW_LINE ? read_jigsaw_line(text, puzzle, reader)
                                   : gm_read_rules_in_form(reader, form, text));
}

/* The notation in which a text is a whole grid, though its file may have none; else GM_CELLS. */
static gm_notation own_notation(gm_span text) {
    gm_symbols symbols;
    for (gm_notation notation = GM_LINKS; notation < GM_PROSE; notation++)
        if (gm_is_in_notation(notation, text) && !gm_scan_field(notation, text, &symbols) &&
            gm_settle_side(&symbols))
            return notation;
    return GM_CELLS;
}

bool gm_is_puzzle_by_itself(gm_span line) {
    return gm_form_of_variant(line) || own_notation(line);
}

/* For a text that holds no plain cells: it may be a variant, a link or an id, whatever the others
 * are. */
static __attribute__((noinline)) bool read_by_itself(const gm_layout *layout, gm_span text,
                                                     gm_puzzle_store *puzzle,
                                                     gm_rule_reader *reader) {
    gm_variant_form form = gm_form_of_variant(text);
    if (form == GM_PROMPT) {
        reader->rules = &puzzle->rule_store.rules;
        return gm_read_prompt_field(layout, text, puzzle, reader->fault);
    }
    if (form)
        return read_in_form(layout, form, text, puzzle, reader);
    gm_layout alone = *layout;
    alone.dialect = (gm_dialect){.syntax = &gm_delimited_syntax};
    alone.place = (gm_place){.width = 1};
    alone.notation = own_notation(text);
    return alone.notation && gm_read_puzzle(&alone, text, puzzle, reader->fault);
}

/* Reads the puzzle's own field. `*is_whole` says that this took the whole record, as a line must be
 * taken whose commas or colons are no separators. */
static bool read_own_field(const gm_layout *layout, gm_span record, gm_puzzle_store *puzzle,
                           gm_rule_reader *reader, bool *is_whole) {
    gm_span text;
    *is_whole = layout->dialect.syntax == &gm_blocks_syntax;
    puzzle->board = layout->board[9];
    puzzle->has_marks = puzzle->states_boxes = false;
    if (gm_read_plain(layout, record, 9, puzzle->cells) ||
        gm_read_puzzle(layout, record, puzzle, reader->fault))
        return true;
    if (!*is_whole && gm_find_place(&layout->dialect, &layout->place, record, &text) &&
        read_by_itself(layout, text, puzzle, reader))
        return true;
    *is_whole = layout->dialect.syntax == &gm_delimited_syntax && layout->dialect.fields <= 1;
    return *is_whole && read_by_itself(layout, record, puzzle, reader);
}

static bool read_fields(const gm_layout *layout, gm_span record, gm_puzzle_store *puzzle,
                        gm_rule_reader *reader) {
    bool is_whole;
    reader->rules = NULL;
    if (!read_own_field(layout, record, puzzle, reader, &is_whole))
        return false;
    if (!reader->rules)
        reader->rules = gm_clear_rules(&puzzle->rule_store, puzzle->board.shape);
    return is_whole || gm_read_rules_beside(layout, record, puzzle, reader);
}

/* Of the objects in one file, some may have a prompt, some a `puzzle`, and some both. The `puzzle`
 * is read where there is one, so that the prompt is checked against it. */
static __attribute__((noinline)) bool read_with_prompt(const gm_layout *layout, gm_span record,
                                                       gm_puzzle_store *puzzle,
                                                       gm_rule_reader *reader) {
    gm_span inside = gm_json_inside(gm_entry_of(&layout->dialect, record).value), own, name = {0};
    bool has_own = gm_find_place(&layout->dialect, &layout->place, record, &own) &&
                   gm_length(own = gm_unquoted(own)) && !gm_is_missing_word(own);
    for (gm_json_member member;
         (!has_own || gm_is_prompt(own)) && gm_json_next_member(&inside, &member);)
        if (gm_is_word(gm_unquoted(member.name), "puzzle")
                ? gm_length(member.value) > strlen("\"123456789\"")
                : !has_own && !name.at && gm_is_prompt(member.value))
            name = gm_unquoted(member.name);
    if (!gm_length(name))
        return read_fields(layout, record, puzzle, reader);
    gm_layout other = *layout;
    other.place = (gm_place){.width = 1};
    other.known_count = 0;
    snprintf(other.place.path, GM_MAX_PATH, "%.*s", (int)gm_length(name), name.at);
    return read_fields(&other, record, puzzle, reader);
}

/* Bare cells of a side that has no boxes are a grid, in any file, if a field beside them says so.
 */
static __attribute__((noinline)) bool read_boxless(const gm_layout *layout, gm_span record,
                                                   gm_puzzle_store *puzzle,
                                                   gm_rule_reader *reader) {
    if (layout->boxless_sides || !gm_may_have_rules_beside(layout, record, 0))
        return false;
    gm_layout other = *layout;
    gm_rule_reader own = {.givens = puzzle->cells};
    other.boxless_sides = GM_BOXLESS_SIDES;
    if (!read_fields(&other, record, puzzle, &own) || !gm_has_rule(own.rules, GM_NO_BOXES))
        return false;
    *reader = own;
    return true;
}

bool gm_read_variant(const gm_layout *layout, gm_span record, gm_puzzle_store *puzzle,
                     char detail[GM_DETAIL_SIZE]) {
    gm_rule_reader reader = {.givens = puzzle->cells};
    bool may_differ = layout->has_prompts && *layout->place.path && !layout->hints->field;
    if (!(may_differ ? read_with_prompt : read_fields)(layout, record, puzzle, &reader) &&
        !read_boxless(layout, record, puzzle, &reader))
        return gm_refuse(detail, "%s", reader.fault);

    unsigned side = gm_side(puzzle->board.shape);
    if (gm_lacks_boxes(puzzle->board.shape) && !gm_has_rule(reader.rules, GM_NO_BOXES) &&
        !(layout->given_kinds >> GM_NO_BOXES & 1))
        return gm_refuse(detail, GM_NEEDS_NO_BOXES, side, side);
    puzzle->rules = reader.rules->count ? reader.rules : NULL;
    if (puzzle->rules && puzzle->has_marks)
        return gm_refuse(detail, "pencilmarks cannot have rules of their own");
    reader.givens = NULL;
    if (puzzle->rules && layout->hints->rules &&
        !gm_read_rules(&reader, gm_span_of(layout->hints->rules)))
        return gm_refuse(detail, "%s", reader.fault);
    return gm_settle_boxes(layout, puzzle, detail);
}
