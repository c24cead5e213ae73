/* From the consequences of a supposition to the links of a proof. */
#pragma once

#include "rating/implications.h"

/* Writes a branch: these facts, last of all the last, and those that they rest on. */
void gm_write_branch(const gm_options *options, gm_proofs *proofs, const gm_consequences *all,
                     const unsigned *facts, size_t count);
