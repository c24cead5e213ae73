#include "canon/minlex.h"
#include "canon/key_set.h"
#include "canon/transform.h"
#include "support/reference.h"
#include "support/unit.h"

enum { MOST_ORDERS = 1296 };

/* Every order of lines that keeps the lines of each band together. */
static size_t list_orders(unsigned side, unsigned band, uint8_t *order, unsigned at,
                          uint8_t (*all)[9]) {
    size_t count = 0;
    if (at == side)
        return memcpy(all, order, side), 1;
    for (unsigned line = 0; line < side; line++) {
        order[at] = (uint8_t)line;
        if (!memchr(order, order[at], at) &&
            (at % band == 0 || line / band == order[at - 1] / band))
            count += list_orders(side, band, order, at + 1, all + count);
    }
    return count;
}

static void brute_force(gm_shape shape, const uint8_t *grid, uint8_t *best) {
    static uint8_t rows[MOST_ORDERS][9], columns[MOST_ORDERS][9];
    uint8_t order[9];
    unsigned side = gm_side(shape), cells = side * side;
    size_t row_orders = list_orders(side, shape.box_rows, order, 0, rows);
    size_t column_orders = list_orders(side, shape.box_cols, order, 0, columns);
    memset(best, 0xff, cells);
    for (size_t k = 0;
         k < (shape.box_rows == shape.box_cols ? 2U : 1U) * row_orders * column_orders; k++) {
        const uint8_t *row = rows[k % row_orders],
                      *column = columns[k / row_orders % column_orders];
        uint8_t form[81], label[10] = {0}, labels = 0;
        int sign = 0;
        for (unsigned i = 0; i < cells && sign <= 0; i++) {
            unsigned r = row[i / side], c = column[i % side];
            uint8_t digit =
                k < row_orders * column_orders ? grid[r * side + c] : grid[c * side + r];
            form[i] = label[digit] = digit && !label[digit] ? ++labels : label[digit];
            sign = sign ? sign : form[i] - best[i];
        }
        if (sign < 0)
            memcpy(best, form, cells);
    }
}

static void random_grid(gm_shape shape, gm_random *random, size_t kind, uint8_t *grid) {
    unsigned cells = gm_cells(shape);
    random_solution(shape, random, grid);
    keep_clues(shape, random, grid,
               kind % 7 == 0 ? cells : gm_random_below(random, kind % 2 ? cells : cells / 4));
}

TEST(agrees_with_brute_force) {
    static const gm_shape shapes[] = {{2, 2}, {2, 3}, {3, 2}, {3, 3}};
    gm_random random = {1};
    for (size_t i = 0; i < 4; i++) {
        for (size_t k = 0; k < (i < 3 ? 500 : case_count(8)); k++) {
            uint8_t grid[81], expected[81], found[81];
            random_grid(shapes[i], &random, k, grid);
            brute_force(shapes[i], grid, expected);
            gm_minlex(shapes[i], grid, found);
            assert_memory_equal(found, expected, gm_cells(shapes[i]));
        }
    }
}

TEST(transformations_keep_solutions_and_classes_at_every_size) {
    gm_random random = {2};
    for (size_t k = 0; k < 1200; k++) {
        gm_shape shape = k % 8 ? (gm_shape){3, 3}
                               : (gm_shape){(uint8_t)(2 + k / 8 % 4), (uint8_t)(2 + k / 32 % 4)};
        uint8_t grid[GM_MAX_CELLS], form[GM_MAX_CELLS];
        gm_transform transform = gm_random_transform(shape, &random);
        random_grid(shape, &random, k, grid);
        gm_apply_transform(&transform, grid, form);
        gm_key key = gm_class_key(shape, grid), same = gm_class_key(shape, form);
        assert_false(reference_has_clash(shape, form));
        assert_memory_equal(&key, &same, sizeof key);
    }
}

TEST(a_key_set_knows_what_it_was_given_within_its_memory) {
    enum { COUNT = 100000 };
    gm_key_set set = {.has_values = true};
    for (uint64_t round = 0; round < 2; round++) {
        gm_random random = {3};
        for (uint64_t i = 0; i < COUNT; i++) {
            uint64_t low = gm_random_next(&random) | 1, value = round ? 0 : i;
            assert_int_equal(gm_key_set_add(&set, (gm_key){low, gm_random_next(&random)}, &value),
                             round ? GM_KNOWN : GM_ADDED);
            assert_int_equal(value, i);
        }
    }
    size_t slots = 0;
    for (size_t i = 0; i < GM_KEY_TABLES; i++)
        slots += set.table[i].capacity;
    assert_true(slots * 3 * sizeof(uint64_t) <= (size_t)42 * COUNT);
    gm_key_set_free(&set);
}

RUN_TESTS(cmocka_unit_test(agrees_with_brute_force),
          cmocka_unit_test(transformations_keep_solutions_and_classes_at_every_size),
          cmocka_unit_test(a_key_set_knows_what_it_was_given_within_its_memory))
