#include "parse/fpuzzles/document.h"

#include <stdio.h>

#include "base/hash.h"
#include "grid/rules/breaches.h"
#include "parse/alphabets.h"
#include "parse/fpuzzles/translation.h"
#include "parse/rule_forms.h"
#include "parse/rule_words.h"
#include "parse/scan.h"

/* Keys that bear on no solution, or that a step of their own reads. */
#define OTHER_KEYS                                                                                 \
    "size grid negative ruleset title author solution highlightConflicts disabledlogic "           \
    "truecandidatesoptions"
#define CELL_KEYS                                                                                  \
    "value given region parity givenPencilMarks c cArray centerPencilMarks cornerPencilMarks "     \
    "highlight"
#define DRAWINGS "line circle rectangle text cage"

enum { NO_REGION = GM_MAX_SIDE };

typedef gm_translation translation;
typedef bool item_fn(translation *it, const gm_fp_item *item);

/* With a second member of one name, the first might count or not. */
static bool check_members(translation *it, gm_span object, const char *known) {
    if (!gm_starts_with(object, "{"))
        return gm_fp_refuse(it, "'%.*s' is no object", GM_FP_CITED(object));
    gm_span inside = gm_json_inside(object), first;
    for (gm_json_member member; gm_json_next_member(&inside, &member);) {
        char name[GM_MAX_NAME];
        gm_span written = gm_unquoted(member.name);
        snprintf(name, sizeof name, "%.*s", GM_FP_CITED(written));
        if (!gm_fp_is_among(written, known)) {
            if (!gm_fp_is_unset(member.value))
                return gm_fp_refuse(it, "unknown key '%s'", name);
        } else if (gm_json_find(object, name, 0, &first) && first.at != member.value.at) {
            return gm_fp_refuse(it, "'%s' stands twice", name);
        }
    }
    return true;
}

static bool read_switch(translation *it, gm_span value, bool *is_on) {
    *is_on = !gm_fp_is_unset(value);
    return !*is_on || gm_is_word(gm_unquoted(value), "true") ||
           gm_fp_refuse(it, "'%.*s' is neither true nor false", GM_FP_CITED(value));
}

/* The grid. */

static bool write_digits(translation *it, int cell, gm_span value) {
    gm_span rest = gm_starts_with(value, "[") ? gm_json_inside(value) : value;
    gm_put_char(&it->rules, '.');
    gm_fp_put_cell(it, cell);
    return gm_fp_put_digits(it, rest, '_');
}

/* Older documents have `odd` and `even` in the cell. */
static bool write_parity(translation *it, int cell, gm_span value) {
    gm_span name = gm_unquoted(value);
    if (!gm_is_word(name, "odd") && !gm_is_word(name, "even"))
        return gm_fp_refuse(it, "'%.*s' is no parity", GM_FP_CITED(name));
    const gm_fp_key *key = gm_fp_key_named(gm_span_of(gm_is_word(name, "odd") ? "odd" : "even"));
    return key->write(it, &(gm_fp_item){.key = key, .cells = {1, {cell}}});
}

/* A value that is not given is someone's progress, as are the other pencilmarks. */
static bool read_cell(translation *it, int cell, gm_span json, int *region) {
    gm_span value = gm_fp_member(json, "value"), marks = gm_fp_member(json, "givenPencilMarks"),
            parity = gm_fp_member(json, "parity"), label;
    bool is_given;
    if (!check_members(it, json, CELL_KEYS) ||
        !read_switch(it, gm_fp_member(json, "given"), &is_given) ||
        (is_given && gm_length(value) && !write_digits(it, cell, value)) ||
        (!gm_fp_is_unset(marks) && !write_digits(it, cell, marks)) ||
        (!gm_fp_is_unset(parity) && !write_parity(it, cell, parity)))
        return false;
    it->has_givens |= is_given;
    it->has_values |= gm_length(value) != 0;
    gm_span colour = gm_fp_member(json, "c");
    if ((!gm_fp_is_unset(colour) && !gm_is_word(gm_unquoted(colour), "#FFFFFF")) ||
        !gm_fp_is_unset(gm_fp_member(json, "cArray")))
        it->flags[cell] |= GM_FP_SHADED;
    if (!gm_json_find(json, "region", 0, &label))
        return true;
    *region = NO_REGION;
    return gm_is_word(gm_unquoted(label), "null") ||
           gm_fp_read_number(it, label, 0, it->side - 1, region);
}

/* Boxes are as nearly square as can be, and wide. With a prime side they are the rows. */
static int usual_region(int side, int row, int column) {
    int width = 1;
    while (width * width < side || side % width)
        width++;
    int height = side > width ? side / width : 1;
    return row / height * height + column / width;
}

static bool add_regions(translation *it, const uint8_t *labels) {
    int size[NO_REGION + 1] = {0}, cells = it->side * it->side;
    bool are_rows = true;
    for (int cell = 0; cell < cells; cell++) {
        size[labels[cell]]++;
        are_rows &= labels[cell] == labels[cell - cell % it->side];
    }
    for (int region = 0; region < it->side; region++)
        if (size[region] && size[region] != it->side)
            return gm_fp_refuse(it, "region %d has %d cells, expected %d", region + 1, size[region],
                                it->side);
    it->has_cells_in_no_region = size[NO_REGION] || are_rows;
    if (are_rows)
        gm_put_string(&it->rules, ".NoBoxes");
    return (are_rows || gm_add_regions(it->reader, labels, (size_t)cells)) && gm_fp_flush(it);
}

static int count_items(gm_span list) {
    int count = 0;
    gm_span inside = gm_json_inside(list);
    for (gm_json_member item; gm_json_next_member(&inside, &item);)
        count++;
    return count;
}

static bool read_grid(translation *it) {
    uint8_t labels[GM_MAX_CELLS] = {0};
    gm_span grid = gm_fp_member(it->json, "grid"), rows = gm_json_inside(grid);
    gm_json_member line, cell;
    it->key = gm_span_of("grid");
    if (count_items(grid) != it->side)
        return gm_fp_refuse(it, "%d rows, expected %d", count_items(grid), it->side);
    for (int row = 0; gm_json_next_member(&rows, &line); row++) {
        gm_span cells = gm_json_inside(line.value);
        if (count_items(line.value) != it->side)
            return gm_fp_refuse(it, "row %d has %d cells, expected %d", row + 1,
                                count_items(line.value), it->side);
        for (int column = 0; gm_json_next_member(&cells, &cell); column++) {
            int region = usual_region(it->side, row, column);
            if (!read_cell(it, gm_fp_cell(row + 1, column + 1), cell.value, &region))
                return false;
            labels[row * it->side + column] = (uint8_t)region;
        }
    }
    return add_regions(it, labels);
}

/* Rules. */

/* Visits each item of a list, or each of its lines. */
static bool each_item(translation *it, const gm_fp_key *key, gm_span list, item_fn *visit) {
    gm_fp_item item;
    gm_span items = gm_json_inside(list);
    if (*list.at != '[')
        return gm_fp_refuse(it, "it must be a list");
    for (gm_json_member one, line; gm_json_next_member(&items, &one);) {
        char source[GM_MAX_NAME];
        snprintf(source, sizeof source, "%.*s", (int)strcspn(key->members, " "), key->members);
        gm_span cells = gm_fp_member(one.value, source), lines = gm_json_inside(cells);
        item.key = key;
        item.json = one.value;
        item.value = gm_unquoted(gm_fp_member(one.value, "value"));
        if (key->write && !check_members(it, one.value, key->members))
            return false;
        if (strcmp(source, "cell") == 0 && gm_starts_with(cells, "["))
            return gm_fp_refuse(it, "'cell' must be one cell");
        if (strcmp(source, "lines") != 0) {
            if (!gm_fp_read_cells(it, cells, &item.cells) || !visit(it, &item))
                return false;
            continue;
        }
        int count = count_items(cells);
        if (!count || count > GM_MOST_OUTER_RULES)
            return gm_fp_refuse(it, "an item must have from 1 to %d lines", GM_MOST_OUTER_RULES);
        while (gm_json_next_member(&lines, &line))
            if (!gm_fp_read_cells(it, line.value, &item.cells) || !visit(it, &item))
                return false;
    }
    return true;
}

/* The same in both directions. */
static uint64_t hash_of(const gm_fp_cells *line) {
    uint64_t forwards = 0, backwards = 0;
    for (size_t i = 0; i < line->count; i++) {
        forwards = gm_hash(forwards, &line->at[i], sizeof *line->at);
        backwards = gm_hash(backwards, &line->at[line->count - 1 - i], sizeof *line->at);
    }
    return forwards + backwards;
}

static bool note_cells(translation *it, const gm_fp_item *item) {
    const gm_fp_key *key = item->key;
    for (size_t i = 0; i < item->cells.count; i++) {
        int cell = item->cells.at[i];
        if (!key->is_outside && !gm_fp_is_inside(it, cell))
            return gm_fp_refuse(it, "R%dC%d is outside the board", cell / GM_FP_PITCH,
                                cell % GM_FP_PITCH);
        it->flags[cell] |= (uint8_t)(key->marks | (key->is_add_on ? GM_FP_IN_ADD_ON : 0));
    }
    if (key->is_add_on && it->line_count < GM_COUNT(it->lines))
        it->lines[it->line_count++] = hash_of(&item->cells);
    return true;
}

static bool write_item(translation *it, const gm_fp_item *item) {
    return item->key->write(it, item) && gm_fp_flush(it);
}

static bool read_rule(translation *it, const gm_fp_key *key, gm_span value) {
    if (key->members)
        return each_item(it, key, value, note_cells) && each_item(it, key, value, write_item);
    return read_switch(it, value, &(bool){false}) && write_item(it, &(gm_fp_item){.key = key});
}

/* Takes the next member that is set, and makes its name the key. */
static bool next_key(translation *it, gm_span *inside, gm_span *value) {
    for (gm_json_member member; gm_json_next_member(inside, &member);) {
        it->key = gm_unquoted(member.name);
        *value = member.value;
        if (!gm_fp_is_unset(*value) || !gm_length(it->key))
            return true;
    }
    return false;
}

static bool read_rules(translation *it) {
    gm_span inside = gm_json_inside(it->json);
    for (gm_span value; next_key(it, &inside, &value);) {
        char name[GM_MAX_NAME];
        const gm_fp_key *key = gm_fp_key_named(it->key);
        if (!key && !gm_fp_is_among(it->key, OTHER_KEYS " " DRAWINGS))
            return gm_fp_refuse(it, "no rule of this name is known");
        snprintf(name, sizeof name, "%.*s", GM_FP_CITED(it->key));
        if (gm_fp_member(it->json, name).at != value.at)
            return gm_fp_refuse(it, "it stands twice");
        if (key && !read_rule(it, key, value))
            return false;
    }
    it->key = gm_span_of("negative");
    return gm_fp_write_negatives(it) && gm_fp_flush(it);
}

/* Drawings and prose. Neither is ever read as a rule, but each must have one that accounts for it.
 */

static bool refuse_drawing(translation *it, const char *what, int cell) {
    return gm_fp_refuse(it,
                        "the %s at R%dC%d may stand for a rule that only the prose gives; "
                        "remove it, and give any such rule with --rules",
                        what, cell / GM_FP_PITCH, cell % GM_FP_PITCH);
}

/* An add-on draws its rule's lines again, and signs what else it draws. */
static bool check_drawing(translation *it, const gm_fp_item *item) {
    bool is_line = gm_is_word(it->key, "line"), is_known = false;
    uint64_t hash = hash_of(&item->cells);
    for (size_t i = 0; is_line && i < it->line_count; i++)
        is_known |= it->lines[i] == hash;
    if (!is_line)
        is_known = !gm_fp_is_unset(gm_fp_member(item->json, "fromConstraint")) ||
                   !gm_fp_is_unset(gm_fp_member(item->json, "isNewConstraint"));
    for (size_t i = 0; i < item->cells.count; i++)
        if (!is_known || !(it->flags[item->cells.at[i]] & GM_FP_IN_ADD_ON))
            return refuse_drawing(it, "drawing", item->cells.at[i]);
    return true;
}

static bool check_drawings(translation *it) {
    gm_span inside = gm_json_inside(it->json);
    for (gm_span value; next_key(it, &inside, &value);) {
        gm_fp_key drawing = {.members = gm_is_word(it->key, "line") ? "lines" : "cells"};
        if (gm_fp_is_among(it->key, DRAWINGS) && !each_item(it, &drawing, value, check_drawing))
            return false;
    }
    it->key = gm_span_of("c");
    for (int cell = 0; cell < GM_FP_PLACES; cell++)
        if ((it->flags[cell] & (GM_FP_SHADED | GM_FP_MAY_BE_SHADED)) == GM_FP_SHADED)
            return refuse_drawing(it, "colour", cell);
    return true;
}

static bool check_prose(translation *it) {
    gm_span inside = gm_json_inside(it->json), prose = gm_fp_member(it->json, "ruleset");
    gm_buffer words = {0};
    for (gm_span value; next_key(it, &inside, &value);) {
        const gm_fp_key *key = gm_fp_key_named(it->key);
        gm_put_format(&words, "%s,", key && key->words ? key->words : "");
    }
    if (gm_contains(gm_fp_member(it->json, "negative"), "ratio")) {
        gm_put_string(&words, gm_fp_key_named(gm_span_of("ratio"))->words);
    }
    const gm_mention *found = gm_next_mention(&prose);
    while (found && (found->kinds & it->reader->rules->kinds ||
                     gm_contains(gm_contents(&words), found->word)))
        found = gm_next_mention(&prose);
    gm_buffer_free(&words);
    it->key = gm_span_of("ruleset");
    return !found || gm_fp_refuse(it,
                                  "it speaks of '%.*s', but no key states such a rule; remove the "
                                  "words, and give any such rule with --rules",
                                  (int)strcspn(found->word, "."), found->word);
}

/* Other programs write such grids too, and mean the values as givens. */
static bool check_values(translation *it) {
    it->key = gm_span_of("grid");
    return !it->has_values || it->has_givens || it->reader->rules->count ||
           gm_fp_refuse(it, "it has values, but no rule and no cell with \"given\": true");
}

/* The prose may change what a key means, as when cages show products. The setter's solution then
 * breaks the rules as they were read. If it obeys them, no other grid can be their only solution.
 */
static bool check_solution(translation *it) {
    const gm_rule_reader *reader = it->reader;
    unsigned side = (unsigned)it->side;
    gm_board board = {reader->rules->shape, gm_usual_alphabet(GM_NUMBERS_FROM_ONE, side, false)};
    gm_span text = gm_fp_member(it->json, "solution");
    gm_symbols symbols;
    uint8_t grid[GM_MAX_CELLS];
    char breach[GM_REASON_SIZE];
    it->key = gm_span_of("solution");
    if (gm_fp_is_unset(text))
        return true;
    gm_scan_symbols(text, &symbols);
    if (gm_settle_side_among(&symbols, GM_BOXLESS_SIDES & 1U << side) != side ||
        !gm_decode_symbols(&board, &symbols, grid, breach) ||
        (gm_is_full(&symbols, side) && memchr(grid, 0, symbols.count)))
        return gm_fp_refuse(it, "it is no grid of the digits 1 to %u; remove it if it is wrong",
                            side);
    *breach = '\0';
    for (unsigned cell = 0; reader->givens && cell < side * side; cell++)
        if (grid[cell] && reader->givens[cell] && grid[cell] != reader->givens[cell])
            snprintf(breach, sizeof breach, "r%uc%u is not its given", cell / side + 1,
                     cell % side + 1);
    if (!*breach)
        gm_describe_first_breach(&(gm_puzzle){&board, grid, .rules = reader->rules}, breach);
    return !*breach ||
           gm_fp_refuse(it, "%.80s, so the prose may change a rule; remove it if it is wrong",
                        breach);
}

unsigned gm_side_of_fpuzzles(gm_span json) {
    uint64_t side;
    return gm_read_count(gm_unquoted(gm_fp_member(json, "size")), &side) && side <= GM_MAX_SIDE
               ? (unsigned)side
               : 0;
}

bool gm_read_fpuzzles(gm_rule_reader *reader, gm_span json) {
    translation it = {.reader = reader,
                      .json = json,
                      .side = (int)gm_side(reader->rules->shape),
                      .key = gm_span_of("size")};
    if (gm_side_of_fpuzzles(json) != (unsigned)it.side)
        return gm_fp_refuse(&it, "it is not %d, as the puzzle's is", it.side);
    bool is_read = read_grid(&it) && read_rules(&it) && check_drawings(&it) && check_prose(&it) &&
                   check_values(&it) && check_solution(&it);
    gm_buffer_free(&it.rules);
    return is_read;
}
