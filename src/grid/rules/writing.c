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
    default:
        for (size_t i = 0; i < rule->count; i++)
            to = spell_cell(to, side, cells[i]);
        return to;
    }
}

size_t gm_spell_rules(const gm_rules *rules, char text[GM_MAX_RULES_TEXT]) {
    char *to = text;
    for (const gm_rule *rule = rules->rule; rule < rules->rule + rules->count; rule++) {
        *to++ = '.';
        to = stpcpy(to, rule->kind == GM_GIVEN ? "" : gm_rule_kinds[rule->kind].name);
        if (gm_rule_kinds[rule->kind].has_number)
            to = spell_number(to, '~', rule->number);
        to = stpcpy(to, rule->weights ? "_=" : "");
        for (size_t i = 0; rule->weights && i < rule->count; i++)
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

static bool rests_on_boxes(const gm_rule *rule) {
    return rule->kind == GM_WINDOKU || rule->kind == GM_DISJOINT_SETS || rule->kind == GM_NO_BOXES;
}

typedef struct house_writer {
    gm_buffer *to;
    gm_shape shape;
} house_writer;

static void put_house_of_boxes(void *context, const gm_condition *house) {
    const house_writer *it = context;
    if (house->rule ? rests_on_boxes(house->rule) && house->part != GM_IMPLIED
                    : house->part >= 2 * gm_side(it->shape))
        put_rule(it->to, it->shape,
                 (gm_rule){GM_ALL_DIFFERENT, .count = house->count, .cells = house->cells});
}

void gm_put_candidates(gm_buffer *to, const gm_puzzle *puzzle, const uint32_t *candidates) {
    gm_shape shape = puzzle->board->shape;
    unsigned side = gm_side(shape);
    const gm_rules *rules = puzzle->rules ? puzzle->rules : &(gm_rules){.shape = shape};
    if (side == 9 && !(rules->kinds & ~(1U << GM_GIVEN))) {
        for (unsigned i = 0; i < 81 * 9; i++)
            gm_put_char(to, (char)(candidates[i / 9] >> i % 9 & 1 ? '1' + i % 9 : '.'));
        return;
    }
    if (side != 9)
        gm_put_format(to, ".Shape~%ux%u", side, side);
    /* A Shape has the usual boxes, so any others are written out cell by cell. */
    bool has_usual_boxes = shape.box_rows == gm_any_shape_of_side(side).box_rows;
    if (!has_usual_boxes) {
        gm_put_format(to, ".%s", gm_rule_kinds[GM_NO_BOXES].name);
        gm_each_condition(rules, put_house_of_boxes, &(house_writer){to, shape});
    }
    for (size_t i = 0; i < rules->count; i++)
        if (rules->rule[i].kind != GM_GIVEN &&
            (has_usual_boxes || !rests_on_boxes(&rules->rule[i])))
            put_rule(to, shape, rules->rule[i]);
    for (unsigned cell = 0; cell < side * side; cell++)
        if (candidates[cell] != (1U << side) - 1)
            put_rule(to, shape,
                     (gm_rule){GM_GIVEN, (int32_t)candidates[cell], 1, &(uint16_t){(uint16_t)cell},
                               NULL});
}
