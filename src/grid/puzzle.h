/* A puzzle as one value, from where it is read to where it is written. It owns nothing. */
#pragma once

#include "grid/alphabet.h"
#include "grid/rules/rules.h"

typedef struct gm_puzzle {
    const gm_board *board;
    const uint8_t *cells;  /* of pencilmarks, those with one candidate */
    const uint16_t *marks; /* NULL unless it is 9x9 pencilmarks */
    const gm_rules *rules; /* NULL for plain Sudoku */
    bool has_own_rules;    /* and not just those that the user gave to all puzzles */
} gm_puzzle;

/* Room for any one puzzle. */
typedef struct gm_puzzle_store {
    gm_board board;
    uint8_t cells[GM_MAX_CELLS];
    bool has_marks; /* it is 9x9 pencilmarks, and the cells are those with one candidate */
    uint16_t marks[81];
    bool states_boxes; /* else the board has those that its file proposes, until gm_settle_boxes */
    const gm_rules *rules; /* NULL unless it has its own; then with those of the hints */
    gm_rule_store rule_store;
} gm_puzzle_store;

/* Puzzles of one board and one kind, back to back, as the solvers take them. */
typedef struct gm_puzzles {
    const gm_board *board;
    size_t count;
    uint8_t *cells;
    uint16_t *marks;        /* NULL, or 81 for each */
    const gm_rules **rules; /* NULL, or those of each; neighbours may share theirs */
    bool has_own_rules;
} gm_puzzles;

static inline gm_puzzle gm_puzzle_at(const gm_puzzles *all, size_t index) {
    size_t offset = index * gm_cells(all->board->shape);
    return (gm_puzzle){all->board, all->cells + offset, all->marks ? all->marks + offset : NULL,
                       all->rules ? all->rules[index] : NULL, all->has_own_rules};
}

static inline gm_puzzles gm_some_puzzles(const gm_puzzles *all, size_t first, size_t count) {
    size_t offset = first * gm_cells(all->board->shape);
    return (gm_puzzles){all->board,
                        count,
                        all->cells + offset,
                        all->marks ? all->marks + offset : NULL,
                        all->rules ? all->rules + first : NULL,
                        all->has_own_rules};
}

/* For functions that only read their puzzles. */
static inline gm_puzzles gm_as_puzzles(const gm_puzzle *one) {
    return (gm_puzzles){one->board,
                        1,
                        (uint8_t *)one->cells,
                        (uint16_t *)one->marks,
                        one->rules ? (const gm_rules **)&one->rules : NULL,
                        one->has_own_rules};
}

/* Other givens under the same rules, or an answer that is to obey them. */
static inline gm_puzzle gm_with_cells(gm_puzzle puzzle, const uint8_t *cells) {
    puzzle.cells = cells;
    puzzle.marks = NULL;
    return puzzle;
}
