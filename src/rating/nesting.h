/* Suppositions, in which chains may be nested.
 *
 * When a nested supposition has stalled, it looks for lemmas: candidates that a simpler kind of
 * chain refutes in what is left. It takes all those of the simplest kind that gives any, shortest
 * first, and goes on. That order, and the way that lengths are counted, are Sudoku Explainer's. */
#pragma once

#include "rating/implications.h"

/* `origin` is the grid again, unless this is for a lemma. A search that is cancelled ends early.
 */
void gm_suppose(const gm_options *options, gm_consequences *all, const gm_candidate_grid *grid,
                const gm_candidate_grid *origin, gm_chain_mode mode, unsigned fact);

/* Supposes the candidate of a lemma. The mode is the lemma's `rule`. Returns the length where
 * that is a mode without branches, and else 0. */
unsigned gm_refute(const gm_options *options, gm_consequences *all, const gm_candidate_grid *grid,
                   const gm_candidate_grid *origin, gm_chain_mode mode, unsigned candidate);
