/* Keys for puzzles of any board and with any rules. Seeded splits depend on them, so they must
 * never change. Each needs up to a mebibyte of stack, unless the puzzle is plain and at most 9x9.
 *
 * Two puzzles are equivalent if one of these changes takes the givens and the conditions of one to
 * those of the other:
 * - of the cells: with boxes, the changes of plain Sudoku; for a Latin square, any order of the
 *   rows and of the columns, and transposing; otherwise, turning and mirroring;
 * - of the digits: any renaming, if all of them keep the conditions; or else the complement, which
 *   takes d to side + 1 - d. */
#pragma once

#include "canon/key.h"
#include "grid/puzzle.h"

/* Equal for equivalent puzzles. Others can share one only if both are so regular that hundreds of
 * trials do not tell their lines apart. The givens of plain Sudoku must not clash. */
gm_key gm_key_of_class(const gm_puzzle *puzzle);

/* Equal for puzzles with the same givens and conditions in the same places. */
gm_key gm_key_as_it_stands(const gm_puzzle *puzzle);

/* Equal for equivalent solutions, whatever the kinds of their puzzles. A grid is a Sudoku grid if
 * boxes fit it, even where its puzzle has none, and is otherwise a Latin square. Equivalent puzzles
 * have one key too, but for those of gm_may_have_two_solution_classes. */
gm_key gm_key_of_solution_class(const gm_puzzle *puzzle, const uint8_t *solution);

/* Oblong boxes can fit a grid both ways round. A jigsaw on such a grid and its quarter turn are
 * equivalent, though their solutions are two different Sudoku grids. */
static inline bool gm_may_have_two_solution_classes(const gm_puzzle *puzzle) {
    gm_shape usual = gm_shape_of_side(gm_side(puzzle->board->shape));
    return puzzle->rules && gm_has_rule(puzzle->rules, GM_NO_BOXES) &&
           usual.box_rows != usual.box_cols;
}

/* Whether it amounts to plain Sudoku, as it does if its regions are boxes. It then sets those, and
 * the givens. */
bool gm_amounts_to_plain(const gm_puzzle *puzzle, gm_shape *boxes, uint8_t givens[GM_MAX_CELLS]);
