/* Finds the Sudoku grids among the equivalents of a Latin square. */
#pragma once

#include "canon/key.h"

/* The least gm_solution_key of the grids that the usual boxes fit, over all orders of the square's
 * rows and columns, and its transposition. Zeros if there is none, and above 9x9. */
gm_key gm_key_by_fitting_boxes(unsigned side, const uint8_t *square);
