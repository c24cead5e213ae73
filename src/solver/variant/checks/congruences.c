/* Parity and divisibility. The sums, the houses and the pairs with a fixed sum or difference are
 * linear equations in the cells. A cell's candidates are its least plus some multiple of a stride,
 * which is 2 if all are odd, and 0 if there is one. Elimination tells whether the equations have a
 * solution in those multiples, modulo a number with many small factors, and modulo any other
 * that divides many weights of a sum. */
#include "solver/variant/checks/checks.h"

/* The first is 16 * 9 * 5 * 7 * 11, whose square fits in 32 bits. No rule has a greater weight than
 * the second. */
enum { USUAL_MODULUS = 55440, HEAVIEST = 128 };

/* The coefficients of the open cells, and then the total. */
typedef uint32_t row[81 + 1];

typedef struct elimination {
    const uint16_t *candidates;
    uint8_t column[81], stride[81];
    size_t columns;
    uint32_t modulus;
    row pivot[81]; /* each is 0 before its own column */
    bool is_solvable;
} elimination;

static uint32_t residue(const elimination *in, int64_t number) {
    return (uint32_t)((number % in->modulus + in->modulus) % in->modulus);
}

/* Division by a constant is vectorised. */
static void add_multiple(const elimination *in, uint32_t *to, const uint32_t *from, size_t count,
                         uint32_t factor) {
    if (in->modulus == USUAL_MODULUS)
        for (size_t i = 0; i < count; i++)
            to[i] = (to[i] + factor * from[i]) % USUAL_MODULUS;
    else
        for (size_t i = 0; i < count; i++)
            to[i] = (to[i] + factor * from[i]) % in->modulus;
}

/* Euclid's algorithm between the row and each pivot. A pivot starts as the modulus times its cell,
 * which is 0: so a multiple of the row that clears a column is carried on to the later ones. */
static void eliminate(elimination *in, uint32_t *rest) {
    size_t end = in->columns + 1;
    for (size_t column = 0; column < in->columns; column++) {
        uint32_t *pivot = in->pivot[column];
        while (rest[column]) {
            uint32_t times = rest[column] / pivot[column];
            rest[column] %= pivot[column];
            if (times)
                add_multiple(in, rest + column + 1, pivot + column + 1, in->columns - column,
                             in->modulus - times);
            for (size_t i = rest[column] ? column : end; i < end; i++) {
                uint32_t own = rest[i];
                rest[i] = pivot[i];
                pivot[i] = own;
            }
        }
    }
    in->is_solvable &= !rest[in->columns];
}

static void add_equation(elimination *in, const gm_term *terms, size_t count, int64_t total) {
    row equation = {0};
    for (const gm_term *term = terms; term < terms + count; term++) {
        total -= (int64_t)term->weight * gm_lowest_digit(in->candidates[term->cell]);
        if (in->stride[term->cell])
            equation[in->column[term->cell]] =
                residue(in, (int64_t)term->weight * in->stride[term->cell]);
    }
    equation[in->columns] = residue(in, total);
    if (in->is_solvable)
        eliminate(in, equation);
}

static uint8_t stride_of(unsigned digits) {
    static const uint16_t multiples[9] = {0x001, 0x1ff, 0x155, 0x049, 0x111,
                                          0x021, 0x041, 0x081, 0x101};
    unsigned steps = digits >> __builtin_ctz(digits);
    uint8_t stride = steps == 1 ? 0 : 8;
    while (steps & ~multiples[stride])
        stride--;
    return stride;
}

/* A relation as first * a + second * b = total. Digits that differ by 1 have an odd sum. */
static const struct linear_relation {
    int32_t first, second, total;
} linear[] = {
    {1, -1, 0}, {1, 1, 10}, {1, 1, 5}, {USUAL_MODULUS / 2, USUAL_MODULUS / 2, USUAL_MODULUS / 2}};

/* The first that all its pairs satisfy, or NULL. */
static const struct linear_relation *linear_form_of(const gm_relation *relation) {
    for (const struct linear_relation *it = linear; it < linear + GM_COUNT(linear); it++) {
        bool fits = true;
        for (int a = 1; a <= 9 && fits; a++)
            for (int b = 1; b <= 9; b++)
                fits &= !gm_relates(relation, a, b) ||
                        (it->first * a + it->second * b - it->total) % USUAL_MODULUS == 0;
        if (fits)
            return it;
    }
    return NULL;
}

static void add_pairs(elimination *in, const gm_model *model) {
    const struct linear_relation *forms[GM_MOST_RELATIONS] = {NULL};
    for (size_t i = 0; i < model->relations.count; i++)
        forms[i] = linear_form_of(&model->relations.item[i]);
    for (unsigned cell = 0; cell < model->cells; cell++) {
        for (const gm_arc *arc = &model->arcs[model->first_arc[cell]]; arc != model->arcs;
             arc = &model->arcs[arc->next]) {
            const struct linear_relation *it = forms[arc->table / 2];
            if (it && cell < arc->to)
                add_equation(in,
                             (gm_term[]){{it->first, (uint8_t)cell, 1}, {it->second, arc->to, 1}},
                             2, it->total);
        }
    }
}

static bool is_solvable(const gm_model *model, const uint16_t *candidates, uint32_t modulus) {
    const struct gm_tier *stated = &model->tier[GM_STATED], *derived = &model->tier[GM_DERIVED];
    elimination in = {.candidates = candidates, .modulus = modulus, .is_solvable = true};
    for (unsigned cell = 0; cell < model->cells; cell++) {
        in.stride[cell] = stride_of(candidates[cell]);
        in.column[cell] = (uint8_t)in.columns;
        in.pivot[in.columns][in.columns] = in.stride[cell] ? modulus : 0;
        in.columns += in.stride[cell] != 0;
    }
    for (const gm_constraint *it = derived->item; it < derived->item + derived->count; it++)
        if (it->propagator == GM_HOUSE)
            add_equation(&in, model->terms + it->first_term, it->count,
                         it->count * (it->count + 1) / 2);
    for (const gm_constraint *it = stated->item; it < stated->item + stated->count; it++)
        if (gm_is_sum(it))
            add_equation(&in, model->terms + it->first_term, it->count, it->total);
    if (modulus == USUAL_MODULUS)
        add_pairs(&in, model);
    return in.is_solvable;
}

/* Whether it divides three weights of some sum. Fewer cells than that are soon tried in full. */
static bool is_common_factor(const gm_model *model, int32_t number) {
    const struct gm_tier *stated = &model->tier[GM_STATED];
    for (const gm_constraint *it = stated->item; it < stated->item + stated->count; it++) {
        size_t multiples = 0;
        for (size_t i = 0; i < it->count && it->propagator == GM_EQUATION; i++)
            multiples += model->terms[it->first_term + i].weight % number == 0;
        if (multiples >= 3)
            return true;
    }
    return false;
}

bool gm_solve_congruences(const gm_model *model, const uint16_t *candidates) {
    if (!model->tier[GM_STATED].count && !model->arc_count)
        return true;
    for (int32_t other = 2; other <= HEAVIEST; other++)
        if (USUAL_MODULUS % other && is_common_factor(model, other) &&
            !is_solvable(model, candidates, (uint32_t)other))
            return false;
    return is_solvable(model, candidates, USUAL_MODULUS);
}
