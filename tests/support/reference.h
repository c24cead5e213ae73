/* Sudoku, slowly and obviously. It shares no code with the product but the shape of a box. */
#ifndef GM_TESTS_SUPPORT_REFERENCE_H
#define GM_TESTS_SUPPORT_REFERENCE_H

#include "base/random.h"
#include "grid/shape.h"

bool reference_has_clash(gm_shape shape, const uint8_t *grid);

/* Whether `solution` is full, has no clash and keeps the puzzle's givens. */
bool reference_is_solution(gm_shape shape, const uint8_t *puzzle, const uint8_t *solution);

/* The number of solutions, up to `limit`. */
uint64_t reference_count(gm_shape shape, const uint8_t *puzzle, uint64_t limit);

/* Digits from text in 1-9A-P; anything else is a blank. */
void grid_from_text(const char *text, uint8_t *grid);

void random_solution(gm_shape shape, gm_random *random, uint8_t *grid);

/* Blanks cells at random until `clues` are left. */
void keep_clues(gm_shape shape, gm_random *random, uint8_t *grid, unsigned clues);

/* Changes one cell to a random digit; where `legally`, to one that clashes with no given. */
void spoil(gm_shape shape, gm_random *random, uint8_t *grid, bool legally);

#endif
