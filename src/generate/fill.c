#include "generate/fill.h"

#include <string.h>

#include "canon/transform.h"
#include "solver/general/matching.h"

enum { LARGEST_PLAIN = 9 };

static uint32_t random_bit(gm_random *random, uint32_t bits) {
    for (uint32_t skipped = gm_random_below(random, gm_count_bits(bits)); skipped; skipped--)
        bits &= bits - 1;
    return bits & -bits;
}

/* For each mask of nine bits, four bits apiece: how many are set, then their places, lowest first.
 */
#define BIT(m, i) ((uint64_t)(m) >> (i)&1)
#define BEFORE(m, i, rest) ((rest) << 4 * BIT(m, i) | (i)*BIT(m, i))
#define THREE_BEFORE(m, i, rest) BEFORE(m, i, BEFORE(m, (i) + 1, BEFORE(m, (i) + 2, rest)))
#define LIST(m)                                                                                    \
    (THREE_BEFORE(m, 0, THREE_BEFORE(m, 3, THREE_BEFORE(m, 6, UINT64_C(0)))) << 4 |                \
     __builtin_popcount(m))
#define LISTS_2(m) LIST(m), LIST((m) + 1)
#define LISTS_8(m) LISTS_2(m), LISTS_2((m) + 2), LISTS_2((m) + 4), LISTS_2((m) + 6)
#define LISTS_32(m) LISTS_8(m), LISTS_8((m) + 8), LISTS_8((m) + 16), LISTS_8((m) + 24)
#define LISTS_128(m) LISTS_32(m), LISTS_32((m) + 32), LISTS_32((m) + 64), LISTS_32((m) + 96)
static const uint64_t bit_lists[] = {LISTS_128(0), LISTS_128(128), LISTS_128(256), LISTS_128(384)};

/* The same as random_bit, without its loop, whose length no processor can predict. */
static uint32_t random_bit_of_nine(gm_random *random, uint32_t bits) {
    uint64_t list = bit_lists[bits];
    return 1U << (list >> 4 >> 4 * gm_random_below(random, list & 15) & 15);
}

/* Backtracking in reading order, which is quickest on small boards. */
static void fill_by_backtracking(const gm_units *units, gm_random *random, uint32_t *digits) {
    uint32_t placed[3 * LARGEST_PLAIN] = {0}, untried[LARGEST_PLAIN * LARGEST_PLAIN];
    for (unsigned cell = 0; cell < units->cells; cell++) {
        const uint8_t *own = units->of[cell];
        untried[cell] = units->all_digits & ~(placed[own[0]] | placed[own[1]] | placed[own[2]]);
        while (!untried[cell] && cell) {
            own = units->of[--cell];
            for (size_t kind = 0; kind < 3; kind++)
                placed[own[kind]] ^= digits[cell];
        }
        digits[cell] = random_bit_of_nine(random, untried[cell]);
        untried[cell] ^= digits[cell];
        for (size_t kind = 0; kind < 3; kind++)
            placed[own[kind]] ^= digits[cell];
    }
}

/* The first open cell with the fewest candidates, or `cells` if none is open. */
static unsigned tightest_cell(const gm_units *units, const uint32_t *candidates) {
    unsigned best = units->cells, fewest = UINT8_MAX;
    for (unsigned cell = 0; cell < units->cells; cell++) {
        unsigned count = gm_count_bits(candidates[cell]);
        if (count > 1 && count < fewest) {
            best = cell;
            fewest = count;
        }
    }
    return best;
}

/* Random digits in the tightest cells, with every unit kept matchable. A dead end takes back a
 * random number of the latest choices. What propagation leaves is a fixed point, so it does not
 * depend on how that is reached. */
static void fill_with_matching(const gm_units *units, gm_random *random, uint32_t *candidates) {
    uint32_t chosen[GM_MAX_CELLS] = {0};
    uint16_t where[GM_MAX_CELLS] = {0};
    for (unsigned choices = 0;; choices -= 1 + gm_random_below(random, choices)) {
        for (unsigned cell = 0; cell < units->cells; cell++)
            candidates[cell] = units->all_digits;
        for (unsigned i = 0; i < choices; i++)
            candidates[where[i]] = chosen[i];
        for (int open; (open = gm_simplify(units, candidates)) >= 0; choices++) {
            if (!open)
                return;
            unsigned cell = where[choices] = (uint16_t)tightest_cell(units, candidates);
            candidates[cell] = chosen[choices] = random_bit(random, candidates[cell]);
        }
    }
}

void gm_fill(const gm_units *units, gm_random *random, uint8_t *grid) {
    uint32_t digits[GM_MAX_CELLS];
    uint8_t filled[GM_MAX_CELLS];
    (units->side <= LARGEST_PLAIN ? fill_by_backtracking : fill_with_matching)(units, random,
                                                                               digits);
    for (unsigned cell = 0; cell < units->cells; cell++)
        filled[cell] = gm_lowest_digit(digits[cell]);
    /* Filling in order biases the first rows. A random transform spreads that over the grid. */
    gm_transform transform = gm_random_transform(units->shape, random);
    gm_apply_transform(&transform, filled, grid);
}
