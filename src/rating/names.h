/* The names that steps can have, from the cheapest technique up, and sets of them. Bit i of a set
 * stands for the name with index i. */
#pragma once

#include "base/buffer.h"

/* NULL from the last on. */
const char *gm_step_name(size_t index);

/* The set with only this name. */
uint64_t gm_technique_bit(const char *name);

/* Writes a set as words: spaces in a name become `-`, and a space stands between names. */
void gm_put_techniques(gm_buffer *to, uint64_t set);
