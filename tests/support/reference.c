#include "support/reference.h"

#include <string.h>

static unsigned box_at(gm_shape shape, unsigned cell) {
    unsigned side = gm_side(shape);
    return cell / side / shape.box_rows * (side / shape.box_cols) + cell % side / shape.box_cols;
}

bool reference_has_clash(gm_shape shape, const uint8_t *grid) {
    unsigned side = gm_side(shape);
    for (unsigned a = 0; a < side * side; a++)
        for (unsigned b = 0; b < a && grid[a]; b++)
            if (grid[a] == grid[b] && (a / side == b / side || a % side == b % side ||
                                       box_at(shape, a) == box_at(shape, b)))
                return true;
    return false;
}

bool reference_is_solution(gm_shape shape, const uint8_t *puzzle, const uint8_t *solution) {
    for (unsigned i = 0; i < gm_cells(shape); i++)
        if (!solution[i] || solution[i] > gm_side(shape) || (puzzle[i] && puzzle[i] != solution[i]))
            return false;
    return !reference_has_clash(shape, solution);
}

/* Backtracking over the exact-cover problem: the emptiest cell, or digit of a unit, goes first. */
typedef struct search {
    unsigned side;
    uint8_t grid[GM_MAX_CELLS], units[GM_MAX_CELLS][3];
    uint32_t used[3 * GM_MAX_SIDE];
    uint64_t found, limit;
    gm_random *random; /* optional: shuffles the order of digits */
} search;

static void toggle(search *s, unsigned cell, unsigned digit) {
    s->grid[cell] = s->grid[cell] ? 0 : (uint8_t)(digit + 1);
    for (size_t i = 0; i < 3; i++)
        s->used[s->units[cell][i]] ^= 1U << digit;
}

static uint32_t free_digits(const search *s, unsigned cell) {
    const uint8_t *unit = s->units[cell];
    uint32_t used = s->used[unit[0]] | s->used[unit[1]] | s->used[unit[2]];
    return s->grid[cell] ? 0 : ~used & ((1U << s->side) - 1);
}

typedef struct choice {
    unsigned count, cell[GM_MAX_SIDE], digit[GM_MAX_SIDE];
} choice;

static void add_move(choice *moves, unsigned cell, unsigned digit) {
    moves->cell[moves->count] = cell;
    moves->digit[moves->count++] = digit;
}

/* Replaces the moves by a digit's places in a unit, if there is at most one. */
static void prefer_forced_place(const search *s, choice *moves) {
    uint32_t once[3 * GM_MAX_SIDE] = {0}, twice[3 * GM_MAX_SIDE] = {0};
    for (unsigned cell = 0; cell < s->side * s->side; cell++) {
        uint32_t digits = free_digits(s, cell);
        for (size_t i = 0; i < 3; i++) {
            twice[s->units[cell][i]] |= once[s->units[cell][i]] & digits;
            once[s->units[cell][i]] |= digits;
        }
    }
    for (unsigned unit = 0; unit < 3 * s->side; unit++) {
        uint32_t rare = ~(twice[unit] | s->used[unit]) & ((1U << s->side) - 1);
        if (!rare)
            continue;
        unsigned digit = (unsigned)__builtin_ctz(rare);
        moves->count = 0;
        for (unsigned cell = 0; cell < s->side * s->side; cell++)
            if (memchr(s->units[cell], (int)unit, 3) && free_digits(s, cell) >> digit & 1)
                add_move(moves, cell, digit);
        return;
    }
}

/* Returns true, and leaves the grid solved, once the limit is reached. */
static bool explore(search *s) {
    unsigned best = 0, fewest = GM_MAX_CELLS;
    for (unsigned cell = 0; cell < s->side * s->side && fewest > 1; cell++) {
        if (s->grid[cell])
            continue;
        unsigned count = (unsigned)__builtin_popcount(free_digits(s, cell));
        if (count < fewest) {
            best = cell;
            fewest = count;
        }
    }
    if (fewest == GM_MAX_CELLS)
        return ++s->found == s->limit;
    choice moves;
    moves.count = 0;
    for (unsigned digit = 0; digit < s->side; digit++)
        if (free_digits(s, best) >> digit & 1)
            add_move(&moves, best, digit);
    if (fewest > 1)
        prefer_forced_place(s, &moves);
    unsigned first = s->random && moves.count ? gm_random_below(s->random, moves.count) : 0;
    for (unsigned i = 0; i < moves.count; i++) {
        unsigned move = (first + i) % moves.count;
        toggle(s, moves.cell[move], moves.digit[move]);
        if (explore(s))
            return true;
        toggle(s, moves.cell[move], moves.digit[move]);
    }
    return false;
}

static void start(search *s, gm_shape shape, const uint8_t *puzzle, uint64_t limit) {
    unsigned side = gm_side(shape);
    *s = (search){.side = side, .limit = limit};
    for (unsigned cell = 0; cell < side * side; cell++) {
        s->units[cell][0] = (uint8_t)(cell / side);
        s->units[cell][1] = (uint8_t)(side + cell % side);
        s->units[cell][2] = (uint8_t)(2 * side + box_at(shape, cell));
        if (puzzle[cell])
            toggle(s, cell, puzzle[cell] - 1U);
    }
}

uint64_t reference_count(gm_shape shape, const uint8_t *puzzle, uint64_t limit) {
    search s;
    if (reference_has_clash(shape, puzzle))
        return 0;
    start(&s, shape, puzzle, limit);
    explore(&s);
    return s.found;
}

void grid_from_text(const char *text, uint8_t *grid) {
    for (; *text; text++)
        *grid++ = (uint8_t)(*text >= 'A' ? *text - 'A' + 10 : *text >= '1' ? *text - '0' : 0);
}

static void shuffle(gm_random *random, unsigned *items, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        unsigned other = gm_random_below(random, i + 1);
        items[i] = other == i ? i : items[other];
        items[other] = i;
    }
}

/* Swaps two digits along one chain of cells that need each other to swap, which keeps a solution
 * a solution but changes its structure. */
static void swap_chain(gm_shape shape, uint8_t *grid, unsigned cell, uint8_t other) {
    unsigned side = gm_side(shape);
    uint8_t old = grid[cell];
    grid[cell] = other;
    for (unsigned peer = 0; peer < side * side; peer++)
        if (peer != cell && grid[peer] == other &&
            (peer / side == cell / side || peer % side == cell % side ||
             box_at(shape, peer) == box_at(shape, cell)))
            swap_chain(shape, grid, peer, old);
}

void random_solution(gm_shape shape, gm_random *random, uint8_t *grid) {
    unsigned side = gm_side(shape), label[GM_MAX_SIDE] = {0};
    if (side <= 12) {
        search s;
        memset(grid, 0, gm_cells(shape));
        start(&s, shape, grid, 1);
        s.random = random;
        explore(&s);
        memcpy(grid, s.grid, gm_cells(shape));
        return;
    }
    shuffle(random, label, side);
    for (unsigned row = 0; row < side; row++)
        for (unsigned column = 0; column < side; column++)
            grid[row * side + column] = (uint8_t)(1 + label[(row % shape.box_rows * shape.box_cols +
                                                             row / shape.box_rows + column) %
                                                            side]);
    for (unsigned i = 0; i < 4 * side; i++) {
        unsigned cell = gm_random_below(random, side * side);
        uint8_t other = (uint8_t)(1 + gm_random_below(random, side));
        if (other != grid[cell])
            swap_chain(shape, grid, cell, other);
    }
}

void keep_clues(gm_shape shape, gm_random *random, uint8_t *grid, unsigned clues) {
    unsigned order[GM_MAX_CELLS] = {0};
    shuffle(random, order, gm_cells(shape));
    for (unsigned i = clues; i < gm_cells(shape); i++)
        grid[order[i]] = 0;
}

void spoil(gm_shape shape, gm_random *random, uint8_t *grid, bool legally) {
    for (int tries = 0; tries < 100; tries++) {
        unsigned cell = gm_random_below(random, gm_cells(shape));
        uint8_t old = grid[cell];
        grid[cell] = (uint8_t)(1 + gm_random_below(random, gm_side(shape)));
        if (!legally || !reference_has_clash(shape, grid))
            return;
        grid[cell] = old;
    }
}
