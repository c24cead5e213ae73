/* The named rules that are automata. */
#include <stdlib.h>

#include "grid/rules/expansion.h"
#include "grid/units.h"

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

/* The classes differ in the first group, and then repeat in the same order. The last group is named
 * too, so that a line has the same conditions from either end. */
void gm_expand_classes(const gm_expansion *it) {
    const gm_rule *rule = it->rule;
    size_t period = rule->number ? (size_t)rule->number : 3;
    gm_demand_automaton(it, (gm_state_machine){.step = step_new_class}, rule->number, rule->cells,
                        period < rule->count ? period : rule->count);
    if (period < rule->count)
        gm_demand_automaton(it, (gm_state_machine){.step = step_new_class}, rule->number,
                            rule->cells + rule->count - period, period);
    for (size_t first = 0; first < period && first + period < rule->count; first++) {
        uint16_t cells[GM_MOST_RULE_CELLS];
        size_t count = 0;
        for (size_t i = first; i < rule->count; i += period)
            cells[count++] = rule->cells[i];
        gm_demand_automaton(it, (gm_state_machine){.step = step_same_class}, rule->number, cells,
                            count);
    }
}

/* The classes so far, which must come to all three. */
static int step_all_classes(const gm_condition *of, size_t index, int state, int digit) {
    state |= 1 << class_of(of, digit);
    return is_last(of, index) && state != 7 ? -1 : state;
}

/* In each 2x2 square. The classes are those of `detail`. */
void gm_expand_all_classes(const gm_expansion *it) {
    uint16_t side = (uint16_t)it->side, end = (uint16_t)(side * (side - 1));
    for (uint16_t cell = 0; cell < end; cell++)
        if ((cell + 1) % side)
            gm_demand_automaton(
                it, (gm_state_machine){.step = step_all_classes}, it->detail,
                (uint16_t[]){cell, cell + 1, cell + side, (uint16_t)(cell + side + 1)}, 4);
}

/* Ten times the number of odd digits, plus that of the low ones. A middle digit has no place. */
static int step_equality(const gm_condition *of, size_t index, int state, int digit) {
    int above_middle = 2 * digit - of->automaton->side - 1;
    state += 10 * (digit % 2) + (above_middle < 0);
    return !above_middle || (is_last(of, index) && 2 * state != 11 * (int)of->count) ? -1 : state;
}

/* The set of digits so far, no part of which may add up to `number`. */
static int step_rellik(const gm_condition *of, size_t index, int state, int digit) {
    (void)index;
    uint64_t sums = (uint64_t)1 << digit;
    FOR_EACH_BIT (bit, (unsigned)state)
        sums |= sums << (bit + 1);
    bool is_made = of->number < 64 && sums >> of->number & 1;
    return is_made || state >> (digit - 1) & 1 ? -1 : state | 1 << (digit - 1);
}

void gm_expand_cage(const gm_expansion *it) {
    const gm_rule *rule = it->rule;
    it->visit(it->context, &(gm_condition){GM_DISTINCT, 0, rule->count, rule->cells, .rule = rule});
    if (rule->count <= it->side)
        gm_demand_automaton(
            it,
            (gm_state_machine){.step = rule->kind == GM_RELLIK_CAGE ? step_rellik : step_equality},
            rule->number, rule->cells, rule->count);
}

/* The sum of the current segment. */
static int step_segments(const gm_condition *of, size_t index, int state, int digit) {
    state += digit;
    return state == of->number ? 0 : state > of->number || is_last(of, index) ? -1 : state;
}

void gm_expand_sum_line(const gm_expansion *it) {
    gm_demand_automaton(it, (gm_state_machine){.step = step_segments}, it->rule->number,
                        it->rule->cells, it->rule->count);
}

/* As on a line, but the first segment may have begun, and the last need not end. */
static void branch_loop(const gm_condition *of, size_t index, int state, int digit,
                        const gm_arrival *to) {
    int most = index ? state : of->automaton->side * (int)of->count;
    for (; state <= most && state + digit <= of->number; state++)
        to->reach(to->context, (state + digit) % of->number);
}

static int step_remainder(const gm_condition *of, size_t index, int state, int digit) {
    state = of->number ? (state + digit) % of->number : -1;
    return is_last(of, index) && state ? -1 : state;
}

/* Those two parts make up one segment if the whole is a multiple of the sum. */
void gm_expand_sum_loop(const gm_expansion *it) {
    const gm_rule *rule = it->rule;
    gm_demand_automaton(it, (gm_state_machine){.branch = branch_loop}, rule->number, rule->cells,
                        rule->count);
    gm_demand_automaton(it, (gm_state_machine){.step = step_remainder}, rule->number, rule->cells,
                        rule->count);
}

typedef struct quota {
    unsigned digits;
    bool is_exact;
} quota;

/* How many of the quota's digits there have been, up to `number`. */
static int step_quota(const gm_condition *of, size_t index, int state, int digit) {
    const quota *own = of->automaton->table;
    state += own->digits >> (digit - 1) & 1 && (own->is_exact || state < of->number);
    return (size_t)(of->number - state) < of->count - index ? state : -1;
}

static void demand_quota(const gm_expansion *it, unsigned digits, int32_t count) {
    quota table = {digits, it->detail};
    gm_demand_automaton(it, (gm_state_machine){.step = step_quota, .table = &table}, count,
                        it->rule->cells, it->rule->count);
}

/* With `detail` the counts are exact. Their total shows a solver when no cell is spare. */
void gm_expand_contents(const gm_expansion *it) {
    int32_t counts[9] = {0}, total = 0;
    unsigned digits = 0;
    for (int32_t left = it->rule->number; left; left /= 10, total++) {
        counts[left % 10 - 1]++;
        digits |= 1U << (left % 10 - 1);
    }
    FOR_EACH_BIT (bit, gm_is_single(digits) ? 0 : digits)
        demand_quota(it, 1U << bit, counts[bit]);
    demand_quota(it, digits, total);
}

/* Ten times the first digit, plus how many cells on it must come again; 0 once it has. */
static int step_pointer(const gm_condition *of, size_t index, int state, int digit) {
    if (index < 2)
        return !index ? 10 * digit : (size_t)digit + 2 > of->count ? -1 : state + digit;
    return state % 10 > 1 ? state - 1 : !state || digit == state / 10 ? 0 : -1;
}

void gm_expand_value_indexing(const gm_expansion *it) {
    gm_demand_automaton(it, (gm_state_machine){.step = step_pointer}, 0, it->rule->cells,
                        it->rule->count);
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
static int note_end(size_t index, int state, int digit) {
    return !index ? digit : state < digit ? 10 * state + digit : 10 * digit + state;
}

static int step_between(const gm_condition *of, size_t index, int state, int digit) {
    (void)of;
    if (index < 2)
        return note_end(index, state, digit);
    return state / 10 < digit && digit < state % 10 ? state : -1;
}

static int step_lockout(const gm_condition *of, size_t index, int state, int digit) {
    if (index < 2)
        return index && (digit == state || abs(digit - state) < of->number)
                   ? -1
                   : note_end(index, state, digit);
    return digit < state / 10 || state % 10 < digit ? state : -1;
}

void gm_expand_between(const gm_expansion *it) {
    uint16_t line[GM_MOST_RULE_CELLS];
    gm_put_ends_first(it->rule, line);
    gm_demand_automaton(
        it, (gm_state_machine){.step = it->rule->kind == GM_LOCKOUT ? step_lockout : step_between},
        it->rule->number, line, it->rule->count);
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

/* The tallest so far; 0 once the first hidden one has been met. */
static int step_hidden(const gm_condition *of, size_t index, int state, int digit) {
    if (index && !state)
        return 0;
    return digit < state ? (digit == of->number ? 0 : -1) : is_last(of, index) ? -1 : digit;
}

void gm_expand_hidden_skyscraper(const gm_expansion *it) {
    gm_demand_automaton(it, (gm_state_machine){.step = step_hidden}, it->rule->number,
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
