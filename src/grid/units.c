#include "grid/units.h"

void gm_make_units(gm_units *units, gm_shape shape) {
    unsigned side = gm_side(shape), filled[3 * GM_MAX_SIDE] = {0};
    units->shape = shape;
    units->side = side;
    units->cells = side * side;
    units->all_digits = (1U << side) - 1;
    for (unsigned row = 0, cell = 0; row < side; row++) {
        for (unsigned column = 0; column < side; column++, cell++) {
            const unsigned its[3] = {row, side + column, 2 * side + gm_box_of(shape, row, column)};
            for (size_t kind = 0; kind < 3; kind++) {
                units->of[cell][kind] = (uint8_t)its[kind];
                units->cell[its[kind]][filled[its[kind]]++] = (uint16_t)cell;
            }
        }
    }
}
