/* The rules that bring their own relation or automaton, as a code in the base64 of links. */
#include "grid/rules/expansion.h"
#include "grid/units.h"

enum {
    MOST_POSITIONS = 256,
    WORDS = MOST_POSITIONS / 64,
    LONGEST_PATTERN = 1024,
    MOST_GROUPS = 32
};

const char gm_base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

static unsigned sextet(char symbol) {
    return symbol == '-'         ? 62
           : symbol == '_'       ? 63
           : gm_is_digit(symbol) ? (unsigned)(symbol - '0' + 52)
                                 : (unsigned)(symbol >= 'a' ? symbol - 'a' + 26 : symbol - 'A');
}

typedef struct bits {
    const char *code;
    size_t at, end; /* `at` passes `end` if they are too few */
} bits;

static bits bits_of(const gm_rule *rule) {
    return (bits){rule->code, 0, rule->code_length * 6 / 8 * 8};
}

/* The highest comes first. */
static unsigned take(bits *from, unsigned count) {
    unsigned value = 0;
    for (; count--; from->at++)
        value = 2 * value + (from->at < from->end &&
                             sextet(from->code[from->at / 6]) >> (5 - from->at % 6) & 1);
    return value;
}

/* A relation has a bit for each two digits, the lowest first. Zeros at the end are left out. */

static gm_relation read_relation(const gm_rule *rule, unsigned side) {
    gm_relation relation = {{0}};
    for (unsigned bit = 0; bit < side * side && bit / 6 < rule->code_length; bit++)
        relation.partners[bit / side] |=
            (uint16_t)((sextet(rule->code[bit / 6]) >> bit % 6 & 1) << bit % side);
    return relation;
}

/* Where no digit goes with itself, the cells are a group, of which a solver can list the sets. */
static void imply_group(const gm_expansion *it, const gm_relation *relation) {
    const gm_rule *rule = it->rule;
    bool is_named[81] = {false}, is_group = rule->count > 2 && rule->count < it->side;
    for (int digit = 1; digit <= 9; digit++)
        is_group &= !gm_relates(relation, digit, digit);
    for (size_t i = 0; i < rule->count; is_named[rule->cells[i++]] = true)
        is_group &= !is_named[rule->cells[i]];
    if (is_group)
        it->visit(it->context, &(gm_condition){GM_DISTINCT, 0, rule->count, rule->cells,
                                               .rule = rule, GM_IMPLIED, relation});
}

void gm_relate_all(const gm_expansion *it, const gm_relation *relation) {
    imply_group(it, relation);
    for (size_t second = 1; second < it->rule->count; second++)
        for (size_t first = 0; first < second; first++)
            gm_demand_relation(it, relation, it->rule->cells[first], it->rule->cells[second]);
}

/* With `detail`, every two cells are a pair. */
void gm_expand_pair(const gm_expansion *it) {
    gm_relation relation = read_relation(it->rule, it->side);
    if (it->detail)
        gm_relate_all(it, &relation);
    for (size_t i = 1; i < it->rule->count && !it->detail; i++)
        gm_demand_relation(it, &relation, it->rule->cells[i - 1], it->rule->cells[i]);
}

/* An NFA has a header, and then each state's moves: a mask of digits and a target for each, or else
 * a count and so many digits with targets. The starts are numbered first, and then other goals. */

typedef struct nfa {
    bits body;
    bool has_masks;
    unsigned state_bits, digits, digit_bits, count_bits, starts, goals, starting_goals, states;
    uint32_t moves_at[GM_MOST_STATES];
} nfa;

/* Reads a state's moves, and reports those by `digit`. Returns the highest target of any. */
static unsigned read_moves(const nfa *it, bits *from, unsigned digit, bool needs_goal,
                           const gm_arrival *to) {
    unsigned head = take(from, it->count_bits), highest = 0;
    while (head) {
        unsigned own = it->has_masks ? (unsigned)__builtin_ctz(head) : take(from, it->digit_bits);
        unsigned target = take(from, it->state_bits);
        head = it->has_masks ? head & (head - 1) : head - 1;
        highest = target > highest ? target : highest;
        if (to && own + 1 == digit &&
            (!needs_goal || (target < it->starts ? it->starting_goals >> target & 1
                                                 : target < it->starts + it->goals)))
            to->reach(to->context, (int)target);
    }
    return highest;
}

static const char *read_nfa(nfa *it, const gm_rule *rule) {
    bits from = it->body = bits_of(rule);
    unsigned format = take(&from, 2);
    it->has_masks = format == 1;
    it->state_bits = take(&from, 4) + 1;
    it->digits = take(&from, 4) + 1;
    it->digit_bits = it->digits > 1 ? 32 - (unsigned)__builtin_clz(it->digits - 1) : 0;
    it->starts = take(&from, it->state_bits);
    it->goals = take(&from, it->state_bits);
    if (format > 1 || !it->starts || it->starts > 31)
        return "its code is no automaton with 1 to 31 starts";
    it->starting_goals = take(&from, it->starts);
    it->count_bits = it->has_masks ? it->digits : take(&from, 4);
    for (it->states = 0; it->count_bits && from.at + it->count_bits <= from.end; it->states++) {
        if (it->states < GM_MOST_STATES)
            it->moves_at[it->states] = (uint32_t)from.at;
        if (it->states == GM_MOST_STATES || read_moves(it, &from, 0, false, NULL) >= GM_MOST_STATES)
            return "past the limit of 4096 states";
    }
    return from.at > from.end ? "its code is cut short" : NULL;
}

static void branch_nfa(const gm_condition *of, size_t index, int state, int digit,
                       const gm_arrival *to) {
    const nfa *it = of->automaton->table;
    unsigned end = index ? (unsigned)state + 1 : it->starts;
    for (unsigned own = (unsigned)state; own < end && own < it->states; own++) {
        bits from = {it->body.code, it->moves_at[own], it->body.end};
        read_moves(it, &from, (unsigned)digit, index + 1 == of->count, to);
    }
}

void gm_expand_nfa(const gm_expansion *it) {
    nfa table;
    if (!read_nfa(&table, it->rule))
        gm_demand_automaton(it, (gm_state_machine){.branch = branch_nfa, .table = &table}, 0,
                            it->rule->cells, it->rule->count);
}

/* A regular expression becomes Glushkov's automaton: a state is the position in the pattern that
 * matched the latest digit. A counted repeat is read again for each of its copies. */

typedef struct positions {
    uint64_t word[WORDS];
} positions;

typedef struct fragment {
    positions first, last;
    bool may_be_empty;
} fragment;

typedef struct regex {
    const char *at, *fault;
    unsigned side, count, depth;
    uint16_t digits[MOST_POSITIONS];
    positions after[MOST_POSITIONS], goals;
} regex;

static const fragment empty = {.may_be_empty = true};

static fragment fail(regex *it, const char *fault) {
    it->fault = it->fault ? it->fault : fault;
    it->at = "";
    return empty;
}

static bool skip(regex *it, char symbol) {
    bool is_there = *it->at == symbol;
    it->at += is_there;
    return is_there;
}

static void unite(positions *to, positions more) {
    for (size_t i = 0; i < WORDS; i++)
        to->word[i] |= more.word[i];
}

static void link_up(regex *it, positions from, positions to) {
    for (size_t i = 0; i < WORDS; i++)
        FOR_EACH_BIT (bit, from.word[i])
            unite(&it->after[64 * i + bit], to);
}

static fragment join(regex *it, fragment a, fragment b) {
    link_up(it, a.last, b.first);
    if (a.may_be_empty)
        unite(&a.first, b.first);
    if (b.may_be_empty)
        unite(&b.last, a.last);
    return (fragment){a.first, b.last, a.may_be_empty && b.may_be_empty};
}

/* Returns it as a mask. */
static unsigned read_digit(regex *it) {
    if (*it->at >= '1' && *it->at <= (char)('0' + it->side))
        return 1U << (*it->at++ - '1');
    fail(it, "its pattern lacks a digit of the board where one must be");
    return 1;
}

static unsigned read_class(regex *it) {
    unsigned digits = 0, flip = skip(it, '^') ? 511 : 0;
    do {
        unsigned low = read_digit(it), high = skip(it, '-') ? read_digit(it) : low;
        if (high < low)
            fail(it, "its pattern has a range that runs backwards");
        digits |= 2 * high - low;
    } while (!it->fault && !skip(it, ']'));
    return digits ^ flip;
}

static fragment read_alternatives(regex *it);

/* A group counts as a position too, so that repeats of an empty one come to an end. */
static fragment read_atom(regex *it) {
    if (it->count == MOST_POSITIONS || it->depth == MOST_GROUPS)
        return fail(it, "past the limit of 255 parts in a pattern, or of 31 nested groups");
    unsigned own = it->count++;
    if (skip(it, '(')) {
        it->depth++;
        fragment group = read_alternatives(it);
        it->depth--;
        return skip(it, ')') ? group : fail(it, "its pattern lacks a ')'");
    }
    it->digits[own] = (uint16_t)(skip(it, '.')   ? 511
                                 : skip(it, '[') ? read_class(it)
                                                 : read_digit(it));
    positions only = {{0}};
    only.word[own / 64] = (uint64_t)1 << own % 64;
    return (fragment){only, only, false};
}

/* Returns -1 if there is none. */
static int read_count(regex *it) {
    int count = gm_is_digit(*it->at) ? 0 : -1;
    while (gm_is_digit(*it->at) && count < MOST_POSITIONS)
        count = 10 * count + *it->at++ - '0';
    return count;
}

/* A `most` of -1 is any number. Returns false if no quantifier comes next. */
static bool read_quantifier(regex *it, int *least, int *most) {
    if (skip(it, '{')) {
        *least = read_count(it);
        *most = skip(it, ',') ? read_count(it) : *least;
        if (*least < 0 || (*most >= 0 && *most < *least) || !skip(it, '}'))
            fail(it, "its pattern has an ill-formed count");
        return !it->fault;
    }
    *least = *it->at == '+';
    *most = *it->at == '?' ? 1 : -1;
    return skip(it, '*') || skip(it, '+') || skip(it, '?');
}

/* An atom and its quantifiers, each of which repeats all before it. `end` is optional. */
static fragment read_repeat(regex *it, const char *end) {
    const char *atom = it->at;
    fragment all = read_atom(it);
    int least, most;
    for (const char *own = it->at; own != end && read_quantifier(it, &least, &most); own = it->at) {
        const char *rest = it->at;
        fragment copy = all;
        all = empty;
        for (int i = 0, copies = most >= 0 ? most : least + !least; i < copies && !it->fault; i++) {
            if (i) {
                it->at = atom;
                copy = read_repeat(it, own);
            }
            if (most < 0 && i + 1 == copies)
                link_up(it, copy.last, copy.first);
            copy.may_be_empty |= i >= least;
            all = join(it, all, copy);
        }
        it->at = it->fault ? "" : rest;
    }
    return all;
}

static fragment read_alternatives(regex *it) {
    fragment any = {.may_be_empty = false};
    do {
        fragment one = empty;
        while (*it->at && *it->at != '|' && *it->at != ')')
            one = join(it, one, read_repeat(it, NULL));
        unite(&any.first, one.first);
        unite(&any.last, one.last);
        any.may_be_empty |= one.may_be_empty;
    } while (skip(it, '|'));
    return any;
}

char *gm_decode_pattern(const gm_rule *rule, char *to) {
    for (bits from = bits_of(rule); from.at < from.end;)
        *to++ = (char)take(&from, 8);
    return to;
}

static const char *read_regex(regex *it, const gm_rule *rule, unsigned side) {
    char pattern[LONGEST_PATTERN + 1] = "";
    size_t length = bits_of(rule).end / 8;
    if (length > LONGEST_PATTERN)
        return "past the limit of 1024 characters in a pattern";
    gm_decode_pattern(rule, pattern);
    *it = (regex){.at = pattern, .side = side, .count = 1};
    fragment whole = read_alternatives(it);
    it->after[0] = whole.first;
    it->goals = whole.last;
    bool has_rest = it->at != pattern + length;
    it->at = NULL;
    return it->fault ? it->fault : has_rest ? "its pattern has a stray character" : NULL;
}

static void branch_regex(const gm_condition *of, size_t index, int state, int digit,
                         const gm_arrival *to) {
    const regex *it = of->automaton->table;
    for (size_t i = 0; i < WORDS; i++)
        FOR_EACH_BIT (bit, it->after[state].word[i] &
                               (index + 1 == of->count ? it->goals.word[i] : UINT64_MAX))
            if (it->digits[64 * i + bit] >> (digit - 1) & 1)
                to->reach(to->context, (int)(64 * i + bit));
}

void gm_expand_regex(const gm_expansion *it) {
    regex table;
    if (!read_regex(&table, it->rule, it->side))
        gm_demand_automaton(it, (gm_state_machine){.branch = branch_regex, .table = &table}, 0,
                            it->rule->cells, it->rule->count);
}

const char *gm_fault_of_code(const gm_rule *rule, unsigned side) {
    for (size_t i = 0; i < rule->code_length; i++)
        if (!memchr(gm_base64, rule->code[i], sizeof gm_base64 - 1))
            return "its code is not base64";
    if (rule->kind == GM_NFA)
        return read_nfa(&(nfa){.states = 0}, rule);
    if (rule->kind == GM_REGEX)
        return read_regex(&(regex){.count = 0}, rule, side);
    return rule->code_length > side * side / 6 + 1 ? "its key is for a larger board" : NULL;
}
