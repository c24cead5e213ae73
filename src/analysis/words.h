/* Analyses in words, so that the command and Python say the same. */
#pragma once

#include "analysis/analysis.h"
#include "base/buffer.h"

/* A set of givens, as "r1c4 r7c2". */
void gm_put_givens(gm_buffer *to, gm_shape shape, const uint8_t *givens);
void gm_put_backdoor(gm_buffer *to, const gm_analysis *found);

/* Why something that was wanted is missing or empty, where the status does not say; or NULL. */
const char *gm_analysis_detail(const gm_puzzle *puzzle, uint32_t wanted,
                               const gm_analysis_grids *grids, const gm_analysis *found);

/* What is wrong with a puzzle that has a conflict of some givens, in a sentence. */
void gm_put_diagnosis(gm_buffer *to, gm_shape shape, const gm_analysis_grids *grids);
