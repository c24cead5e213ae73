#include "encode/conditions.h"

void gm_each_condition_of(const gm_puzzle *puzzle, gm_condition_fn *visit, void *context) {
    gm_shape shape = puzzle->board->shape;
    int32_t any = (1 << gm_side(shape)) - 1;
    for (unsigned cell = 0; cell < gm_cells(shape); cell++) {
        int32_t digits = puzzle->marks         ? puzzle->marks[cell]
                         : puzzle->cells[cell] ? 1 << (puzzle->cells[cell] - 1)
                                               : any;
        if (digits != any)
            visit(context,
                  &(gm_condition){GM_ALLOWED, digits, 1, .cells = &(uint16_t){(uint16_t)cell}});
    }
    gm_rule none;
    gm_each_condition(puzzle->rules ? puzzle->rules : &(gm_rules){shape, .rule = &none}, visit,
                      context);
}
