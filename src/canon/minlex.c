#include "canon/minlex.h"

#include <string.h>

#include "canon/form.h"

GM_FOR_SHAPE gm_form smallest_form(gm_shape shape, const uint8_t *grid) {
    unsigned side = gm_side(shape);
    gm_rows rows = {.shape = shape};
    for (unsigned row = 0; row < side; row++)
        for (unsigned column = 0; column < side; column++)
            rows.digit[row][column] = rows.digit[side + column][row] = grid[row * side + column];
    gm_form best = {.ways = 0};
    for (unsigned depth = 0; depth < GM_FORM_SIDE; depth++)
        best.row[depth] = GM_NO_ROW;
    if (memchr(grid, 0, gm_cells(shape)))
        gm_search_puzzle(&rows, &best);
    else
        gm_search_full_grid(&rows, &best);
    return best;
}

GM_FOR_SHAPE void write_minlex(gm_shape shape, const uint8_t *puzzle, uint8_t *canonical) {
    gm_form form = smallest_form(shape, puzzle);
    for (unsigned row = 0, labels = 0; row < gm_side(shape); row++) {
        for (unsigned to_come = gm_side(shape); to_come--;) {
            unsigned cell = form.row[row] >> 4 * to_come & 15;
            labels += cell == GM_NEW_DIGIT;
            *canonical++ = (uint8_t)(cell == GM_NEW_DIGIT ? labels : cell);
        }
    }
}

void gm_minlex(gm_shape shape, const uint8_t *puzzle, uint8_t *canonical) {
    if (gm_side(shape) == 9)
        write_minlex((gm_shape){3, 3}, puzzle, canonical);
    else
        write_minlex(shape, puzzle, canonical);
}

/* Two transforms give the same form exactly when one is the other after an automorphism, so there
 * are as many automorphisms as ways to reach the canonical form. */
uint32_t gm_automorphisms(gm_shape shape, const uint8_t *grid) {
    return smallest_form(shape, grid).ways;
}
