/* The ways to share out the digits of a stack of a 9x9 among its columns, box by box. A band is a
 * stack of the transposed grid; *chute* is the word for either. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Three sets of digits in one word, for the three columns of a box. A spare bit follows each. */
typedef uint32_t gm_triple;
enum {
    GM_TRIPLE_SHIFT = 10,
    GM_IN_EACH = 1 | 1 << 10 | 1 << 20,
    GM_ALL_IN_EACH = 0x1ff * GM_IN_EACH
};

static inline uint32_t gm_part_of(gm_triple triple, unsigned part) {
    return triple >> GM_TRIPLE_SHIFT * part & 0x1ff;
}

/* The candidates of a chute: by box, a triple for each of its rows. */
typedef struct gm_chute_marks {
    gm_triple row[3][3];
} gm_chute_marks;

/* A *split* of a box gives each column three digits. A *way* is a split for each box of a chute,
 * which gives each column all nine. Each split has 56 ways. */
enum { GM_SPLITS = 1680, GM_WAYS = 56 * GM_SPLITS };

typedef struct gm_way {
    uint16_t split[3]; /* an index into its box's splits */
    uint32_t weight;   /* how many ways it stands for */
} gm_way;

typedef struct gm_chute {
    size_t split_count[3], way_count;
    gm_triple splits[3][GM_SPLITS];
    uint8_t run[GM_SPLITS]; /* how many ways start with each split */
    gm_way ways[GM_WAYS];   /* in the order of their first splits, and of equal weight */
} gm_chute;

/* Lists the splits and the ways that the candidates allow. Columns with the same candidates can be
 * exchanged, and if `merges_columns`, only one of their orders is listed. */
void gm_list_ways(gm_chute *chute, const gm_chute_marks *marks, bool merges_columns);

/* Digits with the same candidates in the whole grid can be exchanged too, in one chute of the
 * three. `twin_of` has the lowest digit that each is like, from 0. This lists one way for each set
 * that such exchanges make of the chute's, and returns how many, or 0 without the memory. */
size_t gm_merge_digits(const gm_chute *chute, const gm_chute_marks *marks, const uint8_t twin_of[9],
                       gm_way *merged);

/* Whether a box can be filled with these digits in its rows, and those in its columns: the two must
 * meet in a candidate of each cell. `rows` is from gm_rows_within. */
static inline bool gm_splits_meet(const gm_triple rows[3], gm_triple columns) {
    const gm_triple spare_bits = GM_IN_EACH << 9;
    return (((rows[0] & columns) + GM_ALL_IN_EACH) & ((rows[1] & columns) + GM_ALL_IN_EACH) &
            ((rows[2] & columns) + GM_ALL_IN_EACH) & spare_bits) == spare_bits;
}

/* What is left of a box's candidates once its rows have the digits of a split. */
static inline void gm_rows_within(const gm_triple marks[3], gm_triple split, gm_triple rows[3]) {
    for (unsigned i = 0; i < 3; i++)
        rows[i] = marks[i] & gm_part_of(split, i) * GM_IN_EACH;
}
