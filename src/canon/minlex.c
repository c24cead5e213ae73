/* The form is built a row at a time, following only the choices that give the smallest next row.
 * Columns that have been blank so far are left in no order, and so are stacks; a choice among them
 * is made only when a clue forces it, and is a real choice only between digits with no label yet.
 */
#include "canon/minlex.h"

#include <string.h>

enum { MOST = 3, SIDE = MOST * MOST, UNLABELLED = 15 };

typedef struct stack {
    uint8_t column[MOST];
    uint8_t unordered; /* how many of its first columns have been blank so far */
} stack;

typedef struct choices {
    stack stacks[MOST];
    uint8_t label[SIDE + 1], labels;
    uint8_t band;
    uint16_t used_rows;
} choices;

typedef struct search {
    unsigned height, width, side; /* of a box; there are `height` stacks */
    uint8_t grid[2 * SIDE][SIDE]; /* and its transpose */
    uint64_t best[SIDE];          /* by row, four bits a cell */
} search;

#define INLINE static inline __attribute__((always_inline))

/* Sorts up to three numbers. */
INLINE void sort(unsigned *items, unsigned count) {
    static const uint8_t network[] = {0, 1, 0};
    for (unsigned i = 0; i < (count == 3 ? 3 : count == 2); i++) {
        unsigned *pair = items + network[i], low = pair[0] < pair[1] ? pair[0] : pair[1];
        pair[1] += pair[0] - low;
        pair[0] = low;
    }
}

/* Orders what it may of a stack for this row. Returns the stack's cells. */
INLINE unsigned arrange_stack(stack *it, const uint8_t *label, const uint8_t *row, unsigned width) {
    unsigned cells[MOST], key = 0;
    for (unsigned i = 0; i < width; i++) /* an ordered column outranks all before it */
        cells[i] = (i < it->unordered ? 0 : i << 8) | (unsigned)label[row[it->column[i]]] << 4 |
                   it->column[i];
    sort(cells, width);
    for (unsigned i = 0; i < width; i++) {
        it->column[i] = cells[i] & 15;
        key = key << 4 | (cells[i] >> 4 & 15);
    }
    return key;
}

/* The smallest that a row can be, and the order of columns that makes it so. */
INLINE uint64_t arrange_as(const choices *so_far, const uint8_t *row, stack *order, unsigned stacks,
                           unsigned width) {
    stack arranged[MOST];
    unsigned keys[MOST];
    uint64_t key = 0;
    for (unsigned i = 0; i < stacks; i++) {
        arranged[i] = so_far->stacks[i];
        keys[i] = (arranged[i].unordered == width ? 0 : i << 16) |
                  arrange_stack(&arranged[i], so_far->label, row, width) << 2 | i;
    }
    sort(keys, stacks);
    for (unsigned i = 0; i < stacks; i++) {
        order[i] = arranged[keys[i] & 3];
        key = key << 4 * width | (keys[i] >> 2 & 0xfff);
    }
    return key;
}

static uint64_t arrange(const search *in, const choices *so_far, unsigned row, stack *order) {
    return in->side == SIDE ? arrange_as(so_far, in->grid[row], order, MOST, MOST)
                            : arrange_as(so_far, in->grid[row], order, in->height, in->width);
}

static void choose_row(search *in, const choices *so_far, unsigned depth);

typedef struct placing {
    const uint8_t *row;
    unsigned depth;
    uint64_t key;
} placing;

static unsigned stack_key(const search *in, const placing *it, unsigned index) {
    return (unsigned)(it->key >> 4 * in->width * (in->height - 1 - index)) &
           ((1U << 4 * in->width) - 1);
}

static void place_stack(search *in, const placing *it, const choices *so_far, unsigned index);

/* Labels a stack's digits from `at` on, in each order that gives the same row. */
static void place_columns(search *in, const placing *it, choices now, unsigned index, unsigned at,
                          unsigned unordered) {
    uint8_t *column = now.stacks[index].column;
    for (; at < in->width; at++) {
        if (now.label[it->row[column[at]]] != UNLABELLED)
            continue;
        for (unsigned other = at + 1; other < unordered; other++) {
            choices swapped = now;
            swapped.stacks[index].column[at] = column[other];
            swapped.stacks[index].column[other] = column[at];
            swapped.label[it->row[column[other]]] = ++swapped.labels;
            place_columns(in, it, swapped, index, at + 1, unordered);
        }
        now.label[it->row[column[at]]] = ++now.labels;
    }
    while (now.stacks[index].unordered && it->row[column[now.stacks[index].unordered - 1]])
        now.stacks[index].unordered--;
    place_stack(in, it, &now, index + 1);
}

/* Fills the place `index` with each stack that looks the same in this row. */
static void place_stack(search *in, const placing *it, const choices *so_far, unsigned index) {
    while (index < in->height && !stack_key(in, it, index))
        index++;
    if (index == in->height) {
        choose_row(in, so_far, it->depth + 1);
        return;
    }
    unsigned other = index;
    do {
        choices swapped = *so_far;
        swapped.stacks[index] = so_far->stacks[other];
        swapped.stacks[other] = so_far->stacks[index];
        place_columns(in, it, swapped, index, 0, swapped.stacks[index].unordered);
    } while (++other < in->height && so_far->stacks[other].unordered == in->width &&
             stack_key(in, it, other) == stack_key(in, it, index));
}

/* A bit for each row of `grid` that may come next. */
static unsigned next_rows(const search *in, const choices *so_far, unsigned depth) {
    unsigned all = (1U << in->side) - 1,
             turned = so_far->band * in->height >= in->side ? in->side : 0;
    if (!depth)
        return in->height == in->width ? all | all << in->side : all;
    unsigned unused = (all & ~(unsigned)so_far->used_rows) << turned;
    return depth % in->height ? unused & ((1U << in->height) - 1) << so_far->band * in->height
                              : unused;
}

static void choose_row(search *in, const choices *so_far, unsigned depth) {
    uint64_t keys[2 * SIDE], least = UINT64_MAX;
    stack orders[2 * SIDE][MOST];
    unsigned rows = depth < in->side ? next_rows(in, so_far, depth) : 0;
    for (unsigned left = rows; left; left &= left - 1) {
        unsigned row = (unsigned)__builtin_ctz(left);
        keys[row] = arrange(in, so_far, row, orders[row]);
        least = keys[row] < least ? keys[row] : least;
    }
    if (!rows || least > in->best[depth])
        return;
    if (least < in->best[depth]) {
        memset(in->best + depth, 0xff, (SIDE - depth) * sizeof *in->best);
        in->best[depth] = least;
    }
    for (unsigned left = rows, last_band = UINT8_MAX; left; left &= left - 1) {
        unsigned row = (unsigned)__builtin_ctz(left), band = row / in->height;
        /* Two empty rows of one band lead to the same forms. */
        if (keys[row] != least || (!least && band == last_band))
            continue;
        choices next = *so_far;
        memcpy(next.stacks, orders[row], in->height * sizeof(stack));
        next.band = (uint8_t)(last_band = band);
        next.used_rows |= (uint16_t)(1U << (row < in->side ? row : row - in->side));
        place_stack(in, &(placing){in->grid[row], depth, least}, &next, 0);
    }
}

void gm_minlex(gm_shape shape, const uint8_t *puzzle, uint8_t *canonical) {
    search in = {.height = shape.box_rows, .width = shape.box_cols, .side = gm_side(shape)};
    choices start = {.labels = 0};
    for (unsigned i = 0; i < in.height; i++)
        for (stack *it = &start.stacks[i]; it->unordered < in.width; it->unordered++)
            it->column[it->unordered] = (uint8_t)(i * in.width + it->unordered);
    for (unsigned row = 0; row < in.side; row++) {
        start.label[row + 1] = UNLABELLED;
        for (unsigned column = 0; column < in.side; column++)
            in.grid[row][column] = in.grid[in.side + column][row] = *puzzle++;
    }
    memset(in.best, 0xff, sizeof in.best);
    choose_row(&in, &start, 0);
    for (unsigned row = 0, labels = 0; row < in.side; row++) {
        for (unsigned column = in.side; column--;) {
            unsigned label = in.best[row] >> 4 * column & 15;
            *canonical++ = (uint8_t)(label == UNLABELLED ? ++labels : label);
        }
    }
}
