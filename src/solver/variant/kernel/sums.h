/* Deductions about sums whose digits may repeat, and about sandwiches. */
#pragma once

#include "solver/variant/kernel/digits.h"

/* A clique is tried against the sets that it may still be, if they are no more than this. */
enum { MOST_SETS_TRIED = 24 };

/* The open cells of a clique. */
typedef struct clique {
    const gm_term *terms;
    size_t count;
    int32_t weight;
    int least, most; /* that their digits can add up to */
} clique;

INLINE int least_digit(unsigned digits) {
    return __builtin_ctz(digits) + 1;
}

INLINE int greatest_digit(unsigned digits) {
    return 32 - __builtin_clz(digits);
}

INLINE uint16_t digits_between(int least, int most) {
    least = least < 1 ? 1 : least > 10 ? 10 : least;
    most = most < 0 ? 0 : most > 9 ? 9 : most;
    return (uint16_t)(((1U << most) - 1) & ~((1U << (least - 1)) - 1));
}

/* Each cell takes the first digit, from its own least or greatest on, that no other has taken. */
INLINE bool find_bounds(const uint16_t *candidates, clique *it) {
    unsigned low = 0, high = 0;
    it->least = it->most = 0;
    for (size_t i = 0; i < it->count; i++) {
        unsigned digits = candidates[it->terms[i].cell];
        if (!digits)
            return false;
        unsigned up = (low + (digits & -digits)) & ~low;
        unsigned down = (high + (1U << (9 - greatest_digit(digits)))) & ~high;
        low |= up;
        high |= down;
        it->least += least_digit(up);
        it->most += 10 - least_digit(down);
    }
    return (low | high) < GM_DIGIT_SETS;
}

/* The clique's sum is at most `rise` above its least, and `fall` below its most. */
INLINE bool narrow_clique(const gm_model *model, uint16_t *candidates, const clique *it, int rise,
                          int fall) {
    int least = it->most - fall > it->least ? it->most - fall : it->least;
    int most = it->least + rise < it->most ? it->least + rise : it->most;
    if (least > most)
        return false;
    if (least == it->least && most == it->most)
        return true;
    if (it->count == 1)
        return candidates[it->terms->cell] &= digits_between(least, most);
    size_t first = model->sets_from[it->count][least], end = model->sets_from[it->count][most + 1];
    return end - first > MOST_SETS_TRIED ||
           fit_to_sets(model, candidates, it->terms, it->count, model->sets + first, end - first);
}

/* The digit, as a mask, that makes this much with its weight; or 0. */
INLINE unsigned digit_for(int rest, int32_t weight) {
    int digit = weight == 1 ? rest : weight == -1 ? -rest : rest % weight ? 0 : rest / weight;
    return digit >= 1 && digit <= 9 ? 1U << (digit - 1) : 0;
}

/* Tries all the digits of the last two or three open cells. */
static inline bool finish_equation(const gm_model *model, uint16_t *candidates, const gm_term *open,
                                   size_t count, int total) {
    const gm_term *a = &open[0], *b = &open[1], *c = &open[2];
    unsigned kept[3] = {0, 0, 0};
    FOR_EACH_BIT (bit, count == 3 ? candidates[c->cell] : 1U) {
        unsigned own = count == 3 ? 1U << bit : 0, third = count == 3 ? c->cell : a->cell;
        unsigned of_a = candidates[a->cell] & ~(own & model->sees[third][a->cell]);
        unsigned of_b = candidates[b->cell] & ~(own & model->sees[third][b->cell]);
        int rest = total - (count == 3 ? c->weight * ((int)bit + 1) : 0);
        FOR_EACH_BIT (digit, of_a) {
            unsigned first = 1U << digit;
            unsigned second = digit_for(rest - a->weight * ((int)digit + 1), b->weight) & of_b &
                              ~(first & model->sees[a->cell][b->cell]);
            kept[0] |= second ? first : 0;
            kept[1] |= second;
            kept[2] |= second ? own : 0;
        }
    }
    for (size_t i = 0; i < count; i++)
        candidates[open[i].cell] = (uint16_t)kept[i];
    return kept[0];
}

static inline bool balance(const gm_model *model, uint16_t *candidates,
                           const gm_constraint *equation) {
    gm_term open[81];
    clique cliques[81], *end = cliques;
    size_t open_count = 0;
    int total = equation->total, least = 0, most = 0;
    const gm_term *term = model->terms + equation->first_term;
    for (const gm_term *last = term + equation->count; term < last;) {
        *end = (clique){.terms = open + open_count, .weight = term->weight};
        for (const gm_term *next = term + term->clique_size; term < next; term++) {
            unsigned digits = candidates[term->cell];
            bool is_open = !gm_is_single(digits);
            total -= is_open ? 0 : term->weight * model->sum_of[digits];
            open[open_count + end->count] = *term;
            end->count += is_open;
        }
        open_count += end->count;
        end += end->count != 0;
    }
    if (open_count == 2 || open_count == 3)
        return finish_equation(model, candidates, open, open_count, total);
    for (clique *it = cliques; it < end; it++) {
        if (!find_bounds(candidates, it))
            return false;
        least += it->weight * (it->weight > 0 ? it->least : it->most);
        most += it->weight * (it->weight > 0 ? it->most : it->least);
    }
    if (total < least || total > most)
        return false;
    for (const clique *it = cliques; it < end; it++) {
        int size = it->weight < 0 ? -it->weight : it->weight;
        int up = size <= 1 ? total - least : (total - least) / size;
        int down = size <= 1 ? most - total : (most - total) / size;
        if (!narrow_clique(model, candidates, it, it->weight > 0 ? up : down,
                           it->weight > 0 ? down : up))
            return false;
    }
    return true;
}

/* Of some cells of a line: the digits that any may have, and above those the digits that one must.
 */
typedef uint32_t summary;

INLINE summary summary_of(unsigned digits) {
    return digits | (gm_is_single(digits) ? digits << 16 : 0);
}

INLINE octet may_hold(summary cells, octet sets) {
    return ((sets & (int16_t)~cells) | (~sets & (int16_t)(cells >> 16))) == 0;
}

/* A line whose least and greatest digits are at `left` and `right`. */
typedef struct sandwich {
    uint16_t line[9];
    size_t side, left, right;
    int16_t inner; /* the other digits */
    summary between, outside;
    octet kept[9];
} sandwich;

/* Tries eight sets between the ends, by a quick test that can miss a contradiction. Returns whether
 * any may be there. */
INLINE bool try_fillings(sandwich *it, octet sets, octet is_live) {
    octet rest = sets ^ it->inner;
    is_live &= ((sets & (int16_t)~it->inner) == 0) & may_hold(it->between, sets) &
               may_hold(it->outside, rest);
    if (!union_of(is_live))
        return false;
    for (size_t i = 0; i < it->left; i++)
        is_live &= (rest & (int16_t)it->line[i]) != 0;
    for (size_t i = it->left + 1; i < it->right; i++)
        is_live &= (sets & (int16_t)it->line[i]) != 0;
    for (size_t i = it->right + 1; i < it->side; i++)
        is_live &= (rest & (int16_t)it->line[i]) != 0;
    for (size_t i = 0; i < it->left; i++)
        it->kept[i] |= rest & is_live;
    for (size_t i = it->left + 1; i < it->right; i++)
        it->kept[i] |= sets & is_live;
    for (size_t i = it->right + 1; i < it->side; i++)
        it->kept[i] |= rest & is_live;
    return union_of(is_live);
}

INLINE void try_ends(const gm_model *model, sandwich *it, int32_t total) {
    unsigned top = 1U << (model->side - 1), ends = 1U | top, other = it->line[it->right];
    unsigned at_left = it->line[it->left] & ((other & 1 ? top : 0) | (other & top ? 1 : 0));
    const uint16_t *from = &model->sets_from[it->right - it->left - 1][total];
    for (size_t first = from[0]; at_left && first < from[1]; first += 8) {
        if (try_fillings(it, *(const octet *)(model->sets + first),
                         (octet){0, 1, 2, 3, 4, 5, 6, 7} < (int16_t)(from[1] - first))) {
            it->kept[it->left] |= (int16_t)at_left;
            it->kept[it->right] |= (int16_t)(at_left == ends ? ends : ends ^ at_left);
        }
    }
}

/* Tries each two places for the least and the greatest digit, with each filling between them. */
static inline bool fill_sandwich(const gm_model *model, uint16_t *candidates,
                                 const gm_constraint *rule) {
    const gm_term *terms = model->terms + rule->first_term;
    unsigned top = 1U << (model->side - 1), ends = 1U | top;
    sandwich it = {.side = rule->count, .inner = (int16_t)(2 * top - 1 - ends)};
    summary own[9], from[10] = {0}, before = 0;
    for (size_t i = it.side; i--;) {
        own[i] = summary_of(it.line[i] = candidates[terms[i].cell]);
        from[i] = from[i + 1] | own[i];
    }
    for (; it.left < it.side && rule->total <= GM_LARGEST_SUM; before |= own[it.left++]) {
        it.between = 0;
        for (it.right = it.left + 1; it.right < it.side && it.line[it.left] & ends; it.right++) {
            it.outside = before | from[it.right + 1];
            try_ends(model, &it, rule->total);
            it.between |= own[it.right];
        }
    }
    for (size_t i = 0; i < it.side; i++)
        candidates[terms[i].cell] &= (uint16_t)union_of(it.kept[i]);
    return candidates[terms->cell];
}
