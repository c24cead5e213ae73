/* No list says which changes suit which rule. A change is proposed, the rules are written anew for
 * it, and it stands if their conditions are the old ones, changed likewise. */
#include "lab/shuffle.h"

#include "base/hash.h"
#include "canon/transform.h"
#include "grid/units.h"

typedef struct change {
    unsigned side;
    bool is_rigid;                  /* it turns or mirrors the board, so neighbours stay so */
    uint16_t cell[GM_MAX_CELLS];    /* where each goes */
    uint8_t digit[GM_MAX_SIDE + 1]; /* what each becomes */
} change;

static void move_cells_by(change *it, const gm_transform *transform) {
    unsigned side = it->side;
    unsigned down = transform->is_transposed ? 1 : side, across = side + 1 - down;
    for (unsigned cell = 0; cell < side * side; cell++)
        it->cell[transform->row[cell / side] * down + transform->column[cell % side] * across] =
            (uint16_t)cell;
    it->is_rigid = false;
}

/* One of the 8 symmetries of a square; 0 moves nothing. */
static void turn_cells(change *it, unsigned symmetry) {
    gm_transform transform = {.is_transposed = symmetry & 4};
    for (unsigned i = 0; i < it->side; i++) {
        transform.row[i] = (uint8_t)(symmetry & 1 ? it->side - 1 - i : i);
        transform.column[i] = (uint8_t)(symmetry & 2 ? it->side - 1 - i : i);
    }
    move_cells_by(it, &transform);
    it->is_rigid = true;
}

static void order_digits(change *it, bool is_reversed) {
    for (unsigned digit = 1; digit <= it->side; digit++)
        it->digit[digit] = (uint8_t)(is_reversed ? it->side + 1 - digit : digit);
}

static uint32_t changed_mask(const change *it, uint32_t digits) {
    uint32_t changed = 0;
    FOR_EACH_BIT (digit, digits & ((1U << it->side) - 1))
        changed |= 1U << (it->digit[digit + 1] - 1);
    return changed;
}

/* Candidates follow any change. What is drawn on the board follows only a rigid one, so that a cage
 * stays in one piece; and a diagonal, which is named by its direction, stays where it is. */
static gm_rule changed_rule(const change *it, gm_rule rule, uint16_t *cells) {
    gm_arguments arguments = gm_rule_kinds[rule.kind].arguments;
    if (arguments == GM_CELLS_WITH_DIGITS)
        rule.number = (int32_t)changed_mask(it, (uint32_t)rule.number);
    else if (!it->is_rigid || arguments == GM_EDGE_CELL)
        return rule;
    bool is_reversed =
        arguments == GM_ROW_OR_COLUMN && it->cell[rule.cells[0]] > it->cell[rule.cells[1]];
    for (size_t i = 0; i < rule.count; i++) {
        if (arguments == GM_REGIONS)
            cells[it->cell[i]] = rule.cells[i];
        else
            cells[is_reversed ? rule.count - 1 - i : i] = it->cell[rule.cells[i]];
    }
    rule.cells = cells;
    return rule;
}

/* A hash of what some conditions demand after a change, whatever their order. */
typedef struct digest {
    const change *after;
    uint64_t sum;
} digest;

static uint64_t hash_of(const change *it, unsigned cell, int value) {
    return gm_mix((uint64_t)(it->cell[cell] + 1) << 32 | (uint32_t)value);
}

static uint64_t hash_of_pairs(const change *it, const gm_condition *pair) {
    uint64_t sum = 0;
    for (int a = 1; a <= (int)it->side; a++)
        for (int b = 1; b <= (int)it->side; b++)
            if (gm_relates(pair->relation, a, b))
                sum += gm_mix(hash_of(it, pair->cells[0], it->digit[a]) +
                              hash_of(it, pair->cells[1], it->digit[b]));
    return sum;
}

/* For conditions that do arithmetic with the digits, which must therefore keep their values. */
static uint64_t hash_of_values(const change *it, const gm_condition *condition) {
    uint64_t hash = (uint32_t)condition->number;
    for (unsigned digit = 1; digit <= it->side; digit++)
        hash = gm_mix(hash + it->digit[digit]);
    return hash;
}

static void add_to_digest(void *context, const gm_condition *condition) {
    digest *all = context;
    const change *it = all->after;
    const uint16_t *cells = condition->cells;
    uint64_t sum = 0;
    if (condition->part == GM_IMPLIED)
        return;
    for (size_t i = 0; i < condition->count; i++)
        sum += hash_of(it, cells[i], condition->weights ? condition->weights[i] : 1);
    switch (condition->demand) {
    case GM_DISTINCT:
        break;
    case GM_RELATED:
        sum += hash_of_pairs(it, condition);
        break;
    case GM_ALLOWED:
        sum += changed_mask(it, (uint32_t)condition->number);
        break;
    case GM_SANDWICHED:
        for (size_t i = 1; i < condition->count; i++)
            sum += gm_mix(hash_of(it, cells[i - 1], 0) + hash_of(it, cells[i], 0));
        sum += hash_of_values(it, condition);
        break;
    case GM_ACCEPTED:
        sum += gm_hash(condition->rule->kind,
                       condition->rule->code_length ? condition->rule->code : "",
                       condition->rule->code_length);
        for (size_t i = 0; i < condition->count; i++)
            sum = gm_mix(sum + hash_of(it, cells[i], 0));
        sum += hash_of_values(it, condition);
        break;
    case GM_CHOSEN:
        FOR_EACH_INNER_RULE (alternative, condition->rule) {
            digest own = {it, 0};
            gm_each_condition_of_rule(condition->rules, alternative, add_to_digest, &own);
            sum += gm_mix(own.sum);
        }
        break;
    case GM_TOTAL:
    case GM_RUN:
        sum += hash_of_values(it, condition);
        break;
    }
    all->sum += gm_mix(gm_mix(sum) + condition->demand);
}

static uint64_t digest_of(const gm_rules *rules, const change *after) {
    digest all = {after, 0};
    gm_each_condition(rules, add_to_digest, &all);
    return all.sum;
}

static change no_change(unsigned side) {
    change it = {.side = side};
    turn_cells(&it, 0);
    order_digits(&it, false);
    return it;
}

/* Leaves the changed rules in the store. */
static bool keeps_rules(const change *it, const gm_rules *rules, gm_rule_store *store) {
    gm_rules *changed = gm_clear_rules(store, rules->shape);
    uint16_t cells[GM_MOST_RULE_CELLS];
    for (size_t i = 0; i < rules->count; i++)
        gm_add_rule(changed, changed_rule(it, rules->rule[i], cells));
    change none = no_change(it->side);
    return digest_of(rules, it) == digest_of(changed, &none);
}

/* Takes the cells and the digits of `wanted`, each if the rules allow it. Otherwise it draws from a
 * smaller set, which includes no change at all, until they do. */
static change change_within(const gm_rules *rules, const gm_transform *wanted, gm_random *random,
                            gm_rule_store *store) {
    change it = no_change(gm_side(rules->shape));
    move_cells_by(&it, wanted);
    while (!keeps_rules(&it, rules, store))
        turn_cells(&it, gm_random_below(random, 8));
    memcpy(it.digit, wanted->digit, sizeof it.digit);
    while (!keeps_rules(&it, rules, store))
        order_digits(&it, gm_random_below(random, 2));
    return it;
}

bool gm_shuffle_puzzle(const gm_puzzle *puzzle, gm_random *random, const gm_puzzles *forms,
                       size_t index, gm_arena *arena, gm_failure *failure) {
    gm_shape shape = puzzle->board->shape;
    gm_transform wanted = gm_random_transform(shape, random);
    change it = {.side = gm_side(shape)};
    if (puzzle->rules) {
        gm_rule_store store;
        it = change_within(puzzle->rules, &wanted, random, &store);
        forms->rules[index] = gm_are_same_rules(puzzle->rules, &store.rules)
                                  ? puzzle->rules
                                  : gm_copy_rules(arena, &store.rules, failure);
    } else {
        move_cells_by(&it, &wanted);
        memcpy(it.digit, wanted.digit, sizeof it.digit);
    }
    for (size_t cell = 0, cells = gm_cells(shape); cell < cells; cell++) {
        size_t to = index * cells + it.cell[cell];
        forms->cells[to] = it.digit[puzzle->cells[cell]];
        if (puzzle->marks)
            forms->marks[to] = (uint16_t)changed_mask(&it, puzzle->marks[cell]);
    }
    return !puzzle->rules || forms->rules[index];
}
