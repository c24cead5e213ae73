#include "api/generate.h"

#include <string.h>

#include "api/arguments.h"
#include "api/variants.h"
#include "generate/generate.h"
#include "generate/pattern.h"
#include "solver/solve.h"
#include "threads/parallel.h"
#include "threads/stack.h"

/* The first release's struct ended here. */
#define SMALLEST_ORDER (offsetof(gm_order, reserved) + sizeof(uint32_t))

enum { OWN_STACK_BYTES = 64 << 10 };

static bool has_stack(const gm_options *options) {
    return gm_stack_left() >=
           gm_solving_stack_bytes(&(gm_batch){.options = options, .count = SIZE_MAX}) +
               OWN_STACK_BYTES;
}

static bool adopt_order(const gm_order *given, gm_shape shape, gm_order *order) {
    *order = (gm_order)GM_ORDER_INIT;
    if (given && (given->size < SMALLEST_ORDER || given->size > sizeof *order))
        return false;
    if (given)
        memcpy(order, given, given->size);
    if (order->pattern &&
        (order->symmetry || order->min_clues || order->max_clues || gm_side(shape) > 9))
        return false;
    return order->symmetry <= GM_SYMMETRY_FULL && order->max_clues <= gm_cells(shape) &&
           order->min_clues <= (order->max_clues ? order->max_clues : gm_cells(shape)) &&
           order->min_rating <= order->max_rating && (!order->max_rating || gm_side(shape) == 9);
}

typedef struct whole {
    gm_options options;
    gm_order order;
    const uint64_t *ids;
    uint8_t *puzzles, *solutions;
    gm_rating *ratings;
    size_t made; /* up to the first that failed */
} whole;

static size_t grain_for(const gm_options *options) {
    return gm_side(gm_shape_in(options)) > 9 ? 1 : 1024;
}

static gm_error generate_slice(void *context, size_t first, size_t count) {
    whole *all = context;
    size_t offset = first * gm_cells(gm_shape_in(&all->options)), made;
    gm_error error = gm_generate_puzzles(&all->options, &all->order, all->ids + first, count,
                                         all->puzzles + offset, all->solutions + offset,
                                         all->ratings ? all->ratings + first : NULL, &made);
    if (error)
        gm_lower_to(&all->made, first + made);
    return error;
}

static gm_error minimize_slice(void *context, size_t first, size_t count) {
    const whole *all = context;
    return gm_thin_puzzles(&all->options, (gm_symmetry)all->order.symmetry, count,
                           all->puzzles + first * gm_cells(gm_shape_in(&all->options)));
}

gm_error gm_generate_rated(const gm_options *options, const gm_order *order, const uint64_t *ids,
                           size_t count, uint8_t *puzzles, uint8_t *solutions, gm_rating *ratings,
                           char *rules, size_t *made) {
    whole all = {
        .ids = ids, .puzzles = puzzles, .solutions = solutions, .ratings = ratings, .made = count};
    if (made)
        *made = 0;
    if (!gm_adopt_ruled_options(options, &all.options) ||
        !adopt_order(order, gm_shape_in(&all.options), &all.order) ||
        (count && (!ids || !puzzles || !solutions)))
        return GM_ERROR_ARGUMENT;
    if (gm_has_rules(&all.options))
        return gm_make_variants(&all.options, &all.order, ids, count, puzzles, solutions, rules,
                                made);
    if (rules)
        return GM_ERROR_ARGUMENT;
    if (all.order.pattern && gm_flaw_of_pattern(gm_shape_in(&all.options), all.order.pattern))
        return GM_ERROR_OUT_OF_REACH;
    if (!has_stack(&all.options))
        return GM_ERROR_STACK;
    gm_error error = gm_in_parallel(
        &all.options, count, all.order.pattern ? 1 : grain_for(&all.options), generate_slice, &all);
    if (made)
        *made = all.made;
    return error;
}

gm_error gm_generate(const gm_options *options, const gm_order *order, const uint64_t *ids,
                     size_t count, uint8_t *puzzles, uint8_t *solutions, size_t *made) {
    return gm_generate_rated(options, order, ids, count, puzzles, solutions, NULL, NULL, made);
}

gm_error gm_generate_variants(const gm_options *options, const gm_order *order, const uint64_t *ids,
                              size_t count, uint8_t *puzzles, uint8_t *solutions, char *rules,
                              size_t *made) {
    return rules ? gm_generate_rated(options, order, ids, count, puzzles, solutions, NULL, rules,
                                     made)
                 : GM_ERROR_ARGUMENT;
}

gm_error gm_minimize(const gm_options *options, gm_symmetry symmetry, size_t count,
                     uint8_t *puzzles) {
    whole all = {.order.symmetry = symmetry, .puzzles = puzzles};
    if (!gm_adopt_ruled_options(options, &all.options) || (unsigned)symmetry > GM_SYMMETRY_FULL ||
        !gm_grids_in_range(gm_shape_in(&all.options), puzzles, count))
        return GM_ERROR_ARGUMENT;
    if (gm_has_rules(&all.options))
        return gm_minimize_variants(&(gm_batch){&all.options, .count = count}, symmetry, puzzles);
    return has_stack(&all.options)
               ? gm_in_parallel(&all.options, count, grain_for(&all.options), minimize_slice, &all)
               : GM_ERROR_STACK;
}
