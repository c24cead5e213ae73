/* What each kind of rule means. A new one is a function, a row of the table, and its name in
 * gm_rule_kind. */
#include <stdlib.h>

#include "grid/rules/expansion.h"

typedef gm_expansion expansion;

static void demand(const expansion *it, gm_demand what, int32_t number, const uint16_t *cells,
                   size_t count) {
    it->visit(it->context, &(gm_condition){what, number, count, cells, .rule = it->rule});
}

static void demand_different(const expansion *it, unsigned first, unsigned second) {
    demand(it, GM_DISTINCT, 0, (uint16_t[]){(uint16_t)first, (uint16_t)second}, 2);
}

static void demand_house(const expansion *it, const uint16_t *cells, unsigned part) {
    it->visit(it->context,
              &(gm_condition){GM_DISTINCT, 0, it->side, cells, .rule = it->rule, part});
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
                demand_different(it, cell, cell + down * it->side - across);
            if (cell % it->side + across < it->side)
                demand_different(it, cell, cell + down * it->side + across);
        }
    }
}

/* Pairs and lines. */

/* APART + n is by at least n. */
enum { EQUAL, GREATER, CONSECUTIVE, DOUBLE, TEN, FIVE, NOT_CONSECUTIVE, NO_DOT, NO_XV, APART };

static inline bool holds(int32_t relation, int first, int second) {
    bool is_consecutive = abs(first - second) == 1;
    bool is_double = first == 2 * second || second == 2 * first;
    switch (relation) {
    case EQUAL:
        return first == second;
    case GREATER:
        return first > second;
    case CONSECUTIVE:
        return is_consecutive;
    case DOUBLE:
        return is_double;
    case TEN:
        return first + second == 10;
    case FIVE:
        return first + second == 5;
    case NOT_CONSECUTIVE:
        return !is_consecutive;
    case NO_DOT:
        return !is_consecutive && !is_double;
    case NO_XV:
        return first + second != 10 && first + second != 5;
    default:
        return abs(first - second) >= relation - APART;
    }
}

static inline gm_relation tabulate(const expansion *it, int32_t name) {
    gm_relation relation = {{0}};
    for (int first = 0; first < (int)it->side; first++)
        for (int second = 0; second < (int)it->side; second++)
            relation.partners[first] |= (uint16_t)(holds(name, first + 1, second + 1) << second);
    return relation;
}

static void related_pairs(const expansion *it) {
    gm_relation relation = tabulate(it, it->detail);
    const uint16_t *cells = it->rule->cells;
    for (size_t i = 0; i < it->rule->count; i++)
        for (size_t k = i + 1; k < it->rule->count; k++)
            if (gm_are_adjacent(it->side, cells[i], cells[k]))
                gm_demand_relation(it, &relation, cells[i], cells[k]);
}

/* The context has two flags for each cell: for its pair to the right, and for the one below. */
static void note_mark(void *context, const gm_condition *pair) {
    unsigned a = pair->cells[0], b = pair->cells[1];
    ((bool(*)[2])context)[a < b ? a : b][a + 1 != b && b + 1 != a] = true;
}

/* The relation holds between all adjacent cells, unless a rule of these kinds marks them. */
static void unmarked_pairs(const expansion *it, uint64_t marks) {
    gm_relation relation = tabulate(it, it->detail);
    bool is_marked[81][2] = {{false}};
    expansion marking = {
        .rules = it->rules, .side = it->side, .visit = note_mark, .context = is_marked};
    FOR_EACH_OUTER_RULE (rule, it->rules) {
        marking.rule = rule;
        if (marks >> rule->kind & 1)
            related_pairs(&marking);
    }
    for (unsigned cell = 0, cells = it->side * it->side; cell < cells; cell++) {
        if ((cell + 1) % it->side && !is_marked[cell][0])
            gm_demand_relation(it, &relation, cell, cell + 1);
        if (cell + it->side < cells && !is_marked[cell][1])
            gm_demand_relation(it, &relation, cell, cell + it->side);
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
    gm_relation relation = tabulate(it, GREATER);
    for (size_t i = 1; i < it->rule->count; i++)
        gm_demand_relation(it, &relation, it->rule->cells[i], it->rule->cells[i - 1]);
    all_different(it);
}

static void whisper(const expansion *it) {
    gm_relation relation = tabulate(it, APART + it->rule->number);
    for (size_t i = 1; i < it->rule->count; i++)
        gm_demand_relation(it, &relation, it->rule->cells[i - 1], it->rule->cells[i]);
}

/* Distinct digits have no gap if no two are as far apart as they are many. */
static void renban(const expansion *it) {
    all_different(it);
    if (it->rule->count >= it->side)
        return;
    gm_relation near = tabulate(it, APART + 1),
                far = tabulate(it, APART + (int32_t)it->rule->count);
    for (size_t i = 0; i < it->side; i++)
        near.partners[i] &= (uint16_t)~far.partners[i];
    gm_relate_all(it, &near);
}

static void palindrome(const expansion *it) {
    gm_relation relation = tabulate(it, EQUAL);
    const uint16_t *cells = it->rule->cells;
    for (size_t i = 0, count = it->rule->count; i < count / 2; i++)
        gm_demand_relation(it, &relation, cells[i], cells[count - 1 - i]);
}

/* Sums. */

static void sum(const expansion *it) {
    const gm_rule *rule = it->rule;
    it->visit(it->context, &(gm_condition){GM_TOTAL, rule->number, rule->count, rule->cells,
                                           rule->weights, .rule = rule});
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
    it->visit(it->context, &(gm_condition){GM_TOTAL, 0, it->rule->count, it->rule->cells, weights,
                                           .rule = it->rule});
}

/* The rule is one condition, whose demand is `detail`. */
static void as_it_is(const expansion *it) {
    demand(it, (gm_demand)it->detail, it->rule->number, it->rule->cells, it->rule->count);
}

/* Choices. */

static void inner_rules(const expansion *it) {
    FOR_EACH_INNER_RULE (rule, it->rule)
        gm_each_condition_of_rule(it->rules, rule, it->visit, it->context);
}

static void note_cells(void *is_named, const gm_condition *condition) {
    for (size_t i = 0; i < condition->count; i++)
        ((bool *)is_named)[condition->cells[i]] = true;
}

static void choice(const expansion *it) {
    bool is_named[81] = {false};
    uint16_t cells[81];
    size_t count = 0;
    inner_rules(&(expansion){it->rules, it->rule, .visit = note_cells, .context = is_named});
    for (uint16_t cell = 0; cell < 81; cell++)
        if (is_named[cell])
            cells[count++] = cell;
    if (count)
        it->visit(it->context, &(gm_condition){GM_CHOSEN, 0, count, cells, .rule = it->rule,
                                               .rules = it->rules});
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
    {"AntiConsecutive", "non-consecutive", .expand = all_pairs, NOT_CONSECUTIVE},
    {"WhiteDot", "kropki", GM_ADJACENT_CELLS, .expand = related_pairs, CONSECUTIVE},
    {"BlackDot", "kropki", GM_ADJACENT_CELLS, .expand = related_pairs, DOUBLE},
    {"StrictKropki", "all dots given", .expand = strict_kropki, NO_DOT},
    {"X", "XV", GM_ADJACENT_CELLS, .expand = related_pairs, TEN},
    {"V", "XV", GM_ADJACENT_CELLS, .expand = related_pairs, FIVE},
    {"StrictXV", "all X and V given", .expand = strict_xv, NO_XV},
    {"GreaterThan", "greater than", GM_ADJACENT_CELLS, .expand = related_pairs, GREATER},
    {"Thermo", "thermo", GM_DISTINCT_CELLS, .expand = thermo},
    {"Whisper", "whispers", GM_ANY_CELLS, NUMBERED, .expand = whisper},
    {"Renban", "renban", GM_DISTINCT_CELLS, .expand = renban},
    {"Palindrome", "palindrome", GM_ANY_CELLS, .expand = palindrome},
    {"Cage", "killer", GM_ANY_CELLS, NUMBERED, .expand = cage},
    {"Sum", "sums with repeats", GM_ANY_CELLS, NUMBERED, .expand = sum},
    {"Arrow", "arrows", GM_ANY_CELLS, .expand = arrow, .fewest_cells = 2},
    {"LittleKiller", "little killer", GM_EDGE_CELL, NUMBERED, .expand = sum},
    {"Sandwich", "sandwich", GM_ROW_OR_COLUMN, NUMBERED, .expand = as_it_is, GM_SANDWICHED},
    {"Given", "candidates", GM_CELLS_WITH_DIGITS, ANY_SIDE, as_it_is, GM_ALLOWED},
    {"Pair", "pairs", GM_CODE_AND_LINES, .expand = gm_expand_pair},
    {"PairX", "pairs", GM_CODE_AND_LINES, .expand = gm_expand_pair, 1},
    {"NFA", "automata", GM_CODE_AND_LINES, .expand = gm_expand_nfa},
    {"Regex", "patterns", GM_CODE_AND_LINES, .expand = gm_expand_regex},
    {"Or", "choices", .expand = choice},
    {"And", .expand = inner_rules},
    {"End", .expand = nothing},
    {"RegionSumLine", "region sum lines", GM_ANY_CELLS, .expand = gm_expand_region_sum},
    {"EqualSum", "equal sums", GM_SEGMENTS, .expand = gm_expand_equal_sum},
    {"DoubleArrow", "double arrows", GM_ANY_CELLS, .expand = gm_expand_double_arrow,
     .fewest_cells = 3},
    {"Zipper", "zippers", GM_ANY_CELLS, .expand = gm_expand_zipper},
    {"SameValues", "same values", GM_ANY_CELLS, NUMBERED, .expand = gm_expand_same_values},
    {"Quad", "quadruples", GM_CORNER_AND_DIGITS, .expand = gm_expand_quad},
    {"Entropic", "entropic lines", GM_ANY_CELLS, .expand = gm_expand_classes},
    {"Modular", "modular lines", GM_ANY_CELLS, NUMBERED, .expand = gm_expand_classes},
    {"Between", "between lines", GM_ANY_CELLS, .expand = gm_expand_between, .fewest_cells = 2},
    {"XSum", "X-sums", GM_OUTSIDE_CLUES, .expand = gm_expand_x_sum},
    {"Skyscraper", "skyscrapers", GM_OUTSIDE_CLUES, .expand = gm_expand_skyscraper},
    {"NumberedRoom", "numbered rooms", GM_OUTSIDE_CLUES, .expand = gm_expand_numbered_room},
    {"Indexing", "indexing", GM_AXIS_AND_CELLS, .expand = gm_expand_indexing},
    {"PillArrow", "pill arrows", GM_ANY_CELLS, NUMBERED, .expand = gm_expand_pill_arrow},
    {"Lockout", "lockout lines", GM_ANY_CELLS, NUMBERED, .expand = gm_expand_between,
     .fewest_cells = 2},
    {"SumLine", "sum lines", GM_ANY_CELLS, NUMBERED, .expand = gm_expand_sum_line},
    {"ValueIndexing", "value indexing", GM_ANY_CELLS, .expand = gm_expand_value_indexing,
     .fewest_cells = 3},
    {"RellikCage", "rellik cages", GM_DISTINCT_CELLS, NUMBERED, .expand = gm_expand_cage},
    {"EqualityCage", "equality cages", GM_DISTINCT_CELLS, .expand = gm_expand_cage},
    {"HiddenSkyscraper", "hidden skyscrapers", GM_OUTSIDE_CLUES,
     .expand = gm_expand_hidden_skyscraper},
    {"GlobalEntropy", "global entropy", .expand = gm_expand_all_classes},
    {"GlobalMod", "global modulo", .expand = gm_expand_all_classes, 3},
    {"SumLine", "sum loops", GM_ANY_CELLS, NUMBERED, .expand = gm_expand_sum_loop},
    {"ContainAtLeast", "required digits", GM_DIGITS_AND_CELLS, .expand = gm_expand_contents},
    {"ContainExact", "counted digits", GM_DIGITS_AND_CELLS, .expand = gm_expand_contents, 1},
};

void gm_each_condition_of_rule(const gm_rules *rules, const gm_rule *rule, gm_condition_fn *visit,
                               void *context) {
    const gm_kind_of_rule *kind = &gm_rule_kinds[rule->kind];
    kind->expand(&(expansion){rules, rule, gm_side(rules->shape), kind->detail, visit, context});
}

void gm_each_condition(const gm_rules *rules, gm_condition_fn *visit, void *context) {
    expansion it = {rules, NULL, gm_side(rules->shape), 0, visit, context};
    units(&it);
    FOR_EACH_OUTER_RULE (rule, rules)
        gm_each_condition_of_rule(rules, rule, visit, context);
}
