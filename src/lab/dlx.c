/* A grid is a problem of exact cover. Each candidate is an option that covers its cell, and its
 * digit in each of its houses. The search always takes the item with the fewest options left. A
 * smaller group of distinct cells has secondary items, which need not be covered and so are never
 * taken. Links are indices: 0 heads the items, which come next, and then each option has its nodes
 * in a row: four in plain Sudoku. */
#include "lab/dlx.h"

#include <string.h>

#include "grid/rules/breaches.h"
#include "grid/validate.h"
#include "lab/network.h"

enum { PLAIN_NODES = 4 };

typedef struct node {
    uint32_t up, down;
    uint32_t item;
    uint16_t cell;
    uint8_t digit;
} node;

typedef struct item {
    uint32_t left, right, options;
    uint32_t padding; /* to a power of two, for quicker indexing */
} item;

/* The nodes of an option. */
typedef struct extent {
    uint32_t first, count;
} extent;

typedef struct dance {
    const gm_batch *batch;
    gm_units units;
    gm_result *result;
    uint8_t *first_solution, digits[GM_MAX_CELLS];
    uint32_t depth;
    gm_told told;
    gm_lab_network network; /* if there are rules */
    gm_arena arena;         /* of the next three */
    item *items;
    node *nodes;
    extent *extents; /* by node; NULL for plain Sudoku */
} dance;

/* The search is compiled twice: in plain Sudoku an option's nodes are found by arithmetic alone. */
#define SPECIALISED static inline __attribute__((always_inline))

SPECIALISED uint32_t nodes_in(const dance *in, uint32_t option, bool is_plain) {
    return is_plain ? PLAIN_NODES : in->extents[option].count;
}

/* Another node of this one's option: a different one for each of `places`, from 1. */
SPECIALISED uint32_t sibling(const dance *in, uint32_t of, uint32_t places, bool is_plain) {
    if (is_plain)
        return of ^ places; /* its nodes start at a multiple of four */
    extent option = in->extents[of];
    return of + places - (of + places < option.first + option.count ? 0 : option.count);
}

static inline void hide(node *nodes, item *items, uint32_t own) {
    const node *hidden = &nodes[own];
    nodes[hidden->up].down = hidden->down;
    nodes[hidden->down].up = hidden->up;
    items[hidden->item].options--;
}

static inline void unhide(node *nodes, item *items, uint32_t own) {
    const node *hidden = &nodes[own];
    nodes[hidden->up].down = nodes[hidden->down].up = own;
    items[hidden->item].options++;
}

SPECIALISED void cover(const dance *in, uint32_t index, bool is_plain) {
    node *nodes = in->nodes;
    item *items = in->items;
    items[items[index].left].right = items[index].right;
    items[items[index].right].left = items[index].left;
    for (uint32_t option = nodes[index].down; option != index; option = nodes[option].down)
        for (uint32_t i = 1; i < nodes_in(in, option, is_plain); i++)
            hide(nodes, items, sibling(in, option, i, is_plain));
}

SPECIALISED void uncover(const dance *in, uint32_t index, bool is_plain) {
    node *nodes = in->nodes;
    item *items = in->items;
    for (uint32_t option = nodes[index].up; option != index; option = nodes[option].up)
        for (uint32_t i = nodes_in(in, option, is_plain) - 1; i; i--)
            unhide(nodes, items, sibling(in, option, i, is_plain));
    items[items[index].left].right = items[items[index].right].left = index;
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

static bool explore_plain(dance *in);
static bool explore_variant(dance *in);

/* Returns whether the search should go on. If not, the links are left as they are. */
SPECIALISED bool explore(dance *in, bool is_plain) {
    const gm_options *options = in->batch->options;
    gm_result *result = in->result;
    uint32_t index = tightest_item(in);
    if (!index)
        return record(in);
    result->backtracks += !in->items[index].options;
    cover(in, index, is_plain);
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
        for (uint32_t i = 1; i < nodes_in(in, option, is_plain); i++)
            cover(in, in->nodes[sibling(in, option, i, is_plain)].item, is_plain);
        if (!(is_plain ? explore_plain(in) : explore_variant(in)))
            return false;
        for (uint32_t i = nodes_in(in, option, is_plain) - 1; i; i--)
            uncover(in, in->nodes[sibling(in, option, i, is_plain)].item, is_plain);
        in->depth -= is_guess;
    }
    uncover(in, index, is_plain);
    return true;
}

static bool explore_plain(dance *in) {
    return explore(in, true);
}

static bool explore_variant(dance *in) {
    return explore(in, false);
}

/* Makes room for at most `nodes` in options, and links the first `primary` items. Returns the first
 * node for an option, or 0 if memory ran out. */
static uint32_t link_items(dance *in, uint32_t primary, uint32_t items, size_t nodes) {
    uint32_t first = items - items % PLAIN_NODES + PLAIN_NODES;
    gm_failure failure = {0};
    gm_arena_clear(&in->arena);
    in->items = gm_allocate(&in->arena, first, sizeof(item), &failure);
    in->nodes = gm_allocate(&in->arena, first + nodes, sizeof(node), &failure);
    if (in->batch->rules)
        in->extents = gm_allocate(&in->arena, first + nodes, sizeof(extent), &failure);
    if (gm_has_failed(&failure))
        return 0;
    for (uint32_t index = 0; index <= items; index++) {
        in->items[index] = index > primary ? (item){.left = index, .right = index}
                                           : (item){index ? index - 1 : primary,
                                                    index < primary ? index + 1 : 0, .options = 0};
        in->nodes[index].up = in->nodes[index].down = index;
    }
    return first;
}

static inline void link_node(dance *in, uint32_t own, uint32_t index, uint32_t cell,
                             uint64_t digit) {
    node *nodes = in->nodes;
    uint32_t last = nodes[index].up;
    nodes[own] = (node){last, index, index, (uint16_t)cell, (uint8_t)(digit + 1)};
    nodes[last].down = own;
    nodes[index].up = own;
    in->items[index].options++;
}

/* These two return false if memory ran out. */

static bool link_plain(dance *in, const uint32_t *candidates) {
    uint32_t side = in->units.side, cells = in->units.cells, items = PLAIN_NODES * cells;
    uint32_t next = link_items(in, items, items, (size_t)items * side);
    for (uint32_t cell = 0; next && cell < cells; cell++) {
        FOR_EACH_BIT (digit, candidates[cell]) {
            link_node(in, next++, 1 + cell, cell, digit);
            for (size_t kind = 0; kind < 3; kind++)
                link_node(in, next++, 1 + cells + in->units.of[cell][kind] * side + (uint32_t)digit,
                          cell, digit);
        }
    }
    return next;
}

static bool link_variant(dance *in, const gm_rules *rules, const uint32_t *candidates) {
    const gm_lab_network *network = &in->network;
    if (!gm_make_lab_network(&in->network, in->units.shape, rules))
        return false;
    const uint32_t *first = network->conditions_of.first;
    uint32_t side = network->side, cells = network->cells;
    uint32_t next = link_items(in, cells + network->houses * side, cells + network->groups * side,
                               ((size_t)cells + first[cells]) * side);
    for (uint32_t cell = 0; next && cell < cells && !network->is_overfull; cell++) {
        FOR_EACH_BIT (digit, candidates[cell] & network->allowed[cell]) {
            extent option = {next, 1 + first[cell + 1] - first[cell]};
            link_node(in, next++, 1 + cell, cell, digit);
            FOR_EACH_LISTED (group, network->conditions_of, cell)
                link_node(in, next++, 1 + cells + *group * side + (uint32_t)digit, cell, digit);
            for (uint32_t own = option.first; own < next; own++)
                in->extents[own] = option;
        }
    }
    return next;
}

static bool solve(dance *in, size_t puzzle) {
    const gm_batch *batch = in->batch;
    uint64_t started = gm_now_ns();
    uint32_t candidates[GM_MAX_CELLS] = {0};
    gm_candidates_in(batch, puzzle, candidates);
    for (size_t cell = 0; cell < in->units.cells; cell++)
        in->digits[cell] = candidates[cell] && gm_is_single(candidates[cell])
                               ? gm_lowest_digit(candidates[cell])
                               : 0;
    const gm_rules *rules = batch->rules ? batch->rules[puzzle] : NULL;
    bool is_valid =
        rules ? !gm_breaks(rules, in->digits) : !gm_has_clash(in->units.shape, in->digits);
    *(in->result = &batch->results[puzzle]) = (gm_result){0};
    in->first_solution = memset(batch->solutions + puzzle * in->units.cells, 0, in->units.cells);
    in->depth = 0;
    in->told = (gm_told){0, 0};
    if (!(rules ? link_variant(in, rules, candidates) : link_plain(in, candidates)))
        return false;
    gm_conclude(in->result, batch->options,
                !is_valid || (rules ? explore_variant(in) : explore_plain(in)));
    in->result->status = is_valid ? in->result->status : GM_INVALID;
    in->result->time_ns = gm_now_ns() - started;
    return true;
}

gm_error gm_dlx_run_batch(const gm_batch *batch) {
    dance in = {.batch = batch};
    bool has_memory = true;
    gm_make_units(&in.units, gm_shape_in(batch->options));
    for (size_t i = 0; i < batch->count && has_memory && !gm_is_cancelled(batch->options); i++)
        has_memory = solve(&in, i);
    gm_free_lab_network(&in.network);
    gm_arena_free(&in.arena);
    if (!has_memory)
        return GM_ERROR_MEMORY;
    return gm_is_cancelled(batch->options) ? GM_ERROR_CANCELLED : GM_SUCCESS;
}
