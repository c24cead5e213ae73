/* The lane engine, for boards up to 16x16. kernel.c is built once for each instruction set.
 *
 * Its results depend on the puzzle alone: never on the kernel or on the rest of the batch. Clashing
 * givens come back as unsolvable with no guess. A puzzle that is too hard for it comes back as
 * given up, with no solution and with guesses to spare. Only for 9x9 does it hand out every
 * solution. It allocates nothing, and returns false if it was cancelled. */
#pragma once

#include "solver/lanes/sizes.h"

typedef bool gm_kernel(const gm_batch *batch);

gm_kernel gm_kernel_baseline, gm_kernel_avx2, gm_kernel_avx512;
