/* Other forms of a puzzle, with the same solutions but for where cells lie and what digits are
 * called. */
#pragma once

#include "grid/puzzle.h"

/* Writes so many seeded forms from number `first` of `forms`, which has marks and rules if the
 * puzzle does. Those of a variant are its copies, and rules that have moved lie in the arena.
 * Returns false after setting the failure. A seed's forms of plain Sudoku must never change. */
bool gm_shuffle_puzzle(const gm_puzzle *puzzle, uint64_t seed, uint64_t id, const gm_puzzles *forms,
                       size_t first, size_t count, gm_arena *arena, gm_failure *failure);
