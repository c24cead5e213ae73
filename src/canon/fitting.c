#include "canon/fitting.h"

#include <string.h>

#include "canon/solution_key.h"
#include "canon/transform.h"

typedef struct fitting {
    const uint8_t *square;
    gm_transform order;
    gm_key least;
} fitting;

typedef struct box_digits {
    uint16_t of[9];
} box_digits;

/* Places the rows of the first band, then the columns, and then the other rows. Bands, stacks and
 * the lines within them are taken in rising order only. */
static void place_line(fitting *it, unsigned rows, unsigned columns, box_digits digits) {
    gm_shape shape = it->order.shape;
    unsigned side = gm_side(shape);
    if (rows == side) {
        uint8_t grid[81];
        gm_apply_transform(&it->order, it->square, grid);
        it->least = gm_lesser_key(it->least, gm_solution_key(shape, grid));
        return;
    }
    bool is_column = rows == shape.box_rows && columns < side;
    uint8_t *order = is_column ? it->order.column : it->order.row;
    unsigned at = is_column ? columns : rows;
    bool is_first = at % (is_column ? shape.box_cols : shape.box_rows) == 0;
    for (unsigned line = is_first ? 0 : order[at - 1] + 1U; line < side; line++) {
        if (memchr(order, (int)line, at))
            continue;
        order[at] = (uint8_t)line;
        box_digits more = digits;
        unsigned repeats = 0;
        for (unsigned i = 0; i < (is_column ? rows : columns) && !repeats; i++) {
            unsigned row = is_column ? i : at, column = is_column ? at : i;
            unsigned digit = 1U << it->square[it->order.row[row] * side + it->order.column[column]];
            repeats = more.of[gm_box_of(shape, row, column)] & digit;
            more.of[gm_box_of(shape, row, column)] |= (uint16_t)digit;
        }
        if (!repeats)
            place_line(it, rows + !is_column, columns + is_column, more);
        if (is_first)
            break;
    }
}

gm_key gm_key_by_fitting_boxes(unsigned side, const uint8_t *square) {
    gm_shape usual = gm_any_shape_of_side(side);
    uint8_t grid[81];
    fitting it = {grid, gm_square_symmetry(usual, 0), {0, 0}};
    unsigned ways = side > 9 || gm_lacks_boxes(usual)  ? 0
                    : usual.box_rows == usual.box_cols ? 1
                                                       : 2;
    for (unsigned is_turned = 0; is_turned < ways; is_turned++) {
        gm_transform turn = gm_square_symmetry(usual, is_turned ? GM_TRANSPOSE : 0);
        gm_apply_transform(&turn, square, grid);
        place_line(&it, 0, 0, (box_digits){{0}});
    }
    return it.least;
}
