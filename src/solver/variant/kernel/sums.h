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

/* Whether the cells from `first` up to `end` may hold just this set, by a quick test that can miss
 * a contradiction. */
INLINE bool can_hold(const uint16_t *line, size_t first, size_t end, unsigned set,
                     unsigned *found) {
    for (size_t i = first; i < end; i++) {
        if (!(line[i] & set))
            return false;
        *found |= line[i] & set;
    }
    return true;
}

/* Tries each two places for the least and the greatest digit, with each filling between them. */
static inline bool fill_sandwich(const gm_model *model, uint16_t *candidates,
                                 const gm_constraint *it) {
    const gm_term *terms = model->terms + it->first_term;
    size_t side = it->count;
    unsigned top = 1U << (model->side - 1), ends = 1U | top, inner = 2 * top - 1 - ends;
    uint16_t line[9], kept[9] = {0};
    for (size_t i = 0; i < side; i++)
        line[i] = candidates[terms[i].cell];
    for (size_t left = 0; left < side && it->total <= GM_LARGEST_SUM; left++) {
        for (size_t right = left + 1; right < side && line[left] & ends; right++) {
            unsigned at_left =
                line[left] & ((line[right] & 1 ? top : 0) | (line[right] & top ? 1 : 0));
            const uint16_t *from = &model->sets_from[right - left - 1][it->total];
            for (size_t k = from[0]; k < from[1] && at_left; k++) {
                unsigned set = model->sets[k], rest = inner & ~set, found = 0;
                if (set & ends || !can_hold(line, left + 1, right, set, &found) ||
                    !can_hold(line, 0, left, rest, &found) ||
                    !can_hold(line, right + 1, side, rest, &found) || found != inner)
                    continue;
                for (size_t i = 0; i < side; i++)
                    kept[i] |= (uint16_t)(i == left    ? at_left
                                          : i == right ? (at_left == ends ? ends : ends ^ at_left)
                                          : i > left && i < right ? set
                                                                  : rest);
            }
        }
    }
    for (size_t i = 0; i < side; i++)
        candidates[terms[i].cell] &= kept[i];
    return kept[0];
}
