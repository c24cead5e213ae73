/* A grid is a problem of exact cover. Each candidate is an option that covers four items: its cell,
 * and its digit in its row, its column and its box. The search always takes the item with the
 * fewest options left. Links are indices: 0 heads the items, which come next, and then each option
 * has four nodes in a row. */
#include "lab/dlx.h"

#include <stdlib.h>
#include <string.h>

#include "grid/units.h"
#include "grid/validate.h"

enum { ITEMS_AN_OPTION = 4 };

typedef struct node {
    uint32_t up, down;
    uint32_t item;
    uint16_t cell;
    uint8_t digit;
} node;

typedef struct item {
    uint32_t left, right, options;
} item;

typedef struct dance {
    const gm_batch *batch;
    gm_units units;
    gm_result *result;
    uint8_t *first_solution, digits[GM_MAX_CELLS];
    uint32_t depth;
    gm_told told;
    item items[ITEMS_AN_OPTION * GM_MAX_CELLS + 1];
    node nodes[];
} dance;

/* The node so many places after this one in its option, counted round. */
static uint32_t sibling(uint32_t of, uint32_t places) {
    return of - of % ITEMS_AN_OPTION + (of + places) % ITEMS_AN_OPTION;
}

static void cover(dance *in, uint32_t index) {
    const item *it = &in->items[index];
    in->items[it->left].right = it->right;
    in->items[it->right].left = it->left;
    for (uint32_t option = in->nodes[index].down; option != index;
         option = in->nodes[option].down) {
        for (uint32_t i = 1; i < ITEMS_AN_OPTION; i++) {
            const node *hidden = &in->nodes[sibling(option, i)];
            in->nodes[hidden->up].down = hidden->down;
            in->nodes[hidden->down].up = hidden->up;
            in->items[hidden->item].options--;
        }
    }
}

static void uncover(dance *in, uint32_t index) {
    for (uint32_t option = in->nodes[index].up; option != index; option = in->nodes[option].up) {
        for (uint32_t i = ITEMS_AN_OPTION - 1; i; i--) {
            uint32_t own = sibling(option, i);
            const node *hidden = &in->nodes[own];
            in->nodes[hidden->up].down = in->nodes[hidden->down].up = own;
            in->items[hidden->item].options++;
        }
    }
    in->items[in->items[index].left].right = in->items[in->items[index].right].left = index;
}

static uint32_t tightest_item(const dance *in) {
    uint32_t best = in->items[0].right;
    for (uint32_t index = best; index && in->items[best].options > 1;
         index = in->items[index].right)
        best = in->items[index].options < in->items[best].options ? index : best;
    return best;
}

static bool record(dance *in) {
    if (!in->result->solutions++)
        memcpy(in->first_solution, in->digits, in->units.cells);
    return !(in->batch->receive && in->batch->receive(in->batch->context, in->digits)) &&
           in->result->solutions != in->batch->options->limit;
}

/* Returns whether the search should go on. If not, the links are left as they are. */
static bool explore(dance *in) {
    const gm_options *options = in->batch->options;
    gm_result *result = in->result;
    uint32_t index = tightest_item(in);
    if (!index)
        return record(in);
    result->backtracks += !in->items[index].options;
    cover(in, index);
    for (uint32_t option = in->nodes[index].down; option != index;
         option = in->nodes[option].down) {
        bool is_guess = in->nodes[option].down != index;
        if (is_guess && (result->guesses == options->max_guesses || gm_is_cancelled(options)))
            return false;
        result->guesses += is_guess;
        result->propagations++;
        result->depth += (in->depth += is_guess) > result->depth;
        gm_tell_search(options, result, &in->told);
        in->digits[in->nodes[option].cell] = in->nodes[option].digit;
        for (uint32_t i = 1; i < ITEMS_AN_OPTION; i++)
            cover(in, in->nodes[sibling(option, i)].item);
        if (!explore(in))
            return false;
        for (uint32_t i = ITEMS_AN_OPTION - 1; i; i--)
            uncover(in, in->nodes[sibling(option, i)].item);
        in->depth -= is_guess;
    }
    uncover(in, index);
    return true;
}

static void link_options(dance *in, const uint32_t *candidates) {
    uint32_t cells = in->units.cells, items = ITEMS_AN_OPTION * cells,
             next = items + ITEMS_AN_OPTION;
    for (uint32_t index = 0; index <= items; index++) {
        in->items[index] = (item){index ? index - 1 : items, index < items ? index + 1 : 0, 0};
        in->nodes[index].up = in->nodes[index].down = index;
    }
    for (uint32_t cell = 0; cell < cells; cell++) {
        FOR_EACH_BIT (digit, candidates[cell]) {
            for (uint32_t i = 0; i < ITEMS_AN_OPTION; i++, next++) {
                uint32_t index =
                    1 + (i ? cells + in->units.of[cell][i - 1] * in->units.side + (uint32_t)digit
                           : cell);
                in->nodes[next] =
                    (node){in->nodes[index].up, index, index, (uint16_t)cell, (uint8_t)(digit + 1)};
                in->nodes[in->nodes[index].up].down = next;
                in->nodes[index].up = next;
                in->items[index].options++;
            }
        }
    }
}

static void solve(dance *in, size_t puzzle) {
    const gm_batch *batch = in->batch;
    uint64_t started = gm_now_ns();
    uint32_t candidates[GM_MAX_CELLS] = {0};
    gm_candidates_in(batch, puzzle, candidates);
    for (size_t cell = 0; cell < in->units.cells; cell++)
        in->digits[cell] = candidates[cell] && gm_is_single(candidates[cell])
                               ? gm_lowest_digit(candidates[cell])
                               : 0;
    bool is_valid = !gm_has_clash(in->units.shape, in->digits);
    *(in->result = &batch->results[puzzle]) = (gm_result){0};
    in->first_solution = memset(batch->solutions + puzzle * in->units.cells, 0, in->units.cells);
    in->depth = 0;
    in->told = (gm_told){0, 0};
    link_options(in, candidates);
    gm_conclude(in->result, batch->options, !is_valid || explore(in));
    in->result->status = is_valid ? in->result->status : GM_INVALID;
    in->result->time_ns = gm_now_ns() - started;
}

gm_error gm_dlx_run_batch(const gm_batch *batch) {
    gm_shape shape = gm_shape_in(batch->options);
    size_t nodes = ITEMS_AN_OPTION * ((size_t)gm_cells(shape) * (gm_side(shape) + 1) + 1);
    dance *in = malloc(sizeof *in + nodes * sizeof(node));
    if (!in)
        return GM_ERROR_MEMORY;
    in->batch = batch;
    gm_make_units(&in->units, shape);
    for (size_t i = 0; i < batch->count && !gm_is_cancelled(batch->options); i++)
        solve(in, i);
    free(in);
    return gm_is_cancelled(batch->options) ? GM_ERROR_CANCELLED : GM_SUCCESS;
}
