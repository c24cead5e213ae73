/* A total is encoded in the first of three ways that suits it. Each lets a solver deduce less than
 * the one before, and fits more sums.
 *
 * - Distinct digits without weights: an automaton whose state is the set of digits so far.
 * - A small total: an automaton whose state is the sum so far.
 * - Any other: binary adders, which grow with the cells times the bits of their weights. */
#include "encode/sums.h"

#include "encode/automaton.h"

/* Partial sums take some 20 clauses each. This many are enough for any total of 11 plain cells. */
enum { MOST_PARTIAL_SUMS = 1100 };

/* The most digits whose sets fit an automaton. */
enum { MOST_SET_DIGITS = 9 };

/* Each cell comes once, and counts for what it adds beyond the least that it could. */
typedef struct terms {
    int side, count, total;
    uint16_t cells[GM_MAX_CELLS];
    int weights[GM_MAX_CELLS];
} terms;

static int value_of(const terms *sum, int index, int digit) {
    int weight = sum->weights[index];
    return weight * (digit - (weight > 0 ? 1 : sum->side));
}

static void gather_terms(terms *sum, const gm_condition *total) {
    int weight_of[GM_MAX_CELLS] = {0};
    for (size_t i = 0; i < total->count; i++)
        weight_of[total->cells[i]] += total->weights ? total->weights[i] : 1;
    sum->total = total->number;
    for (int cell = 0; cell < sum->side * sum->side; cell++) {
        if (!weight_of[cell])
            continue;
        sum->total -= weight_of[cell] * (weight_of[cell] > 0 ? 1 : sum->side);
        sum->cells[sum->count] = (uint16_t)cell;
        sum->weights[sum->count++] = weight_of[cell];
    }
}

static int add_to_set(const void *total, int index, int set, int digit) {
    (void)total, (void)index;
    return set >> (digit - 1) & 1 ? -1 : set | 1 << (digit - 1);
}

static bool is_set_of_total(const void *total, int set) {
    int sum = 0;
    for (int digit = 1; set; digit++, set >>= 1)
        sum += set & 1 ? digit : 0;
    return sum == ((const gm_condition *)total)->number;
}

static int add_to_sum(const void *sum, int index, int so_far, int digit) {
    return so_far + value_of(sum, index, digit);
}

static bool is_total(const void *sum, int so_far) {
    return so_far == ((const terms *)sum)->total;
}

/* A variable for one bit of a term, or 0 if that is never set. */
static int bit_of_term(gm_formula *formula, const terms *sum, int index, int bit) {
    int any = 0;
    for (int digit = 1; digit <= sum->side; digit++)
        any |= value_of(sum, index, digit);
    int variable = any >> bit & 1 ? gm_new_variable(formula) : 0;
    for (int digit = 1; digit <= sum->side && variable; digit++)
        gm_add_clause(formula, -gm_has_digit(formula, sum->cells[index], digit),
                      value_of(sum, index, digit) >> bit & 1 ? variable : -variable, 0);
    return variable;
}

/* A variable for one bit of how many of two or three inputs are true. */
static int bit_of_count(gm_formula *formula, const int *inputs, int count, int bit) {
    int variable = gm_new_variable(formula);
    for (unsigned values = 0; values < 1U << count; values++) {
        for (int i = 0; i < count; i++)
            gm_add_literal(formula, values >> i & 1 ? -inputs[i] : inputs[i]);
        gm_add_clause(formula, __builtin_popcount(values) >> bit & 1 ? variable : -variable, 0, 0);
    }
    return variable;
}

/* Adds up a column of bits at a time. A column has at most a bit and a carry for each term, and
 * its adders append half as many again. */
static void add_in_binary(gm_formula *formula, const terms *sum) {
    int column[3 * GM_MAX_CELLS + 1], carries[GM_MAX_CELLS], carry_count = 0;
    for (int bit = 0; bit < 31; bit++) {
        int first = 0, end = 0;
        while (carry_count)
            column[end++] = carries[--carry_count];
        for (int i = 0; i < sum->count; i++) {
            column[end] = bit_of_term(formula, sum, i, bit);
            end += column[end] != 0;
        }
        while (end - first > 1) {
            int count = end - first > 2 ? 3 : 2;
            column[end++] = bit_of_count(formula, column + first, count, 0);
            carries[carry_count++] = bit_of_count(formula, column + first, count, 1);
            first += count;
        }
        if (end)
            gm_add_clause(formula, sum->total >> bit & 1 ? column[first] : -column[first], 0, 0);
        else if (sum->total >> bit & 1)
            gm_add_contradiction(formula);
    }
}

void gm_add_total(gm_formula *formula, const gm_condition *total, bool are_distinct) {
    terms sum = {.side = formula->side};
    gather_terms(&sum, total);
    if (sum.total < 0)
        gm_add_contradiction(formula);
    else if (are_distinct && !total->weights && sum.count && sum.count <= sum.side &&
             sum.side <= MOST_SET_DIGITS)
        gm_add_automaton(formula, &(gm_automaton){sum.cells, sum.count, 1 << sum.side, add_to_set,
                                                  is_set_of_total, total});
    else if (sum.count && sum.total < MOST_PARTIAL_SUMS / (sum.count + 1))
        gm_add_automaton(formula, &(gm_automaton){sum.cells, sum.count, sum.total + 1, add_to_sum,
                                                  is_total, &sum});
    else
        add_in_binary(formula, &sum);
}

/* The states of a sandwich. Between its ends, the state is INSIDE plus the sum so far. */
enum { BEFORE, AFTER, INSIDE };

static int step_along_sandwich(const void *context, int index, int state, int digit) {
    const gm_condition *sandwich = context;
    (void)index;
    if (digit != 1 && digit != (int)sandwich->count)
        return state < INSIDE ? state : state + digit;
    return state == BEFORE ? INSIDE : state == INSIDE + sandwich->number ? AFTER : -1;
}

static bool is_after_sandwich(const void *context, int state) {
    (void)context;
    return state == AFTER;
}

void gm_add_sandwich(gm_formula *formula, const gm_condition *sandwich) {
    int side = formula->side;
    if (sandwich->number < 0 || sandwich->number > side * (side - 1) / 2)
        gm_add_contradiction(formula);
    else
        gm_add_automaton(formula,
                         &(gm_automaton){sandwich->cells, side, INSIDE + sandwich->number + 1,
                                         step_along_sandwich, is_after_sandwich, sandwich});
}
