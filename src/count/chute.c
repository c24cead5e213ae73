#include "count/chute.h"

#include <stdlib.h>
#include <string.h>

#include "grid/units.h"

/* The orders of a chute's columns that leave its candidates as they are. The first is no change. */
typedef struct exchanges {
    size_t count;
    uint8_t order[6][3];
} exchanges;

static gm_triple reordered(gm_triple triple, const uint8_t order[3]) {
    return gm_part_of(triple, order[0]) | gm_part_of(triple, order[1]) << GM_TRIPLE_SHIFT |
           gm_part_of(triple, order[2]) << 2 * GM_TRIPLE_SHIFT;
}

static exchanges exchanges_of(const gm_chute_marks *marks, bool is_wanted) {
    static const uint8_t orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                         {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    exchanges all = {0};
    for (size_t i = 0; i < (is_wanted ? 6 : 1); i++) {
        bool keeps = true;
        for (size_t row = 0; row < 9; row++)
            keeps &=
                reordered(marks->row[row / 3][row % 3], orders[i]) == marks->row[row / 3][row % 3];
        for (size_t k = 0; k < 3; k++)
            all.order[all.count][k] = orders[i][k];
        all.count += keeps;
    }
    return all;
}

static gm_triple least_order(gm_triple split, const exchanges *by) {
    gm_triple least = split;
    for (size_t i = 1; i < by->count; i++) {
        gm_triple other = reordered(split, by->order[i]);
        least = other < least ? other : least;
    }
    return least;
}

/* The next larger set of three of these digits, or 0. Start from 0. */
static uint32_t next_three(uint32_t digits, uint32_t set) {
    do
        set = (set - digits) & digits;
    while (set && gm_count_bits(set) != 3);
    return set;
}

/* In ascending order. */
static size_t list_splits(gm_triple allowed, gm_triple *splits) {
    size_t count = 0;
    uint32_t first = gm_part_of(allowed, 0);
    for (uint32_t third = 0; (third = next_three(gm_part_of(allowed, 2), third));) {
        for (uint32_t second = 0; (second = next_three(gm_part_of(allowed, 1) & ~third, second));) {
            uint32_t rest = 0x1ff ^ third ^ second;
            if (!(rest & ~first))
                splits[count++] = rest | second << GM_TRIPLE_SHIFT | third << 2 * GM_TRIPLE_SHIFT;
        }
    }
    return count;
}

static uint16_t index_of(const gm_chute *chute, size_t box, gm_triple split) {
    size_t first = 0;
    for (size_t count = chute->split_count[box]; count > 1; count -= count / 2)
        first += chute->splits[box][first + count / 2] <= split ? count / 2 : 0;
    return (uint16_t)first;
}

static gm_triple allowed_in(const gm_chute_marks *marks, size_t box) {
    return marks->row[box][0] | marks->row[box][1] | marks->row[box][2];
}

/* Lists the ways, from the chute's splits. Each way's second split, in its true order, goes to
 * `seconds` if that is given. */
static size_t pair_splits(const gm_chute *chute, const gm_chute_marks *marks, const exchanges *by,
                          gm_way *ways, gm_triple *seconds) {
    gm_triple all_seconds[GM_SPLITS], barred_last = ~allowed_in(marks, 2);
    size_t second_count = list_splits(allowed_in(marks, 1), all_seconds), count = 0;
    for (size_t i = 0; i < chute->split_count[0]; i++) {
        gm_triple first = chute->splits[0][i];
        for (size_t k = 0; k < second_count; k++) {
            gm_triple second = all_seconds[k], last = GM_ALL_IN_EACH ^ first ^ second;
            if ((first & second) | (last & barred_last))
                continue;
            if (seconds)
                seconds[count] = second;
            ways[count++] = (gm_way){{(uint16_t)i, index_of(chute, 1, least_order(second, by)),
                                      index_of(chute, 2, least_order(last, by))},
                                     (uint32_t)by->count};
        }
    }
    return count;
}

void gm_list_ways(gm_chute *chute, const gm_chute_marks *marks, bool merges_columns) {
    exchanges by = exchanges_of(marks, merges_columns);
    for (size_t box = 0; box < 3; box++) {
        gm_triple *splits = chute->splits[box];
        size_t count = list_splits(allowed_in(marks, box), splits), kept = 0;
        for (size_t i = 0; i < count; i++)
            if (least_order(splits[i], &by) == splits[i])
                splits[kept++] = splits[i];
        chute->split_count[box] = kept;
    }
    chute->way_count = pair_splits(chute, marks, &by, chute->ways, NULL);
    memset(chute->run, 0, chute->split_count[0]);
    for (size_t i = 0; i < chute->way_count; i++)
        chute->run[chute->ways[i].split[0]]++;
}

/* A way takes each digit down the chute by one of six routes. Two ways differ only by an exchange
 * of like digits if each set of those takes each route equally often. So a way's key has a number
 * for each set and route, and is the sum of a figure for each digit. */
typedef uint64_t route_figures[9][6];

static void make_figures(const uint8_t twin_of[9], route_figures figures) {
    uint64_t place = 1;
    for (unsigned twin = 0; twin < 9; twin++) {
        unsigned size = 0;
        for (size_t digit = 0; digit < 9; digit++)
            size += twin_of[digit] == twin;
        for (size_t route = 0; route < 6; route++, place *= size + 1)
            for (size_t digit = 0; digit < 9; digit++)
                if (twin_of[digit] == twin)
                    figures[digit][route] = place;
    }
}

static uint64_t key_of(route_figures figures, gm_triple first, gm_triple second) {
    uint64_t key = 0;
    for (unsigned route = 0; route < 6; route++)
        FOR_EACH_BIT (digit, gm_part_of(first, route / 2) &
                                 gm_part_of(second, (route / 2 + 1 + route % 2) % 3))
            key += figures[digit][route];
    return key;
}

typedef struct keyed_way {
    uint64_t key;
    gm_way way;
} keyed_way;

static int by_key(const void *a, const void *b) {
    uint64_t first = ((const keyed_way *)a)->key, second = ((const keyed_way *)b)->key;
    return (first > second) - (first < second);
}

size_t gm_merge_digits(const gm_chute *chute, const gm_chute_marks *marks, const uint8_t twin_of[9],
                       gm_way *merged) {
    exchanges by = exchanges_of(marks, true);
    route_figures figures;
    size_t count = 0;
    keyed_way *all = malloc(chute->way_count * (sizeof *all + sizeof(gm_triple)));
    if (!all)
        return 0;
    gm_triple *seconds = (gm_triple *)(all + chute->way_count);
    make_figures(twin_of, figures);
    pair_splits(chute, marks, &by, merged, seconds);
    for (size_t i = 0; i < chute->way_count; i++) {
        all[i] = (keyed_way){UINT64_MAX, merged[i]};
        for (size_t k = 0; k < by.count; k++) {
            uint64_t key =
                key_of(figures, reordered(chute->splits[0][merged[i].split[0]], by.order[k]),
                       reordered(seconds[i], by.order[k]));
            all[i].key = key < all[i].key ? key : all[i].key;
        }
    }
    qsort(all, chute->way_count, sizeof *all, by_key);
    for (size_t i = 0; i < chute->way_count; i++) {
        if (i && all[i].key == all[i - 1].key)
            merged[count - 1].weight += all[i].way.weight;
        else
            merged[count++] = all[i].way;
    }
    free(all);
    return count;
}
