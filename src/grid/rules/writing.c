#include "grid/rules/writing.h"

#include "grid/units.h"

static char figure(unsigned number) {
    return "0123456789abcdefghijklmnop"[number];
}

static char *spell_number(char *to, char before, int32_t number) {
    char digits[GM_MAX_COUNT_TEXT];
    *to++ = before;
    *to = '-';
    size_t length =
        (size_t)(gm_spell_count((uint64_t)(number < 0 ? -number : number), digits) - digits);
    return mempcpy(to + (number < 0), digits, length);
}

static char *spell_cell(char *to, unsigned side, unsigned cell) {
    return mempcpy(to, (char[]){'~', 'R', figure(cell / side + 1), 'C', figure(cell % side + 1)},
                   5);
}

static char *spell_places(char *to, int32_t number, char separator) {
    for (int32_t left = number; left; left /= 10)
        to = spell_number(to, (char)(left == number ? '~' : separator), left % 10);
    return to;
}

static char *spell_quad(char *to, unsigned side, const gm_rule *rule) {
    unsigned corner = rule->cells[0];
    for (size_t i = 1; i < rule->count; i++)
        corner = rule->cells[i] < corner ? rule->cells[i] : corner;
    return spell_places(spell_cell(to, side, corner), rule->number, '~');
}

static char *spell_outside_clue(char *to, unsigned side, const gm_rule *rule) {
    unsigned first = rule->cells[0], second = rule->cells[1];
    bool is_row = first / side == second / side;
    to = mempcpy(
        to, (char[]){'~', is_row ? 'R' : 'C', figure((is_row ? first / side : first % side) + 1)},
        3);
    to = spell_number(stpcpy(to, first < second ? "" : "~"), '~', rule->number);
    return stpcpy(to, first < second ? "~" : "");
}

static char *spell_cells(char *to, unsigned side, const gm_rule *rule) {
    for (size_t i = 0; i < rule->count; i++) {
        if (i && rule->kind == GM_EQUAL_SUM && rule->weights[i])
            to = stpcpy(to, "~-");
        to = spell_cell(to, side, rule->cells[i]);
    }
    return rule->kind == GM_SUM_LOOP ? stpcpy(to, "~LOOP") : to;
}

static char *spell_arguments(char *to, unsigned side, const gm_rule *rule) {
    const uint16_t *cells = rule->cells;
    switch (gm_rule_kinds[rule->kind].arguments) {
    case GM_DIRECTION:
        return spell_number(to, '~', rule->number);
    case GM_REGIONS:
        *to++ = '~';
        for (size_t i = 0; i < rule->count; i++)
            *to++ = figure(cells[i]);
        return to;
    case GM_EDGE_CELL:
        return spell_cell(to, side, cells[0]);
    case GM_ROW_OR_COLUMN:
        return mempcpy(to,
                       cells[1] == cells[0] + 1 ? (char[]){'~', 'R', figure(cells[0] / side + 1)}
                                                : (char[]){'~', 'C', figure(cells[0] + 1U)},
                       3);
    case GM_CELLS_WITH_DIGITS:
        to = spell_cell(to, side, cells[0]);
        FOR_EACH_BIT (digit, (uint32_t)rule->number)
            to = spell_number(to, '_', (int32_t)digit + 1);
        return to;
    case GM_CORNER_AND_DIGITS:
        return spell_quad(to, side, rule);
    case GM_OUTSIDE_CLUES:
        return spell_outside_clue(to, side, rule);
    case GM_CODE_AND_LINES:
        *to++ = '~';
        to = rule->code_length ? mempcpy(to, rule->code, rule->code_length) : to;
        to = stpcpy(to, rule->kind == GM_REGEX ? "" : "~_");
        break;
    case GM_DIGITS_AND_CELLS:
        to = spell_places(to, rule->number, '_');
        break;
    case GM_AXIS_AND_CELLS:
        to = mempcpy(to, (char[]){'~', (char)rule->number}, 2);
        break;
    default:
        break;
    }
    return spell_cells(to, side, rule);
}

size_t gm_spell_rules(const gm_rules *rules, char text[GM_MAX_RULES_TEXT]) {
    char *to = text;
    for (const gm_rule *rule = rules->rule; rule < rules->rule + rules->count; rule++) {
        if (rule > rules->rule && rule->code_length && rule->code == rule[-1].code) {
            to = spell_cells(stpcpy(to, "~"), gm_side(rules->shape), rule);
            continue;
        }
        *to++ = '.';
        to = stpcpy(to, rule->kind == GM_GIVEN ? "" : gm_rule_kinds[rule->kind].name);
        if (gm_rule_kinds[rule->kind].has_number)
            to = spell_number(to, '~', rule->number);
        bool is_weighted = rule->kind == GM_SUM && rule->weights;
        to = stpcpy(to, is_weighted ? "_=" : "");
        for (size_t i = 0; is_weighted && i < rule->count; i++)
            to = spell_number(to, '_', rule->weights[i]);
        to = spell_arguments(to, gm_side(rules->shape), rule);
    }
    *to = '\0';
    return (size_t)(to - text);
}

void gm_put_rules(gm_buffer *to, const gm_rules *rules) {
    char *text = gm_room(to, GM_MAX_RULES_TEXT);
    if (text)
        gm_advance_to(to, text + gm_spell_rules(rules, text));
}

void gm_put_variant(gm_buffer *to, const gm_rules *rules, const uint8_t *givens) {
    gm_shape shape = rules->shape;
    unsigned side = gm_side(shape);
    if (side != 9)
        gm_put_format(to, ".Shape~%ux%u", side, side);
    gm_put_rules(to, rules);
    gm_put_string(to, gm_count_clues(shape, givens) ? "." : "");
    for (unsigned cell = 0; cell < side * side; cell++) {
        char text[sizeof "~RpCp_25"];
        if (givens[cell])
            gm_put_span(
                to, (gm_span){text, spell_number(spell_cell(text, side, cell), '_', givens[cell])});
    }
}

static void put_rule(gm_buffer *to, gm_shape shape, gm_rule rule) {
    gm_put_rules(to, &(gm_rules){.shape = shape, .count = 1, .rule = &rule});
}

typedef struct house_list {
    gm_rules *rules;
    bool has_room;
} house_list;

static void add_house(void *context, const gm_condition *house) {
    house_list *to = context;
    if (house->part != GM_IMPLIED)
        to->has_room &= gm_add_rule(
            to->rules, (gm_rule){GM_ALL_DIFFERENT, .count = house->count, .cells = house->cells});
}

const gm_rules *gm_with_boxes_as_regions(const gm_rules *rules, gm_rule_store *store) {
    gm_shape shape = rules->shape;
    house_list all = {gm_clear_rules(store, shape), true};
    uint16_t regions[GM_MAX_CELLS];
    for (unsigned cell = 0, side = gm_side(shape); cell < side * side; cell++)
        regions[cell] = (uint16_t)gm_box_of(shape, cell / side, cell % side);
    if (!gm_has_rule(rules, GM_NO_BOXES))
        all.has_room =
            gm_add_rule(all.rules, (gm_rule){.kind = GM_NO_BOXES}) &&
            gm_add_rule(all.rules, (gm_rule){GM_JIGSAW, 0, gm_cells(shape), .cells = regions});
    for (size_t i = 0; i < rules->count; i++) {
        const gm_rule *rule = &rules->rule[i];
        if (rule->kind == GM_WINDOKU || rule->kind == GM_DISJOINT_SETS)
            gm_each_condition_of_rule(rules, rule, add_house, &all);
        else
            all.has_room &= gm_add_rule(all.rules, *rule);
    }
    return all.has_room ? all.rules : NULL;
}

void gm_put_candidates(gm_buffer *to, const gm_puzzle *puzzle, const uint32_t *candidates) {
    gm_shape shape = puzzle->board->shape;
    unsigned side = gm_side(shape);
    const gm_rules *rules = puzzle->rules ? puzzle->rules : &(gm_rules){.shape = shape};
    if (gm_are_pencilmarks(rules)) {
        for (unsigned i = 0; i < 81 * 9; i++)
            gm_put_char(to, (char)(candidates[i / 9] >> i % 9 & 1 ? '1' + i % 9 : '.'));
        return;
    }
    if (side != 9)
        gm_put_format(to, ".Shape~%ux%u", side, side);
    gm_rule_store store;
    if (!gm_has_usual_boxes(shape) && !(rules = gm_with_boxes_as_regions(rules, &store))) {
        to->failed = true;
        return;
    }
    FOR_EACH_OUTER_RULE (outer, rules)
        for (const gm_rule *rule = outer, *end = gm_next_rule(outer);
             outer->kind != GM_GIVEN && rule < end; rule++)
            put_rule(to, shape, *rule);
    for (unsigned cell = 0; cell < side * side; cell++)
        if (candidates[cell] != (1U << side) - 1)
            put_rule(to, shape,
                     (gm_rule){GM_GIVEN, (int32_t)candidates[cell], 1,
                               .cells = &(uint16_t){(uint16_t)cell}});
}
