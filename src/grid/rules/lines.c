/* The named rules that are equal sums, or automata. */
#include "grid/rules/expansion.h"
#include "grid/units.h"

/* Equal sums. */

/* Up to so many segments are each compared with each, which lets a solver see more. More are each
 * compared with the shortest, whose sum is known soonest. */
enum { FEW_SEGMENTS = 5 };

/* Segment i is from starts[i] up to starts[i + 1]. */
static void equal_sums(const gm_expansion *it, const uint16_t *line, const uint16_t *starts,
                       size_t segments) {
    uint16_t cells[GM_MOST_RULE_CELLS];
    int8_t weights[GM_MOST_RULE_CELLS];
    size_t shortest = 0;
    for (size_t i = 1; i < segments; i++)
        if (starts[i + 1] - starts[i] < starts[shortest + 1] - starts[shortest])
            shortest = i;
    for (size_t a = 0; a < segments; a++) {
        for (size_t b = a + 1; b < segments; b++) {
            if (segments > FEW_SEGMENTS && a != shortest && b != shortest)
                continue;

            size_t first = starts[a + 1] - starts[a], second = starts[b + 1] - starts[b];
            memcpy(cells, line + starts[a], first * sizeof *cells);
            memcpy(cells + first, line + starts[b], second * sizeof *cells);
            memset(weights, 1, first);
            memset(weights + first, -1, second);
            it->visit(it->context, &(gm_condition){GM_TOTAL, 0, first + second, cells, weights,
                                                   .rule = it->rule});
        }
    }
}

bool gm_find_regions(const gm_rules *rules, uint16_t regions[81]) {
    unsigned side = gm_side(rules->shape);
    if (!gm_has_rule(rules, GM_NO_BOXES)) {
        for (unsigned cell = 0; cell < side * side; cell++)
            regions[cell] = (uint16_t)gm_box_of(rules->shape, cell / side, cell % side);
        return true;
    }
    for (const gm_rule *rule = rules->rule; rule < rules->rule + rules->count; rule++)
        for (size_t cell = 0; cell < rule->count && rule->kind == GM_JIGSAW; cell++)
            if (rule->cells[cell] + 1U == side)
                return memcpy(regions, rule->cells, rule->count * sizeof *regions);
    return false;
}

/* The line is cut where it enters another region. */
void gm_expand_region_sum(const gm_expansion *it) {
    uint16_t regions[81] = {0}, starts[GM_MOST_RULE_CELLS + 1];
    const uint16_t *cells = it->rule->cells;
    size_t segments = 0;
    gm_find_regions(it->rules, regions);
    for (size_t i = 0; i < it->rule->count; i++)
        if (!i || regions[cells[i]] != regions[cells[i - 1]])
            starts[segments++] = (uint16_t)i;
    starts[segments] = (uint16_t)it->rule->count;
    equal_sums(it, cells, starts, segments);
}

void gm_expand_equal_sum(const gm_expansion *it) {
    uint16_t starts[GM_MOST_RULE_CELLS + 1];
    size_t segments = 0;
    for (size_t i = 0; i < it->rule->count; i++)
        if (it->rule->weights[i])
            starts[segments++] = (uint16_t)i;
    starts[segments] = (uint16_t)it->rule->count;
    equal_sums(it, it->rule->cells, starts, segments);
}

/* The two ends, and then the cells between them. */
static void put_ends_first(const gm_rule *rule, uint16_t *line) {
    line[0] = rule->cells[rule->count - 1];
    memcpy(line + 1, rule->cells, (rule->count - 1) * sizeof *line);
}

void gm_expand_double_arrow(const gm_expansion *it) {
    uint16_t line[GM_MOST_RULE_CELLS];
    put_ends_first(it->rule, line);
    equal_sums(it, line, (uint16_t[]){0, 2, (uint16_t)it->rule->count}, 2);
}

void gm_expand_zipper(const gm_expansion *it) {
    uint16_t line[GM_MOST_RULE_CELLS], starts[GM_MOST_RULE_CELLS + 1];
    size_t count = it->rule->count, segments = (count + 1) / 2;
    for (size_t i = 0; i < count; i++)
        line[i] = it->rule->cells[i % 2 ? count - 1 - i / 2 : i / 2];
    for (size_t i = 0; i <= segments; i++)
        starts[i] = (uint16_t)(i < segments ? 2 * i : count);
    equal_sums(it, line, starts, segments);
}

/* Automata. */

static bool is_last(const gm_condition *of, size_t index) {
    return index + 1 == of->count;
}

/* How much more often the digit `number` is in the first half of the cells than in the second. */
static int step_balance(const gm_condition *of, size_t index, int state, int digit) {
    state += digit != of->number ? 0 : index < of->count / 2 ? 1 : -1;
    return (size_t)state < of->count - index ? state : -1;
}

/* The class of a digit: its remainder by `number`, or with 0 its third of the nine. */
static int class_of(const gm_condition *in, int digit) {
    return in->number ? (digit - 1) % in->number : (digit - 1) / 3;
}

static int step_same_class(const gm_condition *of, size_t index, int state, int digit) {
    return !index || state == class_of(of, digit) ? class_of(of, digit) : -1;
}

/* The classes so far. */
static int step_new_class(const gm_condition *of, size_t index, int state, int digit) {
    (void)index;
    return state >> class_of(of, digit) & 1 ? -1 : state | 1 << class_of(of, digit);
}

void gm_expand_same_values(const gm_expansion *it) {
    const gm_rule *rule = it->rule;
    size_t size = rule->count / (size_t)rule->number;
    if (size == 1)
        gm_demand_automaton(it, (gm_state_machine){.step = step_same_class}, 9, rule->cells,
                            rule->count);
    for (size_t first = 0; size > 1 && first + size < rule->count; first += size)
        for (int digit = 1; digit <= (int)it->side; digit++)
            gm_demand_automaton(it, (gm_state_machine){.step = step_balance}, digit,
                                rule->cells + first, 2 * size);
}

/* The classes differ in the first group, and then repeat in the same order. */
void gm_expand_classes(const gm_expansion *it) {
    const gm_rule *rule = it->rule;
    size_t period = rule->number ? (size_t)rule->number : 3;
    gm_demand_automaton(it, (gm_state_machine){.step = step_new_class}, rule->number, rule->cells,
                        period < rule->count ? period : rule->count);
    for (size_t first = 0; first < period && first + period < rule->count; first++) {
        uint16_t cells[GM_MOST_RULE_CELLS];
        size_t count = 0;
        for (size_t i = first; i < rule->count; i += period)
            cells[count++] = rule->cells[i];
        gm_demand_automaton(it, (gm_state_machine){.step = step_same_class}, rule->number, cells,
                            count);
    }
}

/* A bit for each of the decimal places of `number` whose digit has been met. */
static int step_quad(const gm_condition *of, size_t index, int state, int digit) {
    bool lacks_some = false;
    for (int left = of->number, bit = 1; left; left /= 10, bit *= 2) {
        if (!(state & bit) && left % 10 == digit) {
            state |= bit;
            digit = 0;
        }
        lacks_some |= !(state & bit);
    }
    return is_last(of, index) && lacks_some ? -1 : state;
}

void gm_expand_quad(const gm_expansion *it) {
    gm_demand_automaton(it, (gm_state_machine){.step = step_quad}, it->rule->number,
                        it->rule->cells, it->rule->count);
}

/* The first end; and then ten times the lower end, plus the higher. */
static int step_between(const gm_condition *of, size_t index, int state, int digit) {
    (void)of;
    if (index < 2)
        return !index ? digit : state < digit ? 10 * state + digit : 10 * digit + state;
    return state / 10 < digit && digit < state % 10 ? state : -1;
}

void gm_expand_between(const gm_expansion *it) {
    uint16_t line[GM_MOST_RULE_CELLS];
    put_ends_first(it->rule, line);
    gm_demand_automaton(it, (gm_state_machine){.step = step_between}, 0, line, it->rule->count);
}

/* The automata from here on read a row or a column, and rely on its digits being distinct. */

/* The sum of the first so many digits outside a set, from one end of the digits. */
static int sum_of_unused(int used, int count, int digit, int step) {
    int sum = 0;
    for (; count && digit >= 1 && digit <= 9; digit += step) {
        if (!(used >> (digit - 1) & 1)) {
            sum += digit;
            count--;
        }
    }
    return sum;
}

/* The set of digits so far, and above it how many are to come, less one. 0 once the sum is made. */
static int step_x_sum(const gm_condition *of, size_t index, int state, int digit) {
    if (index && !state)
        return 0;
    int used = (state & 511) | 1 << (digit - 1), left = index ? state >> 9 : digit - 1;
    int lack = of->number;
    FOR_EACH_BIT (bit, (unsigned)used)
        lack -= (int)bit + 1;
    if (used == (state & 511) || lack < sum_of_unused(used, left, 1, 1) ||
        lack > sum_of_unused(used, left, of->automaton->side, -1))
        return -1;
    return left ? (left - 1) << 9 | used : 0;
}

void gm_expand_x_sum(const gm_expansion *it) {
    gm_demand_automaton(it, (gm_state_machine){.step = step_x_sum}, it->rule->number,
                        it->rule->cells, it->side);
}

/* Ten times the number that are seen, plus the tallest. */
static int step_skyscraper(const gm_condition *of, size_t index, int state, int digit) {
    int tallest = digit > state % 10 ? digit : state % 10, seen = state / 10 + (digit > state % 10);
    if (digit == state % 10 || tallest <= (int)index || seen > of->number ||
        seen + of->automaton->side - tallest < of->number)
        return -1;
    return 10 * seen + tallest;
}

void gm_expand_skyscraper(const gm_expansion *it) {
    gm_demand_automaton(it, (gm_state_machine){.step = step_skyscraper}, it->rule->number,
                        it->rule->cells, it->side);
}

/* The first cell's digit, which is the place of the digit `number` in the line that follows. */
static int step_index(const gm_condition *of, size_t index, int state, int digit) {
    if (!index)
        return digit;
    bool is_right = (state == (int)index) == (digit == of->number);
    return is_right && (of->cells[index] != of->cells[0] || digit == state) ? state : -1;
}

static void demand_index(const gm_expansion *it, uint16_t cell, int first, int step, int digit) {
    uint16_t cells[10] = {cell};
    for (int i = 0; i < (int)it->side; i++)
        cells[i + 1] = (uint16_t)(first + i * step);
    gm_demand_automaton(it, (gm_state_machine){.step = step_index}, digit, cells, it->side + 1);
}

void gm_expand_numbered_room(const gm_expansion *it) {
    const uint16_t *cells = it->rule->cells;
    demand_index(it, cells[0], cells[0], cells[1] - cells[0], it->rule->number);
}

void gm_expand_indexing(const gm_expansion *it) {
    int side = (int)it->side;
    for (size_t i = 0; i < it->rule->count; i++) {
        uint16_t cell = it->rule->cells[i];
        if (it->rule->number == 'R')
            demand_index(it, cell, cell % side, side, cell / side + 1);
        else
            demand_index(it, cell, cell - cell % side, 1, cell % side + 1);
    }
}
