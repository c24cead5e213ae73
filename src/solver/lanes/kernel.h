/* The lane engine, for boards up to 16x16. kernel.c is built once for each instruction set.
 *
 * Its results depend on the puzzle alone: never on the kernel or on the rest of the batch. Clashing
 * givens come back as unsolvable with no guess. A puzzle that is too hard for it comes back as
 * given up, with no solution and with guesses to spare. Only for 9x9 does it hand out every
 * solution. It allocates nothing, and returns false if it was cancelled. */
#pragma once

#include "solver/search.h"

enum { GM_LARGEST_LANE_SIDE = 16 };

/* How many nodes a search may stack. An empty 9x9 takes about 50. */
static inline size_t gm_lane_depth(size_t cells) {
    return cells == 81 ? 54 : 16;
}

/* Two stacks for each lane; a spread search for 9x9; and the boards that a step works on. */
static inline size_t gm_kernel_stack_bytes(unsigned lanes, size_t cells) {
    size_t stacks = 2 * lanes * gm_lane_depth(cells) * (cells / 32 + 1) * 64;
    return stacks + ((cells == 81 ? 240 : 8) + 2 * (size_t)lanes) * 1024;
}

typedef bool gm_kernel(const gm_batch *batch);

gm_kernel gm_kernel_baseline, gm_kernel_avx2, gm_kernel_avx512;
