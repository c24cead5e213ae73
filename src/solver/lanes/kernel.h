/* The lane engine, for 9x9. kernel.c is built once for each instruction set.
 *
 * Its results depend on the puzzle alone: never on the kernel or on the rest of the batch. Clashing
 * givens come back as unsolvable with no guess. It gives up on a puzzle that has no solution after
 * GM_LANE_PATIENCE guesses. It allocates nothing, and returns false if it was cancelled. */
#pragma once

#include "solver/search.h"

static inline size_t gm_kernel_stack_bytes(unsigned lanes) {
    return (size_t)(21 * lanes + 250) << 10;
}

typedef bool gm_kernel(const gm_batch *batch);

gm_kernel gm_kernel_baseline, gm_kernel_avx2, gm_kernel_avx512;
