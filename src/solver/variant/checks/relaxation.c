/* A Lagrangian bound. Give each digit a price in each house and cage, and each unit of a sum a
 * price in its equation. In a solution, what the cells are paid for their digits is just what the
 * constraints pay for their sets and totals. So if the most that the cells can get is below the
 * least that the constraints must pay, there is none; and if it is a little above, a cell cannot
 * have a digit that pays much less than its best.
 *
 * Any prices give a true bound, and it is worked out in integers. Good ones are found in floats, by
 * Sinkhorn's scaling: each cell shares itself out among its digits as 2 ^ pay, and each constraint
 * in turn moves its prices so that the shares meet it. The floats see only IEEE's basic operations
 * in a fixed order, and are never contracted, so every processor finds the same prices. */
#include "solver/variant/checks/relaxation.h"

enum { PARTS = 3, SWEEPS_A_ROUND = 10, FEWEST_ROUNDS = 2, MOST_ROUNDS = 64, NOTABLE_SHARE = 16 };

/* After so many bounds in a row that gain nothing, more rounds seldom do. */
enum { MOST_IDLE_ROUNDS = 8 };

/* Prices are in bits. A step is limited, since it is only an estimate; a share below 2 ^ -FLOOR is
 * none; and the bound takes prices to 1 / PRECISION. */
static const float LONGEST_STEP = 3, FLOOR = 40, NO_CANDIDATE = -1e9F, TINY = 1e-4F;
static const float LEAST_VARIANCE = 0.02F; /* of a cell, so that a settled sum takes no wild step */
static const float PRECISION = 1 << 20;

/* A step repeats this much of the last; from about 0.5 on, prices swing. A node starts with KEPT of
 * the last one's prices. Each round multiplies them by GROWTH, until one is HIGH. */
static const float MOMENTUM = 0.3F, KEPT = 0.5F, GROWTH = 1.5F, HIGH = 200;

typedef gm_four_floats floats;
typedef int32_t integers __attribute__((vector_size(16)));

/* A constraint, as far as its cells are open. */
typedef struct factor {
    const gm_term *terms;
    size_t count;
    const uint16_t *sets; /* the digits that it may hold; NULL for an equation */
    size_t set_count;
    int32_t total;
    gm_by_digit *price, step; /* the last change of that */
} factor;

enum { MOST_FACTORS = GM_MOST_HOUSES + GM_MOST_OUTER_RULES, MOST_TERMS = 4096, MOST_SETS = 4096 };

typedef struct relaxation {
    const gm_model *model;
    uint16_t *candidates;
    gm_by_digit pay[81], share[81];
    factor factors[MOST_FACTORS];
    gm_term terms[MOST_TERMS];
    uint16_t sets[MOST_SETS];
    size_t count, term_count, set_count;
    int64_t slack;   /* of the latest bound */
    bool has_gained; /* whether that was notably less than the one before, or removed a candidate */
} relaxation;

static const gm_by_digit digit_values = {.of = {1, 2, 3, 4, 5, 6, 7, 8, 9}};

/* These two are linear between the powers of 2, and each undoes the other. */
enum { ONE_AS_BITS = 127 << 23 };

static floats power_of(floats exponent) {
    floats above = (floats)((integers)(exponent + FLOOR) & (exponent > -FLOOR));
    integers bits = __builtin_convertvector((above - FLOOR) * 0x1p23F, integers);
    return (floats)(bits + ONE_AS_BITS);
}

static floats logarithm_of(floats number) {
    return __builtin_convertvector((integers)number - ONE_AS_BITS, floats) * 0x1p-23F;
}

static floats limited(floats step) {
    integers is_long = (step > LONGEST_STEP) | (step < -LONGEST_STEP);
    integers longest = (integers)((floats){0} + LONGEST_STEP) | ((integers)step & INT32_MIN);
    return (floats)((longest & is_long) | ((integers)step & ~is_long));
}

static float sum_of(floats four) {
    return (four[0] + four[2]) + (four[1] + four[3]);
}

/* Adds to a cell's pay, and keeps that near the logarithms of its shares. */
static inline void raise_pay(relaxation *in, unsigned cell, const gm_by_digit *more, float times) {
    floats *pay = in->pay[cell].part, *share = in->share[cell].part, all = {0};
    for (size_t i = 0; i < PARTS; i++) {
        pay[i] += more->part[i] * times;
        all += share[i] = power_of(pay[i]);
    }
    all = (floats){0} + sum_of(all);
    floats excess = logarithm_of(all), scale = 1 / all;
    for (size_t i = 0; i < PARTS; i++) {
        pay[i] -= excess;
        share[i] *= scale;
    }
}

static gm_by_digit digits_in(int32_t set) {
    gm_by_digit has;
    for (size_t i = 0; i < PARTS; i++)
        has.part[i] =
            __builtin_convertvector(-(((integers){1, 2, 4, 8} & set >> 4 * i) != 0), floats);
    return has;
}

/* How often each digit is in the factor's set, if it prefers the cheap ones as cells do the dear.
 */
static gm_by_digit demand_of(const factor *it) {
    gm_by_digit demand = {0};
    float cost[it->set_count], least = 1e30F, all = 0;
    for (size_t i = 0; i < it->set_count; i++) {
        cost[i] = 0;
        FOR_EACH_BIT (digit, it->sets[i])
            cost[i] += it->price->of[digit];
        least = cost[i] < least ? cost[i] : least;
    }
    for (size_t i = 0; i < it->set_count; i++) {
        float share = power_of((floats){least - cost[i]})[0];
        all += share;
        FOR_EACH_BIT (digit, it->sets[i])
            demand.of[digit] += share;
    }
    for (size_t i = 0; i < PARTS; i++)
        demand.part[i] /= all;
    return demand;
}

static void adjust_sets(relaxation *in, factor *it) {
    gm_by_digit supply = {0}, demand = it->set_count > 1 ? demand_of(it) : digits_in(*it->sets);
    for (size_t k = 0; k < it->count; k++)
        for (size_t i = 0; i < PARTS; i++)
            supply.part[i] += in->share[it->terms[k].cell].part[i];
    for (size_t i = 0; i < PARTS; i++) {
        floats step = logarithm_of((demand.part[i] + TINY) / (supply.part[i] + TINY));
        /* Where the set can change too, it makes up half of the difference. */
        step *= it->set_count > 1 ? 0.5F : 1;
        it->price->part[i] += it->step.part[i] = limited(step + it->step.part[i] * MOMENTUM);
    }
    for (size_t k = 0; k < it->count; k++)
        raise_pay(in, it->terms[k].cell, &it->step, 1);
}

/* Newton's step: the sum's mean moves by its variance for each unit of price. */
static void adjust_equation(relaxation *in, factor *it) {
    float mean = 0, variance = TINY, heaviest = 0;
    for (const gm_term *term = it->terms; term < it->terms + it->count; term++) {
        floats first = {0}, second = {0};
        for (size_t i = 0; i < PARTS; i++) {
            floats weighted = in->share[term->cell].part[i] * digit_values.part[i];
            first += weighted;
            second += weighted * digit_values.part[i];
        }
        float weight = (float)term->weight, own = sum_of(first),
              size = weight < 0 ? -weight : weight;
        mean += weight * own;
        variance += weight * weight * (sum_of(second) - own * own + LEAST_VARIANCE);
        heaviest = size > heaviest ? size : heaviest;
    }
    float step = ((float)it->total - mean) / variance + it->step.of[0] * MOMENTUM;
    float reach = 4 * heaviest; /* about what one unit of price changes a cell's pay by */
    it->price->of[0] += it->step.of[0] = limited((floats){step * reach})[0] / reach;
    for (const gm_term *term = it->terms; term < it->terms + it->count; term++)
        raise_pay(in, term->cell, &digit_values, it->step.of[0] * (float)term->weight);
}

static int64_t exact(float price) {
    return (int64_t)(price * PRECISION);
}

/* Adds what a factor pays each of its cells for each digit. Returns the least that it pays in all.
 */
static int64_t charge(const factor *it, int64_t pay[81][9]) {
    int64_t price[9], least = it->sets ? INT64_MAX : exact(it->price->of[0]) * it->total;
    for (int digit = 0; digit < 9; digit++)
        price[digit] =
            it->sets ? exact(it->price->of[digit]) : exact(it->price->of[0]) * (digit + 1);
    for (const gm_term *term = it->terms; term < it->terms + it->count; term++)
        for (size_t digit = 0; digit < 9; digit++)
            pay[term->cell][digit] += it->sets ? price[digit] : price[digit] * term->weight;
    for (size_t i = 0; i < it->set_count; i++) {
        int64_t cost = 0;
        FOR_EACH_BIT (digit, it->sets[i])
            cost += price[digit];
        least = cost < least ? cost : least;
    }
    return least;
}

/* Applies the bound of the present prices, and works the pay and the shares out afresh. */
static bool apply_bound(relaxation *in) {
    int64_t pay[81][9] = {{0}}, best[81], slack = 0;
    for (size_t i = 0; i < in->count; i++)
        slack -= charge(&in->factors[i], pay);
    for (unsigned cell = 0; cell < in->model->cells; cell++) {
        best[cell] = INT64_MIN;
        FOR_EACH_BIT (digit, in->candidates[cell])
            best[cell] = pay[cell][digit] > best[cell] ? pay[cell][digit] : best[cell];
        slack += best[cell];
    }
    in->has_gained = slack < in->slack - in->slack / NOTABLE_SHARE;
    in->slack = slack;
    for (unsigned cell = 0; cell < in->model->cells && slack >= 0; cell++) {
        for (size_t i = 0; i < PARTS; i++)
            in->pay[cell].part[i] = (floats){0} + NO_CANDIDATE;
        FOR_EACH_BIT (digit, in->candidates[cell]) {
            in->has_gained |= best[cell] - pay[cell][digit] > slack;
            if (best[cell] - pay[cell][digit] > slack)
                in->candidates[cell] ^= (uint16_t)(1U << digit);
            else
                in->pay[cell].of[digit] = (float)(pay[cell][digit] - best[cell]) / PRECISION;
        }
        raise_pay(in, cell, &digit_values, 0);
    }
    return slack >= 0;
}

/* Keeps the open cells, and what the sets or the total leave for them. A factor may be left out,
 * which only weakens the bound. */
static void add_factor(relaxation *in, const gm_constraint *from, const uint16_t *sets,
                       size_t set_count, gm_by_digit *price) {
    if (in->term_count + from->count > MOST_TERMS || in->set_count + set_count > MOST_SETS)
        return;
    gm_term *open = in->terms + in->term_count;
    uint16_t *live = in->sets + in->set_count;
    factor it = {.terms = open, .sets = sets ? live : NULL, .total = from->total, .price = price};
    unsigned placed = 0, possible = 0;
    for (size_t i = 0; i < from->count; i++) {
        gm_term term = open[it.count] = in->model->terms[from->first_term + i];
        unsigned digits = in->candidates[term.cell];
        bool is_open = !gm_is_single(digits);
        it.count += is_open;
        it.total -= is_open ? 0 : term.weight * gm_lowest_digit(digits);
        placed |= is_open ? 0 : digits;
        possible |= digits;
    }
    for (size_t i = 0; i < set_count; i++) {
        live[it.set_count] = (uint16_t)(sets[i] & ~placed);
        it.set_count += !(placed & ~sets[i]) && !(sets[i] & ~possible);
    }
    if (!it.count || (sets && !it.set_count))
        return;
    for (size_t i = 0; i < PARTS; i++)
        price->part[i] *= KEPT;
    in->factors[in->count++] = it;
    in->term_count += it.count;
    in->set_count += it.set_count;
}

static void add_factors(relaxation *in, gm_by_digit *price) {
    const gm_model *model = in->model;
    const struct gm_tier *stated = &model->tier[GM_STATED], *derived = &model->tier[GM_DERIVED];
    uint16_t all_digits = (uint16_t)((1U << model->side) - 1);
    for (const gm_constraint *it = derived->item; it < derived->item + derived->count; it++)
        if (it->propagator == GM_HOUSE)
            add_factor(in, it, &all_digits, 1, price++);
    for (const gm_constraint *it = stated->item; it < stated->item + stated->count; it++, price++)
        if (it->propagator == GM_FAMILY)
            add_factor(in, it, model->sets + it->first_set, it->set_count, price);
        else if (it->propagator == GM_EQUATION)
            add_factor(in, it, NULL, 0, price);
}

/* Where the bound is tight, the prices that show it grow without end, but ever more slowly. So all
 * are multiplied, and the sweeps bring back those that have a right value. */
static void magnify(relaxation *in) {
    for (size_t k = 0; k < in->count; k++)
        for (size_t i = 0; i < 9; i++)
            if (__builtin_fabsf(in->factors[k].price->of[i]) > HIGH)
                return;
    for (size_t i = 0; i < PARTS; i++) {
        for (size_t k = 0; k < in->count; k++)
            in->factors[k].price->part[i] *= GROWTH;
        for (unsigned cell = 0; cell < in->model->cells; cell++)
            in->pay[cell].part[i] *= GROWTH;
    }
    for (unsigned cell = 0; cell < in->model->cells; cell++)
        raise_pay(in, cell, &digit_values, 0);
}

void gm_clear_multipliers(const gm_model *model, gm_multipliers *multipliers) {
    memset(multipliers->price, 0,
           (model->house_count + model->tier[GM_STATED].count) * sizeof *multipliers->price);
}

bool gm_relax(const gm_model *model, gm_multipliers *multipliers, uint16_t *candidates,
              uint64_t more_rounds) {
    relaxation in;
    in.slack = 0;
    in.model = model;
    in.candidates = candidates;
    in.count = in.term_count = in.set_count = 0;
    add_factors(&in, multipliers->price);
    uint64_t rounds = FEWEST_ROUNDS + more_rounds;
    for (size_t round = 0, idle = 0; apply_bound(&in); round++) {
        idle = in.has_gained ? 0 : idle + 1;
        if (round == rounds || round == MOST_ROUNDS || idle == MOST_IDLE_ROUNDS)
            return true;
        magnify(&in);
        for (size_t sweep = 0; sweep < SWEEPS_A_ROUND; sweep++)
            for (factor *it = in.factors; it < in.factors + in.count; it++)
                (it->sets ? adjust_sets : adjust_equation)(&in, it);
    }
    return false;
}
