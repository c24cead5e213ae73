#include "grid/shape.h"

#include <math.h>

gm_shape gm_shape_of_side(size_t side) {
    gm_shape squarest = {0, 0};
    for (size_t rows = GM_MIN_BOX; rows * rows <= side && side <= GM_MAX_SIDE; rows++)
        if (side % rows == 0)
            squarest = (gm_shape){(uint8_t)rows, (uint8_t)(side / rows)};
    return squarest;
}

gm_shape gm_any_shape_of_side(size_t side) {
    return side <= GM_MAX_SIDE && GM_BOXLESS_SIDES >> side & 1 ? (gm_shape){1, (uint8_t)side}
                                                               : gm_shape_of_side(side);
}

bool gm_shape_is_legal(uint64_t rows, uint64_t cols) {
    return rows == 1 ? cols <= GM_MAX_SIDE && gm_lacks_boxes(gm_any_shape_of_side(cols))
                     : gm_box_is_legal(rows, cols);
}

unsigned gm_side_of_cells(size_t cells) {
    unsigned side = gm_any_side_of_cells(cells);
    return GM_BOXLESS_SIDES >> side & 1 ? 0 : side;
}

unsigned gm_any_side_of_cells(size_t cells) {
    unsigned side = cells <= GM_MAX_CELLS ? (unsigned)sqrtf((float)cells) : 0;
    return (size_t)side * side == cells && side >= GM_MIN_SIDE ? side : 0;
}

unsigned gm_unit_cell(gm_shape shape, unsigned unit, unsigned position) {
    unsigned side = gm_side(shape);
    if (unit < side)
        return unit * side + position;
    if (unit < 2 * side)
        return position * side + unit - side;
    unsigned box = unit - 2 * side;
    unsigned row = box / shape.box_rows * shape.box_rows + position / shape.box_cols;
    unsigned column = box % shape.box_rows * shape.box_cols + position % shape.box_cols;
    return row * side + column;
}
