/* A trial makes a series of choices. Each has a fixed number of equally likely outcomes, whatever
 * came before it, or else none, and then the whole trial is dropped. Just one series leads to each
 * grid, so all grids are equally likely.
 *
 * Band by band, a trial first chooses which digits each box has in each column, as counting by
 * bands does (count/plan.h). A box of a 9x9 has 1680 such splits in the first band, 56 in the
 * second, and one in the last. Then it puts each column's digits in an order that repeats none in
 * a row. There are 6 in a band's first box. In the second each digit is barred from one row, which
 * leaves 2 or none, and in the last there is one or none. One trial in 645 gives a 9x9. */
#include "generate/uniform.h"

#include "grid/units.h"

enum { LONGEST_EDGE = 3, LARGEST_SIDE = LONGEST_EDGE * LONGEST_EDGE };

/* The first two are the orders of two rows. */
static const uint8_t orders[6][LONGEST_EDGE] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1},
                                                {2, 0, 1}, {1, 2, 0}, {2, 1, 0}};

/* The splits are masks of digits, for the columns of one box. `above` has those of the boxes above
 * it. */

static void split_first(gm_shape shape, gm_random *random, uint32_t *split) {
    uint16_t digits[LARGEST_SIDE];
    gm_shuffle(random, digits, gm_side(shape));
    for (unsigned column = 0, i = 0; column < shape.box_cols; column++)
        for (unsigned row = 0; row < shape.box_rows; row++)
            split[column] |= 1U << digits[i++];
}

/* Each digit moves one column to the left or to the right, counted round. Each column must send
 * equally many to the right, or they would not stay of one size. */
static void split_middle(const uint32_t *above, gm_random *random, uint32_t *split) {
    uint32_t right;
    do
        right = (uint32_t)gm_random_next(random);
    while (gm_count_bits(right & above[0]) != gm_count_bits(right & above[1]) ||
           gm_count_bits(right & above[0]) != gm_count_bits(right & above[2]));
    for (unsigned column = 0; column < 3; column++)
        split[column] = (above[(column + 2) % 3] & right) | (above[(column + 1) % 3] & ~right);
}

static void split_box(gm_shape shape, unsigned band, const uint32_t *above, gm_random *random,
                      uint32_t *split) {
    if (band == 0)
        split_first(shape, random, split);
    else if (band + 1 < shape.box_cols)
        split_middle(above, random, split);
    else
        for (unsigned column = 0; column < shape.box_cols; column++)
            split[column] = ((1U << gm_side(shape)) - 1) ^ above[column];
}

/* Writes one column of a band, from `top` down. Returns false if no order suits the rows. */
static bool place_column(gm_shape shape, uint32_t split, uint32_t *in_row, gm_random *random,
                         uint8_t *top) {
    uint32_t digits[LONGEST_EDGE] = {0}, count = 0;
    const uint8_t *suitable[6];
    for (unsigned i = 0; i < LONGEST_EDGE; split ^= digits[i++])
        digits[i] = split & -split;
    for (unsigned i = 0; i < (shape.box_rows == 2 ? 2 : 6); i++) {
        const uint8_t *order = suitable[count] = orders[i];
        count += !((digits[order[0]] & in_row[0]) | (digits[order[1]] & in_row[1]) |
                   (digits[order[2]] & in_row[2]));
    }
    if (!count)
        return false;
    const uint8_t *order = suitable[gm_random_below(random, count)];
    for (unsigned row = 0; row < shape.box_rows; row++) {
        in_row[row] |= digits[order[row]];
        top[row * gm_side(shape)] = gm_lowest_digit(digits[order[row]]);
    }
    return true;
}

static bool try_to_fill(gm_shape shape, gm_random *random, uint8_t *grid) {
    unsigned side = gm_side(shape);
    uint32_t in_column[LARGEST_SIDE] = {0};
    for (unsigned band = 0; band < shape.box_cols; band++, grid += shape.box_rows * side) {
        uint32_t in_row[LONGEST_EDGE] = {0};
        for (unsigned left = 0; left < side; left += shape.box_cols) {
            uint32_t split[LONGEST_EDGE] = {0};
            split_box(shape, band, in_column + left, random, split);
            for (unsigned i = 0; i < shape.box_cols; i++) {
                if (!place_column(shape, split[i], in_row, random, grid + left + i))
                    return false;
                in_column[left + i] |= split[i];
            }
        }
    }
    return true;
}

void gm_fill_uniformly(gm_shape shape, gm_random *random, uint8_t *grid) {
    while (!try_to_fill(shape, random, grid))
        continue;
}
