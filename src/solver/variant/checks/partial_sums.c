/* Bounds miss the gaps between the totals that an equation can make, which large weights and sparse
 * candidates leave. So each sum of its first terms is a bit, and a candidate stays if it leads from
 * a sum that can be reached to one from which the total can. That digits differ is ignored. */
#include "solver/variant/checks/checks.h"

/* For the bits of all the terms. An equation that needs more waits until it has fewer open cells.
 */
enum { MOST_WORDS = 8192 };

typedef struct open_term {
    uint16_t *digits;
    int32_t weight, least; /* the least that it adds */
} open_term;

static size_t step_of(const open_term *term, size_t bit) {
    return (size_t)(term->weight * ((int32_t)bit + 1) - term->least);
}

/* One word of the bits, once they are moved up or down by a step. */
static uint64_t raised(const uint64_t *bits, size_t word, size_t step) {
    size_t from = word - step / 64;
    return bits[from] << step % 64 | (from ? bits[from - 1] >> 1 >> (63 - step % 64) : 0);
}

static uint64_t lowered(const uint64_t *bits, size_t words, size_t word, size_t step) {
    size_t from = word + step / 64;
    return bits[from] >> step % 64 |
           (from + 1 < words ? bits[from + 1] << 1 << (63 - step % 64) : 0);
}

/* Sums are counted from the least, and so is `total`. */
static bool reach(const open_term *terms, size_t count, size_t total) {
    uint64_t sums[MOST_WORDS];
    size_t words = total / 64 + 1;
    if (words * (count + 1) > MOST_WORDS)
        return true;
    memset(sums, 0, words * (count + 1) * sizeof *sums);
    sums[0] = 1;
    for (size_t i = 0; i + 1 < count; i++)
        FOR_EACH_BIT (bit, *terms[i].digits)
            for (size_t step = step_of(&terms[i], bit), word = step / 64; word < words; word++)
                sums[(i + 1) * words + word] |= raised(sums + i * words, word, step);
    sums[count * words + total / 64] = (uint64_t)1 << total % 64;
    for (size_t i = count; i--;) {
        uint64_t *before = sums + i * words, useful[words];
        uint16_t kept = 0;
        memset(useful, 0, sizeof useful);
        FOR_EACH_BIT (bit, *terms[i].digits) {
            for (size_t step = step_of(&terms[i], bit), word = 0; word + step / 64 < words;
                 word++) {
                uint64_t leading = before[word] & lowered(before + words, words, word, step);
                useful[word] |= leading;
                kept |= (uint16_t)((leading != 0) << bit);
            }
        }
        if (!kept)
            return false;
        *terms[i].digits = kept;
        memcpy(before, useful, sizeof useful);
    }
    return true;
}

static bool reach_total(const gm_model *model, uint16_t *candidates,
                        const gm_constraint *equation) {
    open_term open[81];
    size_t count = 0;
    int64_t total = equation->total;
    for (size_t i = 0; i < equation->count; i++) {
        const gm_term *term = &model->terms[equation->first_term + i];
        uint16_t *digits = &candidates[term->cell];
        int32_t least = term->weight *
                        (term->weight > 0 ? gm_lowest_digit(*digits) : 32 - __builtin_clz(*digits));
        open[count] = (open_term){digits, term->weight, least};
        count += !gm_is_single(*digits);
        total -= least;
    }
    return count && total >= 0 ? reach(open, count, (size_t)total) : total == 0;
}

bool gm_reach_totals(const gm_model *model, uint16_t *candidates) {
    for (const struct gm_tier *tier = model->tier; tier < model->tier + GM_TIERS; tier++)
        for (const gm_constraint *it = tier->item; it < tier->item + tier->count; it++)
            if (it->propagator == GM_EQUATION && !reach_total(model, candidates, it))
                return false;
    return true;
}
