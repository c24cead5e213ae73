#include <string.h>

#include "api/arguments.h"
#include "api/stack.h"
#include "canon/minlex.h"
#include "generate/generate.h"
#include "grid/validate.h"
#include "solver/solve.h"

/* The first release's struct ended here. */
#define SMALLEST_ORDER (offsetof(gm_order, reserved) + sizeof(uint32_t))

enum { OWN_STACK_BYTES = 64 << 10 };

static bool has_stack(const gm_options *options) {
    return gm_stack_left() >=
           gm_solving_stack_bytes(&(gm_batch){.options = options}) + OWN_STACK_BYTES;
}

static bool adopt_order(const gm_order *given, gm_shape shape, gm_order *order) {
    *order = (gm_order)GM_ORDER_INIT;
    if (given && (given->size < SMALLEST_ORDER || given->size > sizeof *order))
        return false;
    if (given)
        memcpy(order, given, given->size);
    return order->symmetry <= GM_SYMMETRY_FULL && order->max_clues <= gm_cells(shape) &&
           order->min_clues <= (order->max_clues ? order->max_clues : gm_cells(shape)) &&
           order->min_rating <= order->max_rating && (!order->max_rating || gm_side(shape) == 9);
}

gm_error gm_generate(const gm_options *options, const gm_order *order, const uint64_t *ids,
                     size_t count, uint8_t *puzzles, uint8_t *solutions, size_t *made) {
    gm_options complete;
    gm_order whole;
    size_t unused;
    if (!gm_adopt_options(options, &complete) ||
        !adopt_order(order, gm_shape_in(&complete), &whole) ||
        (count && (!ids || !puzzles || !solutions)))
        return GM_ERROR_ARGUMENT;
    if (!has_stack(&complete))
        return GM_ERROR_STACK;
    return gm_generate_puzzles(&complete, &whole, ids, count, puzzles, solutions,
                               made ? made : &unused);
}

gm_error gm_minimize(const gm_options *options, gm_symmetry symmetry, size_t count,
                     uint8_t *puzzles) {
    gm_options complete;
    if (!gm_adopt_options(options, &complete) || (unsigned)symmetry > GM_SYMMETRY_FULL ||
        !gm_grids_in_range(gm_shape_in(&complete), puzzles, count))
        return GM_ERROR_ARGUMENT;
    return has_stack(&complete) ? gm_minimize_puzzles(&complete, symmetry, count, puzzles)
                                : GM_ERROR_STACK;
}

gm_error gm_canonical(const gm_options *options, const uint8_t *puzzle, uint8_t *canonical) {
    gm_options complete;
    if (!gm_adopt_options(options, &complete) || !canonical ||
        !gm_grids_in_range(gm_shape_in(&complete), puzzle, 1))
        return GM_ERROR_ARGUMENT;
    if (!gm_has_minlex(gm_shape_in(&complete)))
        return GM_ERROR_SIZE;
    if (gm_has_clash(gm_shape_in(&complete), puzzle))
        return GM_ERROR_CLASH;
    gm_minlex(gm_shape_in(&complete), puzzle, canonical);
    return GM_SUCCESS;
}
