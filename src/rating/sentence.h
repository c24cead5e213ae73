/* Steps in English. */
#pragma once

#include "grid/alphabet.h"
#include "rating/technique.h"

/* "r1c2". */
void gm_put_cell(gm_buffer *to, size_t cell);

/* "r1c2 is 3", or "r1c2 is not 3". */
void gm_put_claim(gm_buffer *to, const gm_alphabet *alphabet, const gm_link *link);

/* "r1c1 is not 2 or 3, r1c2 is 4". */
void gm_put_effects(gm_buffer *to, const gm_alphabet *alphabet, const gm_step *step);

/* Why the step, which is of this find, holds. */
void gm_put_sentence(gm_buffer *to, const gm_alphabet *alphabet, const gm_step *step,
                     const gm_find *find);
