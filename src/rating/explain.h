/* A step of a solve path, for programs and for people. */
#pragma once

#include "base/buffer.h"
#include "grid/alphabet.h"
#include "gridmill/gridmill.h"

/* The members of a JSON object, without its braces. */
void gm_put_step_members(gm_buffer *to, const gm_step *step);

/* "naked pair (3.0) at r1c1 r1c2: r1c3 is not 2 or 3", and then a line for the explanation and for
 * each link, after `margin`. */
void gm_put_step_words(gm_buffer *to, const gm_alphabet *alphabet, const gm_step *step,
                       const char *margin);
