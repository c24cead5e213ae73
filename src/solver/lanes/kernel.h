/* The lane engine, for 9x9. kernel.c is built once for each instruction set.
 *
 * Its results depend on the puzzle alone: never on the kernel or on the rest of the batch. Clashing
 * givens come back as unsolvable with no guess. It allocates nothing, and takes 16 KiB of stack for
 * each lane plus 220 KiB. It returns false if it was cancelled. */
#ifndef GM_SOLVER_LANES_KERNEL_H
#define GM_SOLVER_LANES_KERNEL_H

#include "solver/search.h"

typedef bool gm_kernel(const gm_batch *batch);

gm_kernel gm_kernel_baseline, gm_kernel_avx2, gm_kernel_avx512;

#endif
