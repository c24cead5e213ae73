/* What each kind of rule means. A new one is a function, a row of the table, and its name in
 * gm_rule_kind. */
#include "grid/rules/rules.h"

#include <stdlib.h>

typedef struct gm_expansion {
    const gm_rules *rules;
    const gm_rule *rule;
    unsigned side;
    int32_t detail;
    gm_condition_fn *visit;
    void *context;
} expansion;

static void demand(const expansion *it, gm_demand what, int32_t number, const uint16_t *cells,
                   size_t count) {
    it->visit(it->context, &(gm_condition){what, number, count, cells, NULL, it->rule, 0});
}

static void demand_of_two(const expansion *it, gm_demand what, int32_t number, unsigned first,
                          unsigned second) {
    demand(it, what, number, (uint16_t[]){(uint16_t)first, (uint16_t)second}, 2);
}

static void demand_house(const expansion *it, const uint16_t *cells, unsigned part) {
    it->visit(it->context, &(gm_condition){GM_DISTINCT, 0, it->side, cells, NULL, it->rule, part});
}

static void demand_box_at(const expansion *it, unsigned top, unsigned left, unsigned part) {
    uint16_t cells[GM_MAX_SIDE], *next = cells;
    for (unsigned row = top; row < top + it->rules->shape.box_rows; row++)
        for (unsigned column = left; column < left + it->rules->shape.box_cols; column++)
            *next++ = (uint16_t)(row * it->side + column);
    demand_house(it, cells, part);
}

static void demand_line(const expansion *it, unsigned first, unsigned step, unsigned part) {
    uint16_t cells[GM_MAX_SIDE];
    for (unsigned i = 0; i < it->side; i++)
        cells[i] = (uint16_t)(first + i * step);
    demand_house(it, cells, part);
}

/* Houses. */

static void units(const expansion *it) {
    gm_shape shape = it->rules->shape;
    unsigned part = 0;
    for (unsigned row = 0; row < it->side; row++)
        demand_line(it, row * it->side, 1, part++);
    for (unsigned column = 0; column < it->side; column++)
        demand_line(it, column, it->side, part++);
    bool has_boxes = !gm_lacks_boxes(shape) && !gm_has_rule(it->rules, GM_NO_BOXES);
    for (unsigned top = 0; top < it->side && has_boxes; top += shape.box_rows)
        for (unsigned left = 0; left < it->side; left += shape.box_cols)
            demand_box_at(it, top, left, part++);
}

static void diagonal(const expansion *it) {
    bool rises = it->rule->number > 0;
    demand_line(it, rises ? it->side - 1 : 0, rises ? it->side - 1 : it->side + 1, 0);
}

/* Group 0 has the lines between the windows, and each later one the lines through a window. */
static unsigned window_line(unsigned size, unsigned group, unsigned index) {
    return group ? (group - 1) * (size + 1) + 1 + index : index * (size + 1);
}

/* Where windows are square, the lines between them are like one more band and one more stack, which
 * make houses with the others. */
static void imply_houses(const expansion *it, unsigned size) {
    for (unsigned house = 0; house < 2 * size - 1; house++) {
        unsigned band = house < size ? house : 0, stack = house < size ? 0 : house + 1 - size;
        uint16_t cells[GM_MAX_SIDE];
        for (unsigned row = 0; row < size; row++)
            for (unsigned col = 0; col < size; col++)
                cells[row * size + col] = (uint16_t)(window_line(size, band, row) * it->side +
                                                     window_line(size, stack, col));
        demand_house(it, cells, GM_IMPLIED);
    }
}

/* Boxes with a line between each two, and one around them all. */
static void windoku(const expansion *it) {
    gm_shape shape = it->rules->shape;
    unsigned part = 0;
    for (unsigned top = 1; top + shape.box_rows < it->side; top += shape.box_rows + 1U)
        for (unsigned left = 1; left + shape.box_cols < it->side; left += shape.box_cols + 1U)
            demand_box_at(it, top, left, part++);
    if (shape.box_rows == shape.box_cols)
        imply_houses(it, shape.box_rows);
}

static void disjoint_sets(const expansion *it) {
    for (unsigned position = 0; position < it->side; position++) {
        uint16_t cells[GM_MAX_SIDE];
        for (unsigned box = 0; box < it->side; box++)
            cells[box] = (uint16_t)gm_unit_cell(it->rules->shape, 2 * it->side + box, position);
        demand_house(it, cells, position);
    }
}

/* One region may be of another size, and then it is merely the rest of the board. */
static void jigsaw(const expansion *it) {
    uint16_t cells[GM_MAX_SIDE][GM_MAX_SIDE];
    unsigned size[GM_MAX_SIDE] = {0};
    for (unsigned cell = 0; cell < it->rule->count; cell++) {
        unsigned region = it->rule->cells[cell];
        cells[region][size[region]++ % GM_MAX_SIDE] = (uint16_t)cell;
    }
    for (unsigned region = 0; region < it->side; region++)
        if (size[region] == it->side)
            demand_house(it, cells[region], region);
}

static void nothing(const expansion *it) {
    (void)it;
}

/* A cell that is named twice need not differ from itself, though a cage adds it twice. */
static void all_different(const expansion *it) {
    uint64_t named[(GM_MAX_CELLS + 63) / 64] = {0};
    uint16_t cells[GM_MAX_CELLS + 1];
    size_t count = 0;
    for (size_t i = 0; i < it->rule->count; i++) {
        uint16_t cell = cells[count] = it->rule->cells[i];
        count += !(named[cell / 64] >> cell % 64 & 1);
        named[cell / 64] |= (uint64_t)1 << cell % 64;
    }
    demand(it, GM_DISTINCT, 0, cells, count);
}

/* Moves: one step one way, and `detail` steps the other. */

static void moves(const expansion *it) {
    for (unsigned down = 1; down <= (unsigned)it->detail; down++) {
        unsigned across = (unsigned)it->detail + 1 - down;
        for (unsigned cell = 0; cell < (it->side - down) * it->side; cell++) {
            if (cell % it->side >= across)
                demand_of_two(it, GM_DISTINCT, 0, cell, cell + down * it->side - across);
            if (cell % it->side + across < it->side)
                demand_of_two(it, GM_DISTINCT, 0, cell, cell + down * it->side + across);
        }
    }
}

/* Pairs and lines. */

static void related_pairs(const expansion *it) {
    const uint16_t *cells = it->rule->cells;
    for (size_t i = 0; i < it->rule->count; i++)
        for (size_t k = i + 1; k < it->rule->count; k++)
            if (gm_are_adjacent(it->side, cells[i], cells[k]))
                demand_of_two(it, GM_RELATED, it->detail, cells[i], cells[k]);
}

/* The context has two flags for each cell: for its pair to the right, and for the one below. */
static void note_mark(void *context, const gm_condition *pair) {
    unsigned a = pair->cells[0], b = pair->cells[1];
    ((bool(*)[2])context)[a < b ? a : b][a + 1 != b && b + 1 != a] = true;
}

/* The relation holds between all adjacent cells, unless a rule of these kinds marks them. */
static void unmarked_pairs(const expansion *it, uint32_t marks) {
    bool is_marked[81][2] = {{false}};
    expansion marking = {
        .rules = it->rules, .side = it->side, .visit = note_mark, .context = is_marked};
    for (size_t i = 0; i < it->rules->count; i++) {
        marking.rule = &it->rules->rule[i];
        if (marks >> marking.rule->kind & 1)
            related_pairs(&marking);
    }
    for (unsigned cell = 0, cells = it->side * it->side; cell < cells; cell++) {
        if ((cell + 1) % it->side && !is_marked[cell][0])
            demand_of_two(it, GM_RELATED, it->detail, cell, cell + 1);
        if (cell + it->side < cells && !is_marked[cell][1])
            demand_of_two(it, GM_RELATED, it->detail, cell, cell + it->side);
    }
}

static void all_pairs(const expansion *it) {
    unmarked_pairs(it, 0);
}

static void strict_kropki(const expansion *it) {
    unmarked_pairs(it, 1U << GM_WHITE_DOT | 1U << GM_BLACK_DOT);
}

static void strict_xv(const expansion *it) {
    unmarked_pairs(it, 1U << GM_X | 1U << GM_V);
}

static void thermo(const expansion *it) {
    for (size_t i = 1; i < it->rule->count; i++)
        demand_of_two(it, GM_RELATED, GM_GREATER, it->rule->cells[i], it->rule->cells[i - 1]);
    all_different(it);
}

static void whisper(const expansion *it) {
    int32_t relation = GM_APART + (it->rule->number < 9 ? it->rule->number : 9);
    for (size_t i = 1; i < it->rule->count; i++)
        demand(it, GM_RELATED, relation, it->rule->cells + i - 1, 2);
}

static void renban(const expansion *it) {
    all_different(it);
    demand(it, GM_RUN, 0, it->rule->cells, it->rule->count);
}

static void palindrome(const expansion *it) {
    const uint16_t *cells = it->rule->cells;
    for (size_t i = 0, count = it->rule->count; i < count / 2; i++)
        demand_of_two(it, GM_RELATED, GM_EQUAL, cells[i], cells[count - 1 - i]);
}

/* Sums. */

static void sum(const expansion *it) {
    const gm_rule *rule = it->rule;
    it->visit(it->context, &(gm_condition){GM_TOTAL, rule->number, rule->count, rule->cells,
                                           rule->weights, rule, 0});
}

/* A sum of 0 is any. */
static void cage(const expansion *it) {
    all_different(it);
    if (it->rule->number)
        sum(it);
}

static void arrow(const expansion *it) {
    int8_t weights[GM_MOST_RULE_CELLS];
    memset(weights, 1, it->rule->count);
    weights[0] = -1;
    it->visit(it->context,
              &(gm_condition){GM_TOTAL, 0, it->rule->count, it->rule->cells, weights, it->rule, 0});
}

/* The rule is one condition, whose demand is `detail`. */
static void as_it_is(const expansion *it) {
    demand(it, (gm_demand)it->detail, it->rule->number, it->rule->cells, it->rule->count);
}

#define ANY_SIDE .suits_any_side = true
#define NUMBERED .has_number = true

const gm_kind_of_rule gm_rule_kinds[GM_RULE_KINDS] = {
    {"Diagonal", "diagonal", GM_DIRECTION, ANY_SIDE, diagonal},
    {"Windoku", "windoku", ANY_SIDE, windoku},
    {"DisjointSets", "disjoint sets", ANY_SIDE, disjoint_sets},
    {"Jigsaw", "jigsaw", GM_REGIONS, ANY_SIDE, jigsaw},
    {"NoBoxes", ANY_SIDE, nothing},
    {"AllDifferent", "all different", GM_ANY_CELLS, ANY_SIDE, all_different},
    {"AntiKnight", "anti-knight", ANY_SIDE, moves, 2},
    {"AntiKing", "anti-king", ANY_SIDE, moves, 1},
    {"AntiConsecutive", "non-consecutive", .expand = all_pairs, GM_NOT_CONSECUTIVE},
    {"WhiteDot", "kropki", GM_ADJACENT_CELLS, .expand = related_pairs, GM_CONSECUTIVE},
    {"BlackDot", "kropki", GM_ADJACENT_CELLS, .expand = related_pairs, GM_DOUBLE},
    {"StrictKropki", "all dots given", .expand = strict_kropki, GM_NO_DOT},
    {"X", "XV", GM_ADJACENT_CELLS, .expand = related_pairs, GM_TEN},
    {"V", "XV", GM_ADJACENT_CELLS, .expand = related_pairs, GM_FIVE},
    {"StrictXV", "all X and V given", .expand = strict_xv, GM_NO_XV},
    {"GreaterThan", "greater than", GM_ADJACENT_CELLS, .expand = related_pairs, GM_GREATER},
    {"Thermo", "thermo", GM_DISTINCT_CELLS, .expand = thermo},
    {"Whisper", "whispers", GM_ANY_CELLS, NUMBERED, .expand = whisper},
    {"Renban", "renban", GM_DISTINCT_CELLS, .expand = renban},
    {"Palindrome", "palindrome", GM_ANY_CELLS, .expand = palindrome},
    {"Cage", "killer", GM_ANY_CELLS, NUMBERED, .expand = cage},
    {"Sum", "sums with repeats", GM_ANY_CELLS, NUMBERED, .expand = sum},
    {"Arrow", "arrows", GM_ANY_CELLS, .expand = arrow},
    {"LittleKiller", "little killer", GM_EDGE_CELL, NUMBERED, .expand = sum},
    {"Sandwich", "sandwich", GM_ROW_OR_COLUMN, NUMBERED, .expand = as_it_is, GM_SANDWICHED},
    {"Given", "candidates", GM_CELLS_WITH_DIGITS, ANY_SIDE, as_it_is, GM_ALLOWED},
};

void gm_each_condition(const gm_rules *rules, gm_condition_fn *visit, void *context) {
    expansion it = {rules, NULL, gm_side(rules->shape), 0, visit, context};
    units(&it);
    for (it.rule = rules->rule; it.rule < rules->rule + rules->count; it.rule++) {
        it.detail = gm_rule_kinds[it.rule->kind].detail;
        gm_rule_kinds[it.rule->kind].expand(&it);
    }
}

bool gm_relates(gm_relation relation, int first, int second) {
    bool is_consecutive = abs(first - second) == 1;
    bool is_double = first == 2 * second || second == 2 * first;
    switch (relation) {
    case GM_EQUAL:
        return first == second;
    case GM_GREATER:
        return first > second;
    case GM_CONSECUTIVE:
        return is_consecutive;
    case GM_DOUBLE:
        return is_double;
    case GM_TEN:
        return first + second == 10;
    case GM_FIVE:
        return first + second == 5;
    case GM_NOT_CONSECUTIVE:
        return !is_consecutive;
    case GM_NO_DOT:
        return !is_consecutive && !is_double;
    case GM_NO_XV:
        return first + second != 10 && first + second != 5;
    default:
        return abs(first - second) >= (int)relation - GM_APART;
    }
}
