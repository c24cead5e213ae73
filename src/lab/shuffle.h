/* Other forms of a puzzle, with the same solutions but for where cells lie and what digits are
 * called. */
#pragma once

#include "base/random.h"
#include "grid/puzzle.h"

/* Writes a random form as number `index` of `forms`, which has marks and rules if the puzzle does.
 * Rules that have moved lie in the arena. Returns false after setting the failure. A seed's forms
 * of plain Sudoku must never change. */
bool gm_shuffle_puzzle(const gm_puzzle *puzzle, gm_random *random, const gm_puzzles *forms,
                       size_t index, gm_arena *arena, gm_failure *failure);
