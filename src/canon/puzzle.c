/* The canonical form of a grid with blanks.
 *
 * Forms compare in reading order, so the form is built a row at a time, and only the choices that
 * give the smallest next row are followed. A `draft` is one set of such choices: the rows taken so
 * far, an order of the columns, and the labels of the digits that have appeared.
 *
 * Trying all 1,296 orders of a 9x9's columns would be slow, so a draft decides no more than it
 * must. Columns that have been blank in all its rows are `loose`: any order of them gives the same
 * rows. A blank is smallest, so they are the first of their stack. Likewise the stacks that have
 * been blank so far are loose, and come first. A step has two halves:
 *
 *   - Offering. Each row that may come next is made as small as it can be, by sorting its cells in
 *     the loose columns and then its loose stacks. Digits with no label yet all look alike here.
 *     This yields only the row's value, as most rows lose. Those that give the smallest value of
 *     all the drafts become the `leaders` at this depth.
 *
 *   - Settling. A leader's columns are put in the order that gives that value, and its new digits
 *     are labelled. Where two loose columns both hold new digits, or two loose stacks look alike,
 *     either may go first. The labels differ then, and later rows will tell; so the draft splits.
 *
 * All the drafts offer a row before any is taken a row further, so little is spent on a draft that
 * a rival is about to beat. There can be very many leaders, though. When their list is full they
 * are taken further at once, which costs time if they are beaten later but changes no result.
 *
 * A draft that reaches the last row stands for every order of what is still loose. Summing those
 * over the drafts gives the number of ways to reach the form.
 */
#include <string.h>

#include "canon/form.h"

enum { BOX = GM_FORM_BOX, SIDE = GM_FORM_SIDE };

/* Ordinary puzzles seldom have more at any depth, and the lists take only 9 KiB of stack. */
enum { MOST_LEADERS = 32 };

typedef struct stack {
    uint8_t column[BOX];
    uint8_t loose; /* how many of its first columns are */
} stack;

typedef struct draft {
    stack stacks[BOX];
    uint8_t loose_stacks;
    uint8_t label[SIDE + 1], labels; /* by digit, and how many are given */
    uint8_t last_row;
    uint8_t row_orders; /* how many it stands for, by swapping empty rows: at most 6^3 */
    uint32_t used_rows;
} draft;

typedef struct search {
    const gm_rows *rows;
    gm_form *best;
    unsigned leader_count[SIDE];
    draft (*leaders)[MOST_LEADERS]; /* by depth; their last row is not yet settled */
} search;

static void advance_leaders(search *in, unsigned depth);
static void advance(search *in, draft *it, unsigned depth);

static inline void sort_two(unsigned *items) {
    unsigned a = items[0], b = items[1];
    items[0] = a < b ? a : b;
    items[1] = a < b ? b : a;
}

/* Sorts the first `count` items, of at most three. */
static inline void sort_first(unsigned *items, unsigned count) {
    if (count >= 2)
        sort_two(items);
    if (count == 3) {
        sort_two(items + 1);
        sort_two(items);
    }
}

/* The smallest that a row's cells in one stack can be, packed like a row. */
GM_FOR_SHAPE unsigned smallest_stack(gm_shape shape, const draft *it, unsigned index,
                                     const uint8_t *row) {
    unsigned cells[BOX] = {0}, packed = 0;
    for (unsigned i = 0; i < shape.box_cols; i++)
        cells[i] = it->label[row[it->stacks[index].column[i]]];
    sort_first(cells, it->stacks[index].loose);
    for (unsigned i = 0; i < shape.box_cols; i++)
        packed = packed << 4 | cells[i];
    return packed;
}

/* A board has as many stacks as a box has rows. */
GM_FOR_SHAPE gm_form_row smallest_row(gm_shape shape, const draft *it, const uint8_t *row) {
    unsigned stacks[BOX] = {0};
    gm_form_row packed = 0;
    for (unsigned i = 0; i < shape.box_rows; i++)
        stacks[i] = smallest_stack(shape, it, i, row);
    sort_first(stacks, it->loose_stacks);
    for (unsigned i = 0; i < shape.box_rows; i++)
        packed = packed << 4 * shape.box_cols | stacks[i];
    return packed;
}

/* Makes a leader of the draft with each of these rows added. */
GM_FOR_SHAPE void add_leaders(gm_shape shape, search *in, const draft *it, unsigned depth,
                              unsigned rows) {
    while (rows) {
        if (in->leader_count[depth] == MOST_LEADERS)
            advance_leaders(in, depth);
        unsigned row = gm_lowest_bit(rows);
        draft *next = &in->leaders[depth][in->leader_count[depth]++];
        *next = *it;
        next->last_row = (uint8_t)row;
        next->used_rows |= 1U << row;
        if (!in->best->row[depth]) { /* Empty rows of one band lead to the same forms. */
            next->row_orders *= (uint8_t)__builtin_popcount(rows & gm_band_of(shape, row));
            rows &= ~gm_band_of(shape, row);
        }
        rows &= ~(1U << row);
    }
}

GM_FOR_SHAPE void offer_rows(gm_shape shape, search *in, const draft *it, unsigned depth,
                             unsigned rows) {
    gm_form_row least = GM_NO_ROW;
    unsigned smallest_rows = 0;
    for (; rows; rows &= rows - 1) {
        unsigned row = gm_lowest_bit(rows);
        gm_form_row cells = smallest_row(shape, it, in->rows->digit[row]);
        smallest_rows = (cells < least ? 0 : smallest_rows) | (unsigned)(cells <= least) << row;
        least = cells < least ? cells : least;
    }
    /* A smaller row beats the leaders at this depth, and all that came of earlier ones. */
    if (least < in->best->row[depth])
        for (unsigned later = depth; later < SIDE && in->best->row[later] != GM_NO_ROW; later++)
            in->leader_count[later] = 0;
    if (gm_offer_row(in->best, depth, least))
        add_leaders(shape, in, it, depth, smallest_rows);
}

static inline void swap_stacks(draft *it, unsigned a, unsigned b) {
    stack one = it->stacks[a];
    it->stacks[a] = it->stacks[b];
    it->stacks[b] = one;
}

static inline void swap_columns(stack *it, unsigned a, unsigned b) {
    uint8_t one = it->column[a];
    it->column[a] = it->column[b];
    it->column[b] = one;
}

/* The `count` cells from `place` on of a row of the best form. */
GM_FOR_SHAPE unsigned best_cells(gm_shape shape, const search *in, unsigned depth, unsigned place,
                                 unsigned count) {
    return (unsigned)(in->best->row[depth] >> 4 * (gm_side(shape) - place - count)) &
           ((1U << 4 * count) - 1);
}

/* Gives the last loose place to a stack that fits the best row there, until that row is blank.
 * If several fit, `it` takes one, and a copy is advanced with each of the others. */
GM_FOR_SHAPE void settle_stacks(gm_shape shape, search *in, draft *it, unsigned depth) {
    const uint8_t *row = in->rows->digit[it->last_row];
    while (it->loose_stacks) {
        unsigned last = it->loose_stacks - 1U, fits = 0;
        unsigned wanted = best_cells(shape, in, depth, last * shape.box_cols, shape.box_cols);
        if (!wanted)
            return;
        for (unsigned i = 0; i <= last; i++)
            fits |= (unsigned)(smallest_stack(shape, it, i, row) == wanted) << i;
        it->loose_stacks--;
        for (; fits & (fits - 1); fits &= fits - 1) {
            draft copy = *it;
            swap_stacks(&copy, last, gm_lowest_bit(fits));
            advance(in, &copy, depth);
        }
        swap_stacks(it, last, gm_lowest_bit(fits));
    }
}

/* The same for the loose columns of one stack. */
GM_FOR_SHAPE void settle_columns(gm_shape shape, search *in, draft *it, unsigned depth,
                                 unsigned index) {
    const uint8_t *row = in->rows->digit[it->last_row];
    for (stack *own = &it->stacks[index]; own->loose;) {
        unsigned last = own->loose - 1U, fits = 0;
        unsigned wanted = best_cells(shape, in, depth, index * shape.box_cols + last, 1);
        if (!wanted)
            return;
        for (unsigned i = 0; i < shape.box_cols; i++)
            fits |= (unsigned)(it->label[row[own->column[i]]] == wanted) << i;
        fits &= (1U << own->loose) - 1;
        own->loose--;
        for (; fits & (fits - 1); fits &= fits - 1) {
            draft copy = *it;
            swap_columns(&copy.stacks[index], last, gm_lowest_bit(fits));
            advance(in, &copy, depth);
        }
        swap_columns(own, last, gm_lowest_bit(fits));
    }
}

GM_FOR_SHAPE void label_new_digits(gm_shape shape, draft *it, const uint8_t *row) {
    unsigned labels = it->labels;
    for (unsigned index = 0; index < shape.box_rows; index++) {
        for (unsigned i = 0; i < shape.box_cols; i++) {
            uint8_t *label = &it->label[row[it->stacks[index].column[i]]];
            unsigned is_new = *label == GM_NEW_DIGIT; /* as a factor: a branch is hard to predict */
            labels += is_new;
            *label -= (uint8_t)(is_new * (GM_NEW_DIGIT - labels));
        }
    }
    it->labels = (uint8_t)labels;
}

static uint32_t ways_of(const draft *it) {
    static const uint8_t factorial[BOX + 1] = {1, 1, 2, 6};
    uint32_t ways = (uint32_t)it->row_orders * factorial[it->loose_stacks];
    for (unsigned i = 0; i < BOX; i++)
        ways *= factorial[it->stacks[i].loose];
    return ways;
}

GM_FOR_SHAPE void advance_as(gm_shape shape, search *in, draft *it, unsigned depth) {
    settle_stacks(shape, in, it, depth);
    for (unsigned index = 0; index < shape.box_rows; index++)
        settle_columns(shape, in, it, depth, index);
    if (it->labels < gm_side(shape))
        label_new_digits(shape, it, in->rows->digit[it->last_row]);
    if (depth + 1 < gm_side(shape))
        offer_rows(shape, in, it, depth + 1, gm_next_rows(shape, it->used_rows, it->last_row));
    else
        in->best->ways += ways_of(it);
}

/* Settles what is not yet settled of a leader's last row, and offers the rows that may follow. */
static void advance(search *in, draft *it, unsigned depth) {
    if (gm_side(in->rows->shape) == 9)
        advance_as((gm_shape){3, 3}, in, it, depth);
    else
        advance_as(in->rows->shape, in, it, depth);
}

static void advance_leaders(search *in, unsigned depth) {
    for (unsigned i = 0; i < in->leader_count[depth]; i++)
        advance(in, &in->leaders[depth][i], depth);
    in->leader_count[depth] = 0;
}

GM_FOR_SHAPE void search_as(gm_shape shape, search *in) {
    draft empty = {.loose_stacks = shape.box_rows, .row_orders = 1};
    memset(empty.label + 1, GM_NEW_DIGIT, SIDE);
    for (unsigned index = 0; index < shape.box_rows; index++) {
        empty.stacks[index].loose = shape.box_cols;
        for (unsigned i = 0; i < shape.box_cols; i++)
            empty.stacks[index].column[i] = (uint8_t)(index * shape.box_cols + i);
    }
    offer_rows(shape, in, &empty, 0, gm_first_rows(shape));
    for (unsigned depth = 0; depth < gm_side(shape); depth++)
        advance_leaders(in, depth);
}

void gm_search_puzzle(const gm_rows *rows, gm_form *best) {
    draft leaders[SIDE][MOST_LEADERS];
    search in = {.rows = rows, .best = best, .leaders = leaders};
    if (gm_side(rows->shape) == 9)
        search_as((gm_shape){3, 3}, &in);
    else
        search_as(rows->shape, &in);
}
