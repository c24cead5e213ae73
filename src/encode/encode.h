/* A puzzle as a problem for other solvers. The encoders know the sorts of condition, and no rule.
 * A problem has one solution for each of the puzzle's. */
#pragma once

#include "base/buffer.h"
#include "grid/puzzle.h"

/* The first line of every problem has this, after the mark of a comment and a space. Files that
 * were stored are known by it, so it must never change. */
#define GM_ENCODED_BY "Written by gridmill encode."

typedef struct gm_encoder {
    const char *name;    /* and the ending of its files */
    const char *comment; /* what starts a line of comment */
    void (*put)(gm_buffer *to, const gm_puzzle *puzzle);
} gm_encoder;

#define GM_ENCODER_NAMES "cnf|mzn"
extern const gm_encoder gm_encoders[];

/* Appends comments on the puzzle, and then the problem. */
void gm_encode(gm_buffer *to, const gm_encoder *encoder, const gm_puzzle *puzzle);
