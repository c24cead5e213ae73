/* Turns the rater's finds into the steps that a caller gets, with their proofs and sentences. */
#pragma once

#include "rating/receiver.h"
#include "rating/technique.h"

/* Start from zeros, and set the receiver. */
typedef struct gm_narration {
    const gm_step_receiver *receiver;
    gm_proofs found; /* for the searches to write to */
    gm_proofs told;
    gm_buffer sentence;
} gm_narration;

/* The find must not have been applied to the grid yet. */
void gm_narrate(gm_narration *narration, const gm_find *find, const gm_candidate_grid *grid);

/* Returns false if memory ran out at any time. */
bool gm_end_narration(gm_narration *narration);
