#include "grid/validate.h"

static gm_clash describe(gm_shape shape, const uint8_t *cells, unsigned unit, uint8_t digit) {
    unsigned side = gm_side(shape);
    gm_clash clash = {(uint8_t)(unit / side), (uint8_t)(unit % side), digit, 0, {0}};
    for (unsigned position = 0; position < side; position++) {
        unsigned cell = gm_unit_cell(shape, unit, position);
        if (cells[cell] == digit)
            clash.cells[clash.count++] = (uint16_t)cell;
    }
    return clash;
}

size_t gm_find_clashes(gm_shape shape, const uint8_t *cells, gm_clash *clashes, size_t capacity) {
    unsigned side = gm_side(shape);
    uint32_t met[3 * GM_MAX_SIDE] = {0};
    uint32_t reported[3 * GM_MAX_SIDE] = {0};
    size_t count = 0;
    for (unsigned row = 0; row < side; row++) {
        unsigned box = 2 * side + gm_box_of(shape, row, 0);
        unsigned box_end = shape.box_cols;
        for (unsigned column = 0; column < side; column++) {
            if (column == box_end) {
                box++;
                box_end += shape.box_cols;
            }
            uint8_t digit = cells[row * side + column];
            uint32_t bit = (1U << digit) >> 1; /* none for a blank, without a branch */
            const unsigned units[3] = {row, side + column, box};
            for (unsigned kind = 0; kind < 3; kind++) {
                unsigned unit = units[kind];
                if ((met[unit] & bit) && !(reported[unit] & bit)) {
                    reported[unit] |= bit;
                    if (count < capacity)
                        clashes[count] = describe(shape, cells, unit, digit);
                    count++;
                }
                met[unit] |= bit;
            }
        }
    }
    return count;
}
