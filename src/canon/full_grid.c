/* The canonical form of a full grid.
 *
 * Digits are labelled in the order they appear, so the first row of the form is 123456789 whichever
 * row comes first and however the columns are ordered. The search in puzzle.c would therefore
 * follow all 18 first rows in all 1,296 orders. It is the second row that tells them apart, and it
 * leaves so little choice that about 240 orders need to be tried. The figures here are for 9x9.
 *
 * Choose the first two rows, the `opening`, in one of 36 ways. Call the `source` of a column the
 * column where the first row holds the digit that the second row holds in this one. A column's
 * `place` is its position in the form, and the label of a digit is its place in the first row. So
 * the second row of the form simply lists the places of the sources:
 *
 *     column      a b c  d e f  g h i
 *     first row   5 3 4  6 7 8  9 1 2
 *     second row  6 7 2  1 9 5  3 4 8
 *     source      d e i  h g a  b c f
 *
 * (Reordering the columns conjugates this permutation; we want its smallest conjugate.)
 *
 * Now choose the first stack and its order, the `start`: say a b c. Reading the second row from the
 * left, each cell is smallest if its source takes the first free place that it may:
 *
 *   - The source of a is d. It cannot be in a's stack, or a box would hold a digit twice. So d's
 *     stack comes second, d takes place 4, and the remaining stack comes third.
 *   - The sources of b and c are e and i, which take places 5 and 7. That leaves place 6 to f.
 *   - The sources of d and e are h and g, which take places 8 and 9.
 *
 * The order is a b c d e f i h g, and the second row is 457 891 236. No further choice came up, and
 * none ever does: the second stack has at most one place left when the first has been read, and the
 * sources of the first two stacks include every column of the third.
 *
 * That needs the first two columns to have their sources in one stack. Of any three columns two do,
 * and putting them first gives 45, which beats 47; so no other order is worth trying. This leaves 6
 * of the 18 ways to start, or all 18 in the rare band whose rows share whole triples of digits.
 *
 * With the columns in order, every digit has its label. The other rows differ in their first cell,
 * which puts them in order too. Most tries lose to the best form so far at their second row.
 *
 * A symmetric grid gives its form many times over. When an opening gives the whole best form that
 * an earlier one found, an automorphism maps one opening to the other. They then give the same
 * forms equally often, and the later one is left at once.
 */
#include "canon/form.h"

enum { BOX = GM_FORM_BOX, SIDE = GM_FORM_SIDE };

/* The first two rows of a form. */
typedef struct opening {
    unsigned first, second;
    uint8_t source[SIDE], source_stack[SIDE]; /* by column */
} opening;

/* The columns of the first stack, in order. */
typedef struct start {
    uint8_t column[BOX];
} start;

/* Lists the starts that are worth trying, and returns how many there are. */
GM_FOR_SHAPE unsigned list_starts(gm_shape shape, const opening *top, start *starts) {
    unsigned width = shape.box_cols, count = 0;
    for (unsigned stack = 0; stack < gm_side(shape); stack += width) {
        for (unsigned turn = 0; turn < (width == 3 ? 3 : 1); turn++) {
            uint8_t a = (uint8_t)(stack + turn), b = (uint8_t)(stack + (turn + 1) % width),
                    c = (uint8_t)(stack + (turn + 2) % width);
            starts[count] = (start){{a, b, c}};
            starts[count + 1] = (start){{b, a, c}};
            count += width == 2 || top->source_stack[a] == top->source_stack[b] ? 2 : 0;
        }
    }
    return count;
}

/* A short array of numbers below 16, in one word. Bytes in memory took twice as long here, since
 * each step of `second_row` reads what the last one has just written. */
typedef uint64_t nibbles;

static inline unsigned nibble(nibbles all, unsigned index) {
    return all >> 4 * index & 15;
}

static inline nibbles nibble_at(unsigned index, unsigned value) {
    return (nibbles)value << 4 * index;
}

/* The column of the second stack that `order` still lacks, or 0: it is missing from their sum. */
GM_FOR_SHAPE unsigned column_left_over(unsigned width, unsigned stack, nibbles order) {
    unsigned sum = 0;
    for (unsigned i = 0; i < width; i++)
        sum += stack * width + i - nibble(order, width + i);
    return sum;
}

/* The smallest second row from a start, and in `order` the column at each place. It gives up, and
 * returns GM_NO_ROW, as soon as the row is seen to exceed `limit`. */
GM_FOR_SHAPE gm_form_row second_row(gm_shape shape, const opening *top, const start *from,
                                    gm_form_row limit, nibbles *order) {
    unsigned side = gm_side(shape), width = shape.box_cols;
    unsigned second_stack = top->source_stack[from->column[0]];
    nibbles labels = 0; /* by column: its place counted from 1, or 0 while it has none */
    /* By stack. The first stack's is never read, so it may be set like the third's. */
    nibbles free_place = (nibbles)0x111 * 2 * width - nibble_at(second_stack, width);
    gm_form_row cells = 0;
    *order = 0;
    for (unsigned place = 0; place < width; place++) {
        *order |= nibble_at(place, from->column[place]);
        labels |= nibble_at(from->column[place], place + 1);
    }
#pragma GCC unroll 9
    for (unsigned place = 0; place < side; place++) {
        if (place == 2 * width - 1)
            *order |= nibble_at(place, column_left_over(width, second_stack, *order));
        unsigned column = nibble(*order, place), stack = top->source_stack[column];
        /* A column is a source only once, so just the first stack's labels are looked up. */
        unsigned label = place < width ? 0 : nibble(labels, top->source[column]);
        if (!label) {
            *order |= nibble_at(nibble(free_place, stack), top->source[column]);
            free_place += nibble_at(stack, 1);
            label = nibble(free_place, stack);
        }
        cells = cells << 4 | label;
        if (cells > limit >> 4 * (side - 1 - place))
            return GM_NO_ROW;
    }
    return cells;
}

/* Of a set of rows, the one with the smallest label in this column. */
static inline unsigned smallest_row(const gm_rows *rows, unsigned among, unsigned column,
                                    const uint8_t *label) {
    unsigned least = UINT32_MAX;
    for (; among; among &= among - 1) {
        unsigned row = gm_lowest_bit(among);
        unsigned ranked = (unsigned)label[rows->digit[row][column]] << 8 | row;
        least = ranked < least ? ranked : least;
    }
    return least & 0xff;
}

/* Offers the rows after the opening, until one loses. Returns whether none did. */
GM_FOR_SHAPE bool offer_other_rows(gm_shape shape, const gm_rows *rows, const opening *top,
                                   nibbles order, gm_form *best) {
    unsigned side = gm_side(shape), row = top->second, used = 1U << top->first | 1U << row;
    uint8_t label[SIDE + 1]; /* by digit */
    for (unsigned place = 0; place < side; place++)
        label[rows->digit[top->first][nibble(order, place)]] = (uint8_t)(place + 1);
    for (unsigned depth = 2; depth < side; depth++) {
        row = smallest_row(rows, gm_next_rows(shape, used, row), nibble(order, 0), label);
        used |= 1U << row;
        gm_form_row cells = 0;
        for (unsigned place = 0; place < side; place++)
            cells = cells << 4 | label[rows->digit[row][nibble(order, place)]];
        if (!gm_offer_row(best, depth, cells))
            return false;
    }
    return true;
}

/* `share` is the number of ways in which the best form's own opening reaches it. */
GM_FOR_SHAPE void try_opening(gm_shape shape, const gm_rows *rows, const opening *top,
                              gm_form *best, uint32_t *share) {
    start starts[2 * SIDE];
    bool has_found_best = false;
    for (unsigned i = 0, count = list_starts(shape, top, starts); i < count; i++) {
        nibbles order;
        if (!gm_offer_row(best, 1, second_row(shape, top, &starts[i], best->row[1], &order)) ||
            !offer_other_rows(shape, rows, top, order, best))
            continue;
        has_found_best |= !best->ways;
        if (!has_found_best) {
            best->ways += *share;
            return;
        }
        *share = ++best->ways;
    }
}

GM_FOR_SHAPE void search(gm_shape shape, const gm_rows *rows, gm_form *best) {
    unsigned side = gm_side(shape);
    uint32_t share = 0;
    best->row[0] = 0;
    for (unsigned place = 0; place < side; place++)
        best->row[0] = best->row[0] << 4 | GM_NEW_DIGIT;
    for (unsigned firsts = gm_first_rows(shape); firsts; firsts &= firsts - 1) {
        opening top = {.first = gm_lowest_bit(firsts)};
        uint8_t column_of[SIDE + 1]; /* by digit */
        for (unsigned column = 0; column < side; column++)
            column_of[rows->digit[top.first][column]] = (uint8_t)column;
        unsigned seconds = gm_next_rows(shape, 1U << top.first, top.first);
        for (; seconds; seconds &= seconds - 1) {
            top.second = gm_lowest_bit(seconds);
            for (unsigned column = 0; column < side; column++) {
                top.source[column] = column_of[rows->digit[top.second][column]];
                top.source_stack[column] = top.source[column] / shape.box_cols;
            }
            try_opening(shape, rows, &top, best, &share);
        }
    }
}

void gm_search_full_grid(const gm_rows *rows, gm_form *best) {
    if (gm_side(rows->shape) == 9)
        search((gm_shape){3, 3}, rows, best);
    else
        search(rows->shape, rows, best);
}
