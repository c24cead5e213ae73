/* The answers that a file stores beside its puzzles, and the solution that a record stands for. */
#pragma once

#include "canon/solution_key.h"
#include "parse/puzzle.h"
#include "table/columns.h"

/* Reads a row's stored answer; `answers` is its gm_layout_of_answers. Returns false, and says why,
 * if that is no solution of the puzzle. */
bool gm_read_right_answer(const gm_layout *answers, const gm_row *row, gm_puzzle_store *answer,
                          char detail[GM_DETAIL_SIZE]);

/* The key of a solved row's one solution. Of several, the solver's first is arbitrary, so only a
 * right stored answer counts. Zeros if there is neither. */
gm_key gm_key_of_solution(const gm_layout *answers, const gm_row *row);
