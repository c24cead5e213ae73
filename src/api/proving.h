/* For the functions that must know whether a puzzle is unique before they work on it. */
#pragma once

#include "gridmill/gridmill.h"

enum { GM_PROVEN_AT_ONCE = 32 };

/* Gets one puzzle, with its verdict and first solution. The options are for a single thread. */
typedef gm_error gm_proven_fn(void *context, const gm_options *options, size_t index,
                              const uint8_t *puzzle, gm_status status, const uint8_t *solution);

/* The caller's options, for a search that proves uniqueness unless its guesses run out. */
gm_options gm_proving_options(const gm_options *complete);

/* Solves the puzzles with those, and visits each. Threads take `grain` of them at a time. */
gm_error gm_each_proven(const gm_options *complete, size_t count, const uint8_t *puzzles,
                        size_t grain, gm_proven_fn *visit, void *context);
