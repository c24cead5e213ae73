/* grid/rules/codes.c describes the codes, and is asked what one means. */
#include "words/codes.h"

#include <stdlib.h>

#include "grid/rules/expansion.h"
#include "grid/units.h"
#include "words/taking.h"

typedef struct bit_writer {
    gm_buffer *to;
    size_t count;
    unsigned sextet;
} bit_writer;

/* The highest comes first. */
static void put_bits(bit_writer *it, unsigned value, unsigned count) {
    while (count--) {
        it->sextet = (2 * it->sextet + (value >> count & 1)) % 64;
        if (++it->count % 6 == 0)
            gm_put_char(it->to, gm_base64[it->sextet]);
    }
}

/* A code is whole bytes, in whole characters. */
static void end_bits(bit_writer *it) {
    put_bits(it, 0, (8 - it->count % 8) % 8);
    put_bits(it, 0, (unsigned)(6 - it->count % 6) % 6);
}

/* Patterns. */

void gm_put_pattern(gm_buffer *to, const gm_rule *rule) {
    char *room = gm_room(to, rule->code_length);
    if (room)
        gm_advance_to(to, gm_decode_pattern(rule, room));
}

void gm_encode_pattern(gm_buffer *to, gm_span pattern) {
    bit_writer bits = {.to = to};
    while (pattern.at < pattern.end)
        put_bits(&bits, (uint8_t)*pattern.at++, 8);
    end_bits(&bits);
}

/* Relations: "(1,2) (2,1)". */

static void put_pairs(void *to, const gm_condition *pair) {
    const char *gap = "";
    for (int first = 1; first <= 9; first++) {
        FOR_EACH_BIT (second, (unsigned)pair->relation->partners[first - 1]) {
            gm_put_format(to, "%s(%d,%u)", gap, first, (unsigned)second + 1);
            gap = " ";
        }
    }
    gm_put_string(to, *gap ? "" : "no pairs");
}

static void encode_pairs(gm_buffer *to, int32_t side, gm_span text) {
    uint8_t sextets[81 / 6 + 1] = {0};
    int32_t length = 0;
    for (int32_t first, second; gm_take_number(&text, length ? ") (" : "(", 1, side, &first) &&
                                gm_take_number(&text, ",", 1, side, &second);) {
        int32_t bit = (first - 1) * side + second - 1;
        sextets[bit / 6] |= (uint8_t)(1 << bit % 6);
        length = bit / 6 + 1;
    }
    for (int32_t i = 0; i < length; i++)
        gm_put_char(to, gm_base64[sextets[i]]);
}

/* Automata: "state 1: 1 2 to state 1, 3 to state 2; state 2 (final): no steps". The states are
 * numbered as a search from the start meets them, so the table does not depend on the code. */

enum { START = GM_MOST_STATES }; /* stands for all of a code's starts together */

typedef struct search {
    gm_condition automaton;
    unsigned digit, count;
    uint16_t number[START + 1], state[START + 2]; /* each is the other's inverse; 0 is unmet */
    uint16_t digits[START + 2];                   /* that lead from the present state to each */
    bool is_final[START + 1];
} search;

static void note_step(void *context, int target) {
    search *it = context;
    if (!it->number[target])
        it->state[it->number[target] = (uint16_t)++it->count] = (uint16_t)target;
    it->digits[it->number[target]] |= (uint16_t)(1U << (it->digit - 1));
}

static void note_final(void *context, int target) {
    ((search *)context)->is_final[target] = true;
}

/* At its last cell, an automaton takes only the steps to final states. */
static void follow(search *it, unsigned state, bool is_last, void (*reach)(void *, int)) {
    size_t index = state != START;
    it->automaton.count = index + 2 - is_last;
    for (it->digit = 1; it->digit <= (unsigned)it->automaton.automaton->side; it->digit++)
        gm_follow(&it->automaton, index, (int)(state % START), (int)it->digit,
                  &(gm_arrival){reach, it});
}

static void count_step(void *context, int target) {
    (void)target;
    ((search *)context)->count++;
}

/* The starts' steps include those of state 0. If they are no more, it can stand for them all. */
static unsigned first_state(search *it) {
    follow(it, 0, false, count_step);
    unsigned own = it->count;
    follow(it, START, false, count_step);
    return it->count == 2 * own ? 0 : START;
}

static void put_steps(void *to, const gm_condition *automaton) {
    search it = {.automaton = *automaton};
    it.state[1] = (uint16_t)first_state(&it);
    it.count = it.number[it.state[1]] = 1;
    for (unsigned from = 1; from <= it.count; from++) {
        follow(&it, it.state[from], false, note_step);
        follow(&it, it.state[from], true, note_final);
    }
    for (unsigned from = 1; from <= it.count; from++) {
        const char *gap = "";
        memset(it.digits, 0, (it.count + 1) * sizeof *it.digits);
        follow(&it, it.state[from], false, note_step);
        gm_put_format(to, "%sstate %u%s:", from > 1 ? "; " : "", from,
                      it.is_final[it.state[from]] ? " (final)" : "");
        for (unsigned target = 1; target <= it.count; target++) {
            if (!it.digits[target])
                continue;
            gm_put_string(to, gap);
            FOR_EACH_BIT (digit, (unsigned)it.digits[target])
                gm_put_format(to, " %u", (unsigned)digit + 1);
            gm_put_format(to, " to state %u", target);
            gap = ",";
        }
        gm_put_string(to, *gap ? "" : " no steps");
    }
}

typedef struct step {
    uint16_t from, digit, to; /* each from 0 */
} step;

typedef struct steps {
    gm_buffer list;
    unsigned states, goals, digits; /* `goals` leaves out the start */
    bool is_final[GM_MOST_STATES];
} steps;

static bool take_steps(steps *it, int32_t side, gm_span text) {
    for (int32_t from, to, digit;
         gm_take_number(&text, it->states ? "; state " : "state ", 1, GM_MOST_STATES, &from);) {
        if ((unsigned)from != ++it->states)
            return false;
        it->is_final[from - 1] = gm_take_text(&text, " (final)");
        it->goals += from > 1 && it->is_final[from - 1];
        if (gm_take_text(&text, ": no steps"))
            continue;
        while (gm_take_text(&text, ":") || gm_take_text(&text, ",")) {
            unsigned digits = 0;
            while (gm_take_number(&text, " ", 1, side, &digit))
                digits |= 1U << (digit - 1);
            if (!gm_take_number(&text, " to state ", 1, GM_MOST_STATES, &to))
                return false;
            FOR_EACH_BIT (bit, digits) {
                step one = {(uint16_t)(from - 1), (uint16_t)bit, (uint16_t)(to - 1)};
                gm_put(&it->list, &one, sizeof one);
                it->digits = bit < it->digits ? it->digits : one.digit + 1U;
            }
        }
    }
    return it->states && !it->list.failed;
}

static int compare_steps(const void *first, const void *second) {
    const step *a = first, *b = second;
    return a->from != b->from     ? a->from - b->from
           : a->digit != b->digit ? a->digit - b->digit
                                  : a->to - b->to;
}

static unsigned bits_for(size_t largest) {
    return largest ? 64 - (unsigned)__builtin_clzll(largest) : 0;
}

/* A code has the start first, and then the other final states. */
static void number_states(const steps *it, uint16_t number[GM_MOST_STATES]) {
    unsigned next[2] = {1 + it->goals, 1};
    for (unsigned state = 1; state < it->states; state++)
        number[state] = (uint16_t)next[it->is_final[state]]++;
}

/* Takes the shorter format. Masks cannot have two steps for one digit. */
static void encode_steps(gm_buffer *to, const steps *it) {
    step *list = (step *)(void *)it->list.data;
    size_t count = it->list.length / sizeof(step), first[GM_MOST_STATES + 1] = {0}, most = 0;
    uint16_t number[GM_MOST_STATES] = {0}, state[GM_MOST_STATES] = {0};
    bool has_masks = true;
    number_states(it, number);
    if (count)
        qsort(list, count, sizeof *list, compare_steps);
    for (size_t own = 0, i = 0; own < it->states; first[++own] = i) {
        for (; i < count && list[i].from == own; i++)
            has_masks &= i == first[own] || list[i].digit != list[i - 1].digit;
        most = i - first[own] > most ? i - first[own] : most;
        state[number[own]] = (uint16_t)own;
    }
    unsigned state_bits = bits_for((it->states - 1) | 1), digits = it->digits + !it->digits;
    unsigned digit_bits = bits_for(digits - 1), count_bits = bits_for(most);
    has_masks &= (size_t)it->states * digits < 4 + it->states * count_bits + count * digit_bits;

    bit_writer bits = {.to = to};
    put_bits(&bits, has_masks, 2);
    put_bits(&bits, state_bits - 1, 4);
    put_bits(&bits, digits - 1, 4);
    put_bits(&bits, 1, state_bits);
    put_bits(&bits, it->goals, state_bits);
    put_bits(&bits, it->is_final[0], 1);
    put_bits(&bits, count_bits, has_masks ? 0 : 4);
    for (const uint16_t *own = state; own < state + it->states; own++) {
        unsigned head = 0;
        for (size_t i = first[*own]; i < first[*own + 1]; i++)
            head += has_masks ? 1U << list[i].digit : 1;
        put_bits(&bits, head, has_masks ? digits : count_bits);
        for (size_t i = first[*own]; i < first[*own + 1]; i++) {
            put_bits(&bits, list[i].digit, has_masks ? 0 : digit_bits);
            put_bits(&bits, number[list[i].to], state_bits);
        }
    }
    end_bits(&bits);
}

/* On two cells, each of these kinds is one condition. */
void gm_put_table(gm_buffer *to, const gm_rules *rules, const gm_rule *rule) {
    gm_rule on_two = *rule;
    on_two.cells = (const uint16_t[]){0, 1};
    on_two.count = 2;
    gm_each_condition_of_rule(rules, &on_two, rule->kind == GM_NFA ? put_steps : put_pairs, to);
}

bool gm_encode_table(gm_buffer *to, gm_rule_kind kind, unsigned side, gm_span table) {
    if (side > 9)
        return false;
    if (kind != GM_NFA) {
        encode_pairs(to, (int32_t)side, table);
        return true;
    }
    steps all = {.states = 0};
    bool is_table = take_steps(&all, (int32_t)side, table);
    if (is_table)
        encode_steps(to, &all);
    gm_buffer_free(&all.list);
    return is_table;
}

bool gm_tables_read_back(const gm_rules *rules) {
    gm_buffer table = {0}, codes = {0};
    bool is_read = true;
    for (const gm_rule *rule = rules->rule; rule < rules->rule + rules->count; rule++) {
        if (rule > rules->rule && rule->code == rule[-1].code)
            continue; /* successive lines share it, as they will when they are read back */
        table.length = 0;
        if (rule->kind == GM_NFA) {
            gm_put_table(&table, rules, rule);
            is_read &= gm_encode_table(&codes, GM_NFA, gm_side(rules->shape), gm_contents(&table));
        } else {
            gm_put(&codes, rule->code, rule->code_length);
        }
    }
    is_read &= codes.length <= GM_MOST_CODE;
    gm_buffer_free(&table);
    gm_buffer_free(&codes);
    return is_read;
}

bool gm_have_same_meaning(const gm_rules *rules, const gm_rule *a, const gm_rule *b) {
    if (a->code_length == b->code_length &&
        (!a->code_length || memcmp(a->code, b->code, a->code_length) == 0))
        return true;
    gm_buffer words[2] = {{0}};
    for (size_t i = 0; i < 2; i++) {
        if (a->kind == GM_REGEX)
            gm_put_pattern(&words[i], i ? b : a);
        else
            gm_put_table(&words[i], rules, i ? b : a);
    }
    bool is_same = !words[0].failed && gm_is_same(gm_contents(&words[0]), gm_contents(&words[1]));
    gm_buffer_free(&words[0]);
    gm_buffer_free(&words[1]);
    return is_same;
}
