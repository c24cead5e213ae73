#include "grid/rules/breaches.h"

#include <stdio.h>

#include "grid/units.h"
#include "grid/validate.h"

typedef struct inspection {
    const gm_rules *rules;
    const gm_alphabet *alphabet;
    const uint8_t *grid;
    int side;
    gm_breach_fn *visit;
    void *context;
    size_t count;
} inspection;

/* The digits of some cells. */
typedef struct survey {
    uint32_t once, twice;
    int least, most; /* that they can add up to */
} survey;

static survey survey_cells(const inspection *it, const gm_condition *of, size_t first, size_t end) {
    survey seen = {0};
    for (size_t i = first; i < end; i++) {
        int digit = it->grid[of->cells[i]], weight = of->weights ? of->weights[i] : 1;
        seen.twice |= seen.once & 1U << digit >> 1;
        seen.once |= 1U << digit >> 1;
        seen.least += weight * (digit ? digit : weight > 0 ? 1 : it->side);
        seen.most += weight * (digit ? digit : weight > 0 ? it->side : 1);
    }
    return seen;
}

static size_t position_of(const inspection *it, const gm_condition *in, int digit) {
    size_t position = 0;
    while (position < in->count && it->grid[in->cells[position]] != digit)
        position++;
    return position;
}

static bool is_sandwich_wrong(const inspection *it, const gm_condition *house) {
    size_t a = position_of(it, house, 1), b = position_of(it, house, it->side);
    if (a == house->count || b == house->count)
        return false;
    survey filling = survey_cells(it, house, (a < b ? a : b) + 1, a < b ? b : a);
    return house->number < filling.least || house->number > filling.most;
}

static void note_state(void *states, int state) {
    ((uint64_t *)states)[state / 64] |= (uint64_t)1 << state % 64;
}

/* A blank may be any digit. */
static bool may_be_accepted(const inspection *it, const gm_condition *line) {
    uint64_t states[GM_MOST_STATES / 64] = {1}, any = 1;
    for (size_t i = 0; i < line->count && any; i++) {
        uint64_t next[GM_MOST_STATES / 64] = {0};
        int given = it->grid[line->cells[i]];
        for (size_t word = 0; word < GM_COUNT(states); word++)
            FOR_EACH_BIT (bit, states[word])
                for (int digit = given ? given : 1; digit <= (given ? given : it->side); digit++)
                    gm_follow(line, i, (int)(64 * word + bit), digit,
                              &(gm_arrival){note_state, next});
        any = 0;
        for (size_t word = 0; word < GM_COUNT(states); word++)
            any |= states[word] = next[word];
    }
    return any;
}

static gm_condition_fn inspect;

static bool is_every_alternative_broken(const inspection *it, const gm_condition *choice) {
    FOR_EACH_INNER_RULE (alternative, choice->rule) {
        inspection own = {.rules = it->rules, .grid = it->grid, .side = it->side};
        gm_each_condition_of_rule(it->rules, alternative, inspect, &own);
        if (!own.count)
            return false;
    }
    return true;
}

/* A condition without any digit is never broken, though it may be impossible. */
static bool is_broken(const inspection *it, const gm_condition *condition, survey seen) {
    const uint16_t *cells = condition->cells;
    switch (condition->demand) {
    case GM_RELATED:
        return it->grid[cells[0]] && it->grid[cells[1]] &&
               !gm_relates(condition->relation, it->grid[cells[0]], it->grid[cells[1]]);
    case GM_TOTAL:
        return condition->number < seen.least || condition->number > seen.most;
    case GM_SANDWICHED:
        return is_sandwich_wrong(it, condition);
    case GM_ALLOWED:
        return !(seen.once & (uint32_t)condition->number);
    case GM_ACCEPTED:
        return !may_be_accepted(it, condition);
    case GM_CHOSEN:
        return is_every_alternative_broken(it, condition);
    default:
        return false;
    }
}

static void name_rule(const inspection *it, const gm_condition *condition, gm_clash_words *words) {
    const gm_rule *rule = condition->rule;
    words->unit =
        rule ? gm_rule_kinds[rule->kind].name : gm_unit_names[(int)condition->part / it->side];
    words->index = condition->part % (unsigned)it->side + 1;
    for (const gm_rule *earlier = it->rules->rule; rule && earlier < rule; earlier++)
        words->index += strcmp(gm_rule_kinds[earlier->kind].name, words->unit) == 0;
}

/* Lists the cells that have this digit, or with 0 any. Returns how many they are. */
static unsigned list_cells(const inspection *it, const gm_condition *of, uint8_t digit,
                           gm_clash_words *words) {
    size_t length = 0;
    unsigned count = 0;
    for (size_t i = 0; i < of->count && length + sizeof " r25c25" < sizeof words->cells; i++) {
        int cell = of->cells[i];
        if (it->grid[cell] && (!digit || it->grid[cell] == digit))
            length +=
                (size_t)snprintf(words->cells + length, sizeof words->cells - length, "%sr%dc%d",
                                 count++ ? " " : "", cell / it->side + 1, cell % it->side + 1);
    }
    return count;
}

/* `digit` is the one that repeats, or 0. */
static void report(inspection *it, const gm_condition *condition, uint8_t digit) {
    it->count++;
    if (!it->visit)
        return;
    gm_clash_words words = {0};
    name_rule(it, condition, &words);
    unsigned count = list_cells(it, condition, digit, &words);
    if (digit) {
        gm_spell_digit(it->alphabet, digit, words.digit);
        gm_word_repeat(&words, count);
    } else {
        char total[32] = "";
        const gm_kind_of_rule *kind = &gm_rule_kinds[condition->rule->kind];
        if (kind->has_number || kind->arguments == GM_OUTSIDE_CLUES)
            snprintf(total, sizeof total, " of %d", condition->rule->number);
        snprintf(words.whole, sizeof words.whole, "%s%s is broken by %.120s", words.unit, total,
                 words.cells);
    }
    it->visit(it->context, &words);
}

static void inspect(void *context, const gm_condition *condition) {
    inspection *it = context;
    if (condition->part == GM_IMPLIED)
        return;
    survey seen = survey_cells(it, condition, 0, condition->count);
    FOR_EACH_BIT (digit, condition->demand == GM_DISTINCT ? seen.twice : 0)
        report(it, condition, (uint8_t)(digit + 1));
    if (seen.once && is_broken(it, condition, seen))
        report(it, condition, 0);
}

size_t gm_find_breaches(const gm_rules *rules, const gm_alphabet *alphabet, const uint8_t *grid,
                        gm_breach_fn *visit, void *context) {
    inspection it = {rules, alphabet, grid, (int)gm_side(rules->shape), visit, context, 0};
    gm_each_condition(rules, inspect, &it);
    return it.count;
}

bool gm_is_invalid(const gm_puzzle *puzzle) {
    return puzzle->rules ? gm_breaks(puzzle->rules, puzzle->cells)
                         : gm_has_clash(puzzle->board->shape, puzzle->cells);
}

void gm_each_breach(const gm_puzzle *puzzle, gm_breach_fn *visit, void *context) {
    const gm_board *board = puzzle->board;
    if (puzzle->rules) {
        gm_find_breaches(puzzle->rules, &board->alphabet, puzzle->cells, visit, context);
        return;
    }
    gm_clash clashes[GM_MAX_CLASHES];
    size_t count = gm_find_clashes(board->shape, puzzle->cells, clashes, GM_MAX_CLASHES);
    for (size_t i = 0; i < count; i++) {
        gm_clash_words words = gm_word_clash(board, &clashes[i]);
        visit(context, &words);
    }
}

static void keep_first(void *words, const gm_clash_words *breach) {
    if (!*(char *)words)
        memcpy(words, breach->whole, GM_REASON_SIZE);
}

void gm_describe_first_breach(const gm_puzzle *puzzle, char words[GM_REASON_SIZE]) {
    *words = '\0';
    if (puzzle->rules)
        gm_each_breach(puzzle, keep_first, words);
    else
        gm_describe_first_clash(puzzle->board, puzzle->cells, words);
}
