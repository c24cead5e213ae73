#include <stdbool.h>

#include "base/random.h"
#include "gridmill/gridmill.h"
#include "support/unit.h"

/* The definition, read directly. */
static bool is_magic(const int32_t *window, size_t cols, size_t order) {
    int64_t falling = 0, rising = 0;
    for (int32_t value = 1; value <= (int32_t)(order * order); value++) {
        size_t times = 0;
        for (size_t i = 0; i < order * order; i++)
            times += window[i / order * cols + i % order] == value;
        if (times != 1)
            return false;
    }
    for (size_t i = 0; i < order; i++) {
        falling += window[i * cols + i];
        rising += window[i * cols + order - 1 - i];
    }
    for (size_t i = 0; i < order; i++) {
        int64_t row = 0, column = 0;
        for (size_t k = 0; k < order; k++) {
            row += window[i * cols + k];
            column += window[k * cols + i];
        }
        if (row != falling || column != falling)
            return false;
    }
    return rising == falling;
}

static size_t count_arrangements(int32_t cells[9], size_t fixed) {
    size_t count = 0;
    if (fixed == 9)
        assert_int_equal(gm_find_magic(cells, 3, 3, 3, NULL, 0, &count), GM_SUCCESS);
    for (size_t i = fixed; i < 9; i++) {
        int32_t swapped[9];
        memcpy(swapped, cells, sizeof swapped);
        swapped[fixed] = cells[i];
        swapped[i] = cells[fixed];
        count += count_arrangements(swapped, fixed + 1);
    }
    return count;
}

TEST(eight_arrangements_of_one_to_nine_are_magic) {
    assert_int_equal(count_arrangements((int32_t[]){1, 2, 3, 4, 5, 6, 7, 8, 9}, 0), 8);
}

/* A magic square of an odd order, or of a multiple of four; else just some numbers. */
static int32_t planted(size_t order, size_t r, size_t c) {
    if (order % 2)
        return (int32_t)(order * ((r + c + 1 + order / 2) % order) + (r + 2 * c + 1) % order + 1);
    bool is_kept = r % 4 == c % 4 || r % 4 + c % 4 == 3;
    return (int32_t)(is_kept ? r * order + c + 1 : order * order - r * order - c);
}

enum { MOST = 16 };

static void make_grid(gm_random *random, int32_t *cells, size_t rows, size_t cols, size_t order) {
    static const int32_t extremes[] = {INT32_MIN, INT32_MAX, -1, 0, 69, 261};
    for (size_t i = 0; i < rows * cols; i++)
        cells[i] = (int32_t)gm_random_below(random, 16);
    for (int copy = 0; copy < 3 && rows >= order && cols >= order; copy++) {
        size_t top = gm_random_below(random, (uint32_t)(rows - order + 1));
        size_t left = gm_random_below(random, (uint32_t)(cols - order + 1));
        bool is_turned = gm_random_below(random, 2);
        for (size_t r = 0; r < order; r++)
            for (size_t c = 0; c < order; c++)
                cells[(top + r) * cols + left + c] =
                    is_turned ? planted(order, c, r) : planted(order, r, c);
    }
    cells[gm_random_below(random, (uint32_t)(rows * cols))] = extremes[gm_random_below(random, 6)];
}

TEST(planted_squares_are_found_as_the_definition_finds_them) {
    gm_random random = {1};
    size_t found[9] = {0};
    for (size_t i = 0; i < case_count(8000); i++) {
        size_t order = 1 + i % 8, rows = 1 + gm_random_below(&random, MOST);
        size_t cols = 1 + gm_random_below(&random, MOST), positions[MOST * MOST], count,
               expected = 0;
        int32_t *cells = malloc(rows * cols * sizeof *cells); /* exact, for the sanitizers */
        make_grid(&random, cells, rows, cols, order);
        assert_int_equal(
            gm_find_magic(cells, rows, cols, (unsigned)order, positions, rows * cols, &count),
            GM_SUCCESS);
        for (size_t at = 0; at < rows * cols; at++)
            if (at / cols + order <= rows && at % cols + order <= cols &&
                is_magic(cells + at, cols, order))
                assert_int_equal(positions[expected++], at);
        assert_int_equal(count, expected);
        found[order] += count;
        free(cells);
    }
    assert_true(found[1] && !found[2] && found[3] && found[4] && found[5] && found[7] && found[8]);
}

RUN_TESTS(cmocka_unit_test(eight_arrangements_of_one_to_nine_are_magic),
          cmocka_unit_test(planted_squares_are_found_as_the_definition_finds_them))
